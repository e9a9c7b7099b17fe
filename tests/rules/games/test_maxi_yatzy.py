import pytest

from rules.errors import Illegal, Stale
from tests.games import best_boxes, box, document, move, sheet
from tests.rules.rolls import alike, check_every_roll, upper, with_at_least


def maxi(*moves, **options):
    return sheet(*moves, game="maxi_yatzy", **options)


def saved(step, **more):
    return {"player": 1, "saved_rolls": step, **more}


def maxi_points(roll):
    pairs, triples, fours = (with_at_least(count, roll) for count in (2, 3, 4))
    houses = [3 * a + 2 * b for a in triples for b in pairs if a != b]
    return upper(roll) | {
        "one_pair": alike(2, roll),
        "two_pairs": 2 * sum(pairs[:2]) * (len(pairs) >= 2),
        "three_pairs": sum(roll) * (len(pairs) == 3),
        "three_of_a_kind": alike(3, roll),
        "four_of_a_kind": alike(4, roll),
        "five_of_a_kind": alike(5, roll),
        "small_straight": 15 * (set(roll) >= {1, 2, 3, 4, 5}),
        "large_straight": 20 * (set(roll) >= {2, 3, 4, 5, 6}),
        "full_straight": 21 * (len(set(roll)) == 6),
        "full_house": max(houses, default=0),
        "castle": sum(roll) * (len(triples) == 2),
        "tower": sum(roll) * (len(fours) == 1 and len(pairs) == 2),
        "chance": sum(roll),
        "six_of_a_kind": 100 * (len(set(roll)) == 1),
    }


@pytest.mark.slow
def test_every_box_over_all_rolls():
    check_every_roll(maxi().declaration, maxi_points)


def test_the_best_game():
    assert maxi(*best_boxes("maxi_yatzy")).total(1) == 649
    assert maxi(*best_boxes("maxi_yatzy"), bonus_points=50).total(1) == 599


def test_saved_rolls_are_tallied_and_score_nothing():
    report = maxi(saved(2), box("ones", 1), saved(2, was=2), saved(-1)).report(1)
    assert (report["saved_rolls"], report["total"]) == (3, 1)


@pytest.mark.parametrize("moves", [[saved(-1)], [saved(2), saved(1)], [saved(1), saved(1, was=0)]])
def test_an_impossible_tally_is_refused(moves):
    with pytest.raises((Illegal, Stale)):
        maxi(*moves)


def test_other_games_save_no_rolls():
    with pytest.raises(Illegal, match="no such move"):
        sheet(saved(1))


@pytest.mark.parametrize(
    ("since", "most"),
    [
        ([], 2),
        ([saved(1)], 1),
        ([saved(2)], 0),
        ([saved(2), saved(-1)], 1),
        ([saved(2), box("ones", 2, was=1)], 0),
        ([saved(2), box("fours", 4)], 2),
    ],
)
def test_a_turn_saves_two_rolls_at_most_however_few_were_saved_before(since, most):
    game = document(box("ones", 1), box("twos", 2), box("threes", 3), *since, game="maxi_yatzy")
    assert game.sheet.objection(move(saved(most), game.sheet)) is None
    with pytest.raises(Illegal, match="two rolls at most"):
        game.take(move(saved(most + 1), game.sheet))


def test_a_stored_game_that_saved_more_in_one_turn_still_opens():
    moves = box("ones", 1), box("twos", 2), saved(2), saved(2), saved(2)
    assert maxi(*moves).report(1)["saved_rolls"] == 6
