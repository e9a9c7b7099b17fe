"""Turns on the on-screen dice that are ended by a tap on the sheet."""

import pytest

from scoresheet.coach import building, review
from scoresheet.coach.solutions import RuleSet
from tests import games


def judged(thrown, *entries, **setup):
    document = games.document({"player": 1, "thrown": list(map(int, thrown))}, *entries, **setup)
    return list(review._choices(document))


@pytest.fixture(autouse=True)
def table():
    building.build(RuleSet.of(games.sheet()))


def test_a_tapped_value_is_judged_like_the_same_roll():
    tapped = judged("23456", games.box("chance", 20))
    assert tapped == judged("23456", games.box("chance", "23456"))
    assert tapped[0].cost > 10


def test_a_needless_scratch_costs_more_than_the_points():
    [choice] = judged("23456", games.box("large_straight", 0))
    assert (choice.made, choice.best) == ("Scratch Large straight", "Write 40 in Large straight")
    assert choice.cost == pytest.approx(40)


@pytest.mark.parametrize(
    "entries",
    [[games.box("chance", 30)], [games.box("chance", 0), games.box("chance", 20, was=0)]],
)
def test_points_that_the_dice_do_not_give_or_that_were_corrected_are_not_judged(entries):
    assert judged("23456", *entries) == []


@pytest.mark.parametrize(("points", "made"), [(0, "Write a farkle"), (100, "Bank 100")])
def test_farkle_points_entered_on_the_sheet_are_judged(points, made):
    [choice] = judged("123456", games.bank(points), game="farkle", opening=0)
    assert choice.made == made
    assert choice.cost > 1400


def test_a_true_farkle_is_no_choice():
    assert judged("223346", games.bank(0), game="farkle") == []
