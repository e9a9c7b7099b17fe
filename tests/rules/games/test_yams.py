import pytest

from rules import consequences
from rules.errors import Illegal
from tests.games import best_boxes, box, clear, moved, setup, sheet
from tests.rules.rolls import check_every_roll, offered, yahtzee_points

DOWN, FREE, UP, FIRST_ROLL = 1, 2, 3, 4


def yams(*moves, **options):
    return sheet(*moves, game="yams", **options)


def with_plus_and_minus(roll):
    points = yahtzee_points(roll)
    chance = points.pop("chance")
    return points | {"plus": chance, "minus": chance}


def test_every_box_over_all_rolls():
    check_every_roll(yams().declaration, yahtzee_points)
    check_every_roll(yams(plus_minus=True).declaration, with_plus_and_minus)


@pytest.mark.parametrize("columns", [1, 3, 4])
@pytest.mark.parametrize(("plus_minus", "best"), [(False, 375), (True, 370)])
def test_the_best_game(columns, plus_minus, best):
    options = {"columns": columns, "plus_minus": plus_minus}
    game = yams(*best_boxes("yams", **options), **options)
    assert game.total(1) == game.declaration.best_game == columns * best


def test_a_second_five_alike_is_no_joker_and_earns_nothing():
    game = yams(box("five_of_a_kind", 50), box("fours", "44444"))
    assert (game.total(1), offered(game, "44444")["full_house"]) == (70, 0)


@pytest.mark.parametrize(
    ("plus", "minus", "counts"), [(26, 9, 17), (12, 12, 0), (9, 26, 0), (26, 0, 0), (0, 9, 0)]
)
def test_plus_and_minus_count_as_their_difference(plus, minus, counts):
    assert yams(box("plus", plus), plus_minus=True).total(1) == 0
    report = yams(box("plus", plus), box("minus", minus), plus_minus=True).report(1)
    assert report["spread"] == report["total"] == counts


def test_an_ordered_column_has_one_open_box():
    card = yams(box("ones", 0, column=DOWN), columns=3).card(1)
    assert [s for s in card.open_spots if s.column != FREE] == [("twos", DOWN), ("chance", UP)]


@pytest.mark.parametrize("entry", [0, 4, "22134"])
@pytest.mark.parametrize(
    ("column", "message"),
    [(DOWN, r"top to bottom: Ones \(Down\) is next"), (UP, r"to top: Chance \(Up\) is next")],
)
def test_scores_and_scratches_keep_the_order(entry, column, message):
    with pytest.raises(Illegal, match=message):
        yams(box("twos", entry, column=column), columns=3)


def test_a_gap_in_an_ordered_column_is_filled_first_and_later_boxes_can_be_corrected():
    gap = box("ones", 1), box("twos", 2), clear("ones", 1)
    assert yams(*gap, box("twos", "22213", was=2), columns=3).total(1) == 6
    with pytest.raises(Illegal, match=r"Ones \(Down\) is next"):
        yams(*gap, box("threes", 3), columns=3)


@pytest.mark.parametrize("player", [1, 2])
def test_a_moved_entry_keeps_the_order(player):
    entry = box("twos", 4, column=FREE)
    with pytest.raises(Illegal, match="is next"):
        yams(entry, moved("twos", 4, player, column=FREE, to_column=DOWN), columns=3)


@pytest.mark.parametrize(
    ("entry", "said", "points"), [("66612", True, 18), ("66612", False, 0), (18, False, 18)]
)
def test_dice_score_in_the_last_column_only_as_a_first_roll(entry, said, points):
    written = box("sixes", entry, column=FIRST_ROLL, first_roll=said)
    assert yams(written, columns=4).total(1) == points
    there = moved("sixes", 18, column=FREE, to_column=FIRST_ROLL)
    assert yams(written | {"column": FREE}, there, columns=4).total(1) == points


def test_entries_wait_while_their_column_or_box_is_switched_off():
    moves = box("chance", 20, column=FREE), box("ones", 3)
    before, after = yams(*moves, columns=3), yams(*moves, setup(), columns=3)
    assert (after.total(1), after.turns(1)) == (3, 1)
    assert "Ada’s 20 in Chance (Free) stops counting." in map(
        str, consequences.upsets(before, after)
    )
    assert yams(*moves, setup(columns=3, plus_minus=True), columns=3).total(1) == 3
    assert yams(*moves, setup(), setup(columns=4), columns=3).total(1) == 23


def test_entries_that_come_back_do_not_hide_those_that_stop_counting():
    moves = box("chance", 20), setup(plus_minus=True), box("plus", 25), box("minus", 10)
    upsets = consequences.upsets(yams(*moves), yams(*moves, setup()))
    assert [text for text in map(str, upsets) if "counting" in text] == [
        "Ada’s 25 in Plus stops counting.",
        "Ada’s 10 in Minus stops counting.",
    ]
