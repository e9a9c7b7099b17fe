from fractions import Fraction
from functools import cache
from itertools import combinations, product

import pytest

from rules.consequences import upsets
from rules.errors import Illegal, Stale
from rules.farkle import turn as farkle_turn
from rules.farkle.options import PRESETS
from tests.games import bank, box, move, setup, sheet

TABLES = {preset.key: dict(preset.chosen) for preset in PRESETS}
TABLES["adding"] = {"more_alike": "add", "three_pairs": 600, "three_ones": 1000}
TABLES["short straights"] = {"short_straight": 750}
TABLES["only short straights"] = {"short_straight": 1000, "straight": 0}
TABLES["short above long"] = {"short_straight": 1000, "straight": 1050}
TABLES["five dice"] = {"dice": 5, "short_straight": 500, "more_alike": "double"}
THREE = ("Ada", "Bo", "Cy")


def farkle(*moves, **options):
    return sheet(*moves, game="farkle", **options)


def stated_rule(options):
    """The best of every way to split dice into scoring groups; None if there is no way."""

    def group(dice):
        counts = sorted(map(dice.count, set(dice)))
        shapes = {
            "straight": [1] * 6,
            "three_pairs": [2] * 3,
            "four_and_pair": [2, 4],
            "two_triples": [3, 3],
        }
        if "".join(map(str, dice)) in ("12345", "23456"):
            return options["short_straight"]
        if len(counts) > 1:
            return sum(options[key] for key, shape in shapes.items() if shape == counts)
        triple = options["three_ones"] if dice[0] == 1 else 100 * dice[0]
        if len(dice) <= 3:
            return [{1: 100, 5: 50}.get(dice[0], 0), 0, triple][len(dice) - 1]
        more = len(dice) - 3
        ways = {
            "flat": 1000 * more,
            "double": triple * 2**more,
            "add": triple * (1 + more),
            "none": 0,
        }
        return ways[options["more_alike"]]

    @cache
    def best(dice):
        totals = [] if dice else [0]
        for size in range(1, len(dice) + 1):
            for places in combinations(range(len(dice)), size):
                points = group([dice[i] for i in places])
                rest = (
                    best(tuple(d for i, d in enumerate(dice) if i not in places))
                    if points
                    else None
                )
                if rest is not None:
                    totals.append(points + rest)
        return max(totals, default=None)

    return best


@pytest.mark.parametrize("table", TABLES)
def test_all_rolls_score_their_best_reading(table):
    game = farkle(**TABLES[table])
    expected = stated_rule(game.setup.options)
    for count in range(1, game.setup.options["dice"] + 1):
        for roll in product(range(1, 7), repeat=count):
            reading = game.scoring.read(roll)
            assert (None if reading.idle else reading.points) == expected(tuple(sorted(roll))), roll


def test_the_chances_of_a_farkle():
    counts = [farkle().scoring.farkle_chance(dice) * 6**dice for dice in range(1, 7)]
    assert counts == [4, 16, 60, 204, 600, 1080]
    assert farkle(three_pairs=0).scoring.farkle_chance(6) == Fraction(1440, 46656)


def test_a_reading_says_why():
    assert str(farkle().scoring.read((5, 4, 4, 4))) == "three 4s 400, a 5 50"


def test_dice_never_combine_across_rolls_and_hot_dice_come_back():
    turn = farkle_turn.play(farkle(three_ones=1000).scoring, [(1, 1), (1,), (2, 2, 2)])
    assert (turn.points, turn.dice_left, turn.has_hot_dice) == (500, 6, True)
    assert farkle(bank("11,1,222,123456")).total(1) == 2000


@pytest.mark.parametrize(
    ("turn", "reason"),
    [
        (bank(825), "Did you mean 800 or 850"),
        (bank(25), "Did you mean 50"),
        (bank(450), "at least 500"),
        (bank(100_050), "0 to 100000"),
        (bank(-50), "0 to 100000"),
        (bank("5553"), "The 3 does not score"),
        (bank("5555,111"), "Only 2 dice"),
        (bank("555,"), "at least one die"),
        (bank(",".join(["666666"] * 34)), "0 to 100000"),
        (box("ones", 1), "no such move"),
    ],
)
def test_an_impossible_turn_is_refused_with_the_reason(turn, reason):
    with pytest.raises(Illegal, match=reason):
        farkle(turn)


def test_what_can_be_scored_follows_the_table():
    assert farkle(bank(100_000), bank(50, 2), opening=0).total(1) == 100_000
    assert farkle(bank(675), three_pairs=625).total(1) == 675
    with pytest.raises(Illegal):
        farkle(bank(575), three_pairs=625)


def test_the_opening_applies_only_to_the_first_bank():
    assert farkle(bank(0), bank(500), bank(50)).report(1) == {"turns": [0, 500, 50], "total": 550}


def test_three_farkles_in_a_row_cost_and_the_count_starts_again():
    totals = [farkle(bank(600), *[bank(0)] * n, three_farkles=500).total(1) for n in range(2, 7)]
    assert totals == [600, 100, 100, 100, -400]
    assert farkle(bank(0), bank(0), bank(600), bank(0), three_farkles=500).total(1) == 600


def test_everyone_else_gets_exactly_one_more_turn():
    moves = [bank(500, 1), bank(10_000, 2), bank(0, 3), bank(9550, 1)]
    game = farkle(*moves[:2], players=THREE)
    assert (game.is_last_round, game.next_player.name) == (True, "Cy")
    assert [p.name for p in farkle(*moves, players=THREE).winners] == ["Ada"]
    for player in (2, 3):
        with pytest.raises(Illegal, match="has had their last turn"):
            farkle(*moves[:3], bank(500, player), players=THREE)


def test_a_lone_player_finishes_at_the_target():
    assert farkle(bank(10_000), players=["Ada"]).finished


class TestCorrecting:
    def test_recomputes_the_opening(self):
        game = farkle(bank(500), bank(300), bank(600), bank(0, turn=1, was=500))
        assert game.report(1) == {"turns": [0, 0, 600], "total": 600}
        assert game.apply(move(bank(550, turn=1, was=0), game)).total(1) == 1450

    def test_recomputes_penalties(self):
        game = farkle(*[bank(0)] * 3, bank(500, turn=2, was=0), three_farkles=1000)
        assert game.total(1) == 500

    def test_calls_off_the_last_round(self):
        game = farkle(bank(10_000), bank(0, 2), bank(1000, turn=1, was=10_000))
        assert (game.finished, game.is_last_round) == (False, False)

    def test_brings_the_end_forward(self):
        game = farkle(bank(1000), bank(500, 2), bank(500), bank(10_000, turn=1, was=1000))
        assert (game.finished, game.total(1), game.total(2)) == (True, 10_000, 500)

    def test_removes_a_turn(self):
        removal = {"player": 1, "turn": 1, "was": 500, "clear": True}
        assert farkle(bank(500), bank(600), removal).report(1)["turns"] == [600]

    @pytest.mark.parametrize(
        "late", [bank(600, turn=1), bank(600, turn=3), bank(0, turn=1, was=550)]
    )
    def test_expects_the_turn_as_it_was_seen(self, late):
        with pytest.raises(Stale):
            farkle(bank(500), late)


def test_new_values_never_rescore_a_turn():
    played = [bank("111"), *[bank(0)] * 3]
    game = farkle(*played, setup(opening=1000, three_ones=1000, three_farkles=500), opening=0)
    assert game.total(1) == 300


def test_a_lower_target_starts_the_last_round_now_and_a_higher_calls_it_off():
    played = [bank(6000), bank(500, 2), bank(500), bank(500, 2)]
    game = farkle(*played)
    assert list(map(str, upsets(game, game.apply(move(setup(target=5000), game))))) == [
        "The last round starts."
    ]
    game = farkle(*played, setup(target=5000), bank(500, 2))
    assert (game.finished, game.total(1), game.total(2)) == (True, 6500, 1500)
    assert not game.apply(move(setup(target=10_000), game)).finished
