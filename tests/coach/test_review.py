"""The review: which choices it judges, and what it says that it rests on."""

import json
import random
from dataclasses import replace

import pytest

from rules import game_file
from rules.document import Document
from rules.moves import ChangeSetup, End
from rules.players import Player, Setup
from rules.registry import GAMES
from scoresheet.coach import building, hindsight, opponent, review
from scoresheet.coach.solutions import RuleSet
from tests import games
from tests.coach import solo


def judged(thrown, *entries, **setup):
    document = games.document({"player": 1, "thrown": list(map(int, thrown))}, *entries, **setup)
    return [choice for turn in hindsight.judged_turns(document) for choice in turn.choices]


@pytest.fixture(autouse=True)
def table():
    building.build(RuleSet.of(games.sheet()))


def throw(thrown, held="", player=1):
    return {"player": player, "thrown": [*map(int, thrown)], "held": [*map(int, held)]}


def reviewed(*moves, **setup):
    document = games.document(*moves, **setup)
    if not document.sheet.finished:
        document = games.document(*moves, {"end": True}, **setup)
    return review.context(document)


def line(*moves, name="Ada", **setup):
    return next(each for each in reviewed(*moves, **setup)["lines"] if each.name == name)


def said(*moves, **setup):
    return " ".join(line(*moves, **setup).remarks)


STRAIGHT = games.box("large_straight", "23456")
SLIP = games.box("chance", "23456")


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


def played_out(start):
    dice, document = random.Random(1), Document(start)

    def cup(count):
        return tuple(dice.choices(range(1, 7), k=count))

    for _ in range(solo.MOST_MOVES):
        if not (player := document.sheet.next_player):
            break
        document = document.play(opponent.next_move(document.sheet, player, cup))
    return document


def split(document, seat=0):
    parts = review.context(document)["lines"][seat].split
    return {
        part.name: float(part.points.replace("\N{MINUS SIGN}", "-").replace(",", ""))
        for part in parts
    }


@pytest.mark.parametrize("game", ["yahtzee", "farkle"])
def test_luck_and_choices_add_up_to_the_score(game):
    options = {"target": 3000} if game == "farkle" else {}
    players = (Player(1, computer="gentle"), Player(2, computer="best"))
    document = played_out(GAMES[game].start(Setup(players, options)))
    found = [split(document, seat) for seat in (0, 1)]
    assert sorted(parts["Score"] for parts in found) == sorted(map(document.sheet.total, (1, 2)))
    for parts in found:
        assert parts.pop("Score") == pytest.approx(sum(parts.values()))
    assert sorted(parts["Choices"] < 0 for parts in found) == [False, True]
    if game == "farkle":
        assert sum("Last round, played for the lead" in parts for parts in found) == 1
    else:
        assert found[0]["Average of best play"] == 254.6


def test_nothing_is_said_of_luck_where_a_choice_or_the_average_is_in_doubt():
    whole = played_out(solo.start())
    assert split(whole)
    *earlier, last = whole.moves
    guessed = replace(last, dice=(1, 2, 2, 4, 6))  # not the dice that were thrown
    assert not split(Document(whole.start).play(*earlier, guessed))
    assert not split(Document(whole.start).play(*earlier, End(end=True)))
    other = ChangeSetup(setup=replace(whole.sheet.setup, options={"joker": "free"}))
    building.build(RuleSet.of(games.sheet(joker="free")))
    assert not split(Document(whole.start).play(*earlier, other, last))


def test_only_a_game_that_was_seen_whole_is_praised():
    whole = [throw("65432"), STRAIGHT]
    assert said(*whole) == "The coach could judge 1 of 1 turn. Every choice was the best one."
    assert not reviewed(*whole)["unseen"]
    assert said(*whole, games.box("ones", 0)) == (
        "The coach could judge 1 of 2 turns. It found no slip in what it saw."
    )


def test_of_real_dice_it_says_what_it_did_not_see():
    assert said(STRAIGHT) == (
        "The coach could judge 1 of 1 turn. It saw 1 turn only in part. "
        "It found no slip in what it saw."
    )
    assert "only if you tapped “Keep these”" in reviewed(STRAIGHT)["unseen"]


def test_stopping_early_is_judged_in_whatever_order_the_dice_are_entered():
    [choice] = judged("12346", games.box("small_straight", "64321"))
    assert choice.best == "Keep the 1-2-3-4 and roll again"


def test_a_turn_that_the_end_cut_short_is_judged_as_far_as_it_went():
    ada = line(throw("23456"), throw("1111", held="2"))
    assert ada.remarks[:2] == ("The coach could judge 1 of 1 turn.", "It saw 1 turn only in part.")
    assert ada.slips[0].made == "Keep the 2 and roll again"


def test_a_choice_is_judged_by_the_rules_of_its_time():
    for wins in (True, False):
        building.build(RuleSet.of(games.sheet(game="generala", first_roll_wins=wins)))
    passed_up = [games.box("twos", "22222", first_roll=True), games.setup(first_roll_wins=False)]
    [slip] = line(*passed_up, game="generala").slips
    assert slip.harm == "Gives up the win"
    greedy = [games.bank("111,5"), games.setup(three_ones=300, opening=0)]
    [slip] = line(*greedy, game="farkle", three_ones=1000, opening=0).slips
    assert slip.best == "Set aside the 1-1-1 and bank 1000"


def test_turns_under_rules_without_a_coach_are_counted_but_not_judged():
    building.build(RuleSet.of(games.sheet(game="yams")))
    moves = [games.box("ones", "11123"), games.setup(columns=1), SLIP]
    assert "judge 1 of 2 turns" in said(*moves, game="yams", columns=3)


@pytest.mark.parametrize(
    "correction",
    [
        [games.box("chance", "66654", was=20)],
        [games.clear("chance", 20)],
        [games.moved("chance", 20, to_player=2)],
    ],
)
def test_a_corrected_turn_goes_with_all_its_throws(correction):
    turn = [throw("23456"), throw("2345", held="6"), SLIP]
    assert len(line(*turn).slips) == 2
    assert hindsight.judged_turns(games.document(*turn, *correction)) == []


def test_an_entry_that_was_moved_to_another_box_is_judged_there():
    moved = games.moved("chance", 20, to_box="large_straight")
    assert line(throw("23456"), SLIP, moved) == line(throw("23456"), STRAIGHT)


def test_an_entry_that_was_cleared_and_written_again_is_judged_once():
    later = games.box("ones", "11123")
    assert line(SLIP, later, games.clear("chance", 20), SLIP) == line(SLIP, later)
    assert line(SLIP, games.clear("chance", 20), SLIP) == line(SLIP)


@pytest.mark.parametrize(
    ("correction", "number"),
    [
        (games.bank(600, turn=1, was=1150), 2),
        ({"player": 1, "turn": 1, "was": 1150, "clear": True}, 1),
        ({"player": 1, "turn": 2, "was": 1150, "to_player": 2}, 1),
    ],
)
def test_a_corrected_farkle_turn_is_not_judged(correction, number):
    greedy = games.bank("6666,1,5")
    found = hindsight.judged_turns(games.document(greedy, greedy, correction, game="farkle"))
    assert [(turn.player, turn.number) for turn in found] == [(1, number)]


@pytest.mark.parametrize(
    "turn",
    [
        [games.bank("111", 2)],
        [throw("111234", player=2), games.bank("111", 2)],
        [throw("111234", player=2), games.bank(300, 2)],
    ],
)
def test_the_last_round_is_judged_by_the_chance_of_the_lead(turn):
    bo = line(games.bank(1000), *turn, name="Bo", game="farkle", target=1000, opening=0)
    [slip] = bo.slips
    assert (slip.cost, slip.harm[-8:], "and roll" in slip.best) == ("", " to 0.0%", True)
    assert bo.remarks[-1] == "1 choice lowered the chance of winning."


@pytest.mark.parametrize(
    ("options", "moves", "harm"),
    [
        ({"ending": "at_once", "target": 100}, [throw("22346", held="1")], "Gives up the win"),
        (
            {"exact_target": True, "target": 150, "least_turn": 100},
            [games.bank("1")],
            "Leaves the target hard or impossible to hit",
        ),
    ],
)
def test_a_farkle_play_that_points_do_not_measure_is_a_slip(options, moves, harm):
    data = games.data(throw("122346"), *moves, game="farkle", opening=0, **options)
    document = game_file.read(json.dumps(data | {"version": 2}))
    [turn] = hindsight.judged_turns(document)
    assert [choice.harm for choice in turn.choices] == [harm]
