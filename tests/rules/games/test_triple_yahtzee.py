import pytest

from rules.errors import Illegal
from rules.moves import Spot
from tests.games import best_boxes, box, extra, sheet
from tests.rules.rolls import check_every_roll, offered, yahtzee_points

FIFTIES = [box("five_of_a_kind", 50, column=column) for column in (1, 2, 3)]
BEST = best_boxes("triple_yahtzee")


def triple(*moves, **options):
    return sheet(*moves, game="triple_yahtzee", **options)


def test_every_box_over_all_rolls():
    check_every_roll(triple().declaration, yahtzee_points)


def test_the_best_game_takes_39_turns():
    game = triple(*BEST, players=["Ada"])
    assert (game.total(1), game.turns(1), game.finished) == (2250, 39, True)


def test_each_column_earns_its_own_bonus_and_is_multiplied():
    uppers = [box("fours", 20, column=2), box("fives", 25, column=2), box("sixes", 18, column=2)]
    assert triple(*uppers, box("ones", 5, column=3)).total(1) == (63 + 35) * 2 + 5 * 3


def test_an_extra_needs_all_three_fifties_and_is_multiplied():
    roll = box("fours", "44444", column=3)
    assert triple(*FIFTIES[:2], roll).total(1) == 150 + 60
    assert triple(*FIFTIES, roll).total(1) == 300 + 60 + 300
    with pytest.raises(Illegal, match="all the 5 of a kind boxes"):
        triple(*FIFTIES[:2], extra())


def test_a_column_has_room_for_twelve_extras():
    with pytest.raises(Illegal, match="12 extras"):
        triple(*BEST, *[extra(column=3)] * 13)


def test_the_joker_needs_all_three_of_the_rolls_own_boxes():
    fours = [box("fours", 4, column=column) for column in (1, 2, 3)]
    assert triple(*FIFTIES, *fours[:2]).offer(1, (4,) * 5).points == {Spot("fours", 3): 20}
    assert offered(triple(*FIFTIES, *fours), "44444")["large_straight"] == 40
    assert offered(triple(*FIFTIES[:2], *fours), "44444")["large_straight"] == 0
