import pytest

from rules.consequences import upsets
from rules.errors import Illegal
from tests.games import best_boxes, box, clear, extra, move, setup, sheet
from tests.rules.rolls import alike, check_every_roll, offered, upper, with_at_least


def yatzy(*moves, **options):
    return sheet(*moves, game="yatzy", **options)


@pytest.mark.parametrize("four_is_pairs", [False, True])
@pytest.mark.parametrize("five_is_house", [False, True])
def test_every_box_over_all_rolls(four_is_pairs, five_is_house):
    def points(roll):
        pairs, counts = with_at_least(2, roll), sorted(map(roll.count, set(roll)))
        return upper(roll) | {
            "one_pair": alike(2, roll),
            "two_pairs": 2 * sum(pairs) if len(pairs) == 2 else four_is_pairs * alike(4, roll),
            "three_of_a_kind": alike(3, roll),
            "four_of_a_kind": alike(4, roll),
            "small_straight": 15 * (roll == (1, 2, 3, 4, 5)),
            "large_straight": 20 * (roll == (2, 3, 4, 5, 6)),
            "full_house": sum(roll) * (counts == [2, 3] or (five_is_house and counts == [5])),
            "chance": sum(roll),
            "five_of_a_kind": 50 * (counts == [5]),
        }

    game = yatzy(four_alike_is_two_pairs=four_is_pairs, five_alike_is_full_house=five_is_house)
    check_every_roll(game.declaration, points)


def test_the_best_game():
    assert yatzy(*best_boxes("yatzy")).total(1) == 374


def test_the_same_roll_scores_by_its_own_game():
    roll = box("three_of_a_kind", "33345")
    assert (sheet(roll).total(1), yatzy(roll).total(1)) == (18, 9)


def test_there_is_no_joker_and_no_extra():
    fifty = box("five_of_a_kind", 50)
    assert yatzy(fifty, box("fours", 4), box("large_straight", "44444")).total(1) == 54
    with pytest.raises(Illegal):
        yatzy(fifty, extra())


def test_forced_order_takes_only_the_next_box_but_any_correction():
    start = [box("ones", 2), box("twos", 4), box("ones", 3, was=2)]
    assert offered(yatzy(*start, forced_order=True), "33345") == {"threes": 9}
    assert offered(yatzy(*start, clear("ones", 3), forced_order=True), "33345") == {"ones": 0}
    with pytest.raises(Illegal, match="Threes is next"):
        yatzy(*start, box("chance", "33345"), forced_order=True)


def test_an_entry_outlives_the_option_that_allowed_it():
    game = yatzy(box("full_house", 30), setup(), five_alike_is_full_house=True)
    assert (game.total(1), 30 in game.declaration.values["full_house"].usual) == (30, False)


def test_a_new_bonus_threshold_is_announced():
    game = yatzy(box("sixes", 30), box("fours", 12))
    [said] = upsets(game, game.apply(move(setup(bonus_at=42), game)))
    assert str(said) == "Ada’s total goes from 42 to 92."
