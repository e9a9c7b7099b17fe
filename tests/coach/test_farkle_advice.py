from functools import cache
from itertools import combinations, product

import pytest

from rules.dice import distinct_rolls, orders
from rules.farkle.options import PRESETS
from rules.farkle.turn import play
from scoresheet.coach.farkle.outlook import outlook_for
from tests import games
from tests.coach import solo
from tests.games import bank


def outlook(*moves, player=1, **options):
    return outlook_for(games.sheet(*moves, game="farkle", **options), player)


def best(seen, roll, *kept):
    first = seen.plays(play(seen.scoring, kept), roll)[0]
    return first.keep, first.banks


@pytest.mark.parametrize(("preset", "expected"), [(0, 542.0632), (1, 446.5714)])
def test_a_turn_averages_the_known_figure(preset, expected):
    assert round(outlook(**PRESETS[preset].chosen | {"opening": 0}).expected, 4) == expected


def test_it_never_banks_below_the_opening():
    roll, kept = (5, 2, 3), (4, 4, 4)
    assert best(outlook(opening=0), roll, kept) == ((5,), True)
    assert [p.banks for p in outlook().plays(play(outlook().scoring, [kept]), roll)] == [False]


def test_a_penalty_ahead_makes_it_careful():
    table, roll = {"opening": 0, "three_farkles": 1000}, (2, 2, 2, 3, 4, 6)
    assert best(outlook(bank(0), **table), roll) == ((2, 2, 2), False)
    assert best(outlook(bank(0), bank(0), **table), roll) == ((2, 2, 2), True)


@pytest.mark.parametrize(("own", "banks"), [(9400, False), (9450, True)])
def test_in_the_last_round_it_plays_to_pass_the_leader(own, banks):
    seen = outlook(bank(own), bank(10_000, 2))
    assert best(seen, (6, 6, 6, 2, 3, 4)) == ((6, 6, 6), banks)


def test_the_chance_of_passing_agrees_with_brute_force():
    seen = outlook(bank(9750), bank(10_000, 2))

    def chance(short, dice):
        if short <= 0:
            return 1
        if dice == 6:
            return seen.rolling_on(300 - short, 6)
        total = 0
        for roll in product(range(1, 7), repeat=dice):
            parts = {part for n in range(1, dice + 1) for part in combinations(roll, n)}
            legal = [(p, r.points) for p in parts if not (r := seen.scoring.read(p)).idle]
            total += max((chance(short - n, dice - len(p) or 6) for p, n in legal), default=0)
        return total / 6**dice

    assert seen.rolling_on(50, 3) == pytest.approx(chance(250, 3))
    assert seen.rolling_on(250, 6) == pytest.approx(1 - 1080 / 46656)


def test_a_farkle_leaves_nothing_to_advise():
    assert outlook().plays(play(outlook().scoring), (2, 2, 3, 3, 4, 6)) == []


@pytest.mark.parametrize("level", ["best", "gentle"])
@pytest.mark.parametrize("table", [{}, {"three_ones": 333, "straight": 100_000, "opening": 777}])
def test_the_computer_plays_a_game_out_by_the_rules(level, table):
    assert solo.play(solo.start("farkle", level, **table), seed=1).total(1) >= 10_000


def by_brute_force(scoring, banked, most):
    """The worth of a turn, where `banked` gives that of stopping, or None if one may not."""

    @cache
    def rolling(points, dice):
        total = 0
        for roll in distinct_rolls(dice):
            ways = scoring.choices(roll).items()
            worths = [having(points + n, dice - len(keep) or scoring.dice) for keep, n in ways]
            total += orders(roll) * max(worths, default=0)
        return total / 6**dice

    def having(points, dice):
        if points > most:
            return banked(points)
        return max(banked(points) or 0, rolling(points, dice))

    return rolling(0, scoring.dice)


FIVE = {"dice": 5, "short_straight": 750, "opening": 0, "least_turn": 350}
EXACT = FIVE | {"exact_target": True, "target": 2000}


def test_five_dice_a_short_straight_and_a_least_turn_agree_with_brute_force():
    seen = outlook(**FIVE)
    worth = by_brute_force(seen.scoring, lambda points: points if points >= 350 else None, 6000)
    assert seen.expected == pytest.approx(worth)


def test_an_exact_target_agrees_with_brute_force():
    def banked(points):
        return points if 350 <= points <= 650 or points == 1000 else 0

    seen = outlook(bank(1000), **EXACT)
    assert seen.expected == pytest.approx(by_brute_force(seen.scoring, banked, 1000))


def test_the_chance_of_matching_an_exact_target_agrees_with_brute_force():
    seen = outlook(bank(1500), bank(2000, 2), **EXACT)
    chance = by_brute_force(seen.scoring, lambda points: points == 500, 500)
    assert (seen.is_chase, seen.expected) == (True, pytest.approx(chance))


def test_it_leaves_a_scoring_die_to_hit_an_exact_target():
    seen = outlook(bank(9900), exact_target=True)
    assert best(seen, (1, 1, 5, 2, 3, 3)) == ((1,), True)


@pytest.mark.parametrize(
    ("ending", "player", "banks"),
    [("at_once", 1, True), ("round", 2, True), ("round", 1, False), ("last_round", 2, False)],
)
def test_it_banks_a_turn_that_wins_on_the_spot(ending, player, banks):
    moves = [bank(9900), bank(9900, 2), bank(0)][: player + 1]
    assert best(outlook(*moves, player=player, ending=ending), (1, 2, 2, 3, 3, 4)) == ((1,), banks)


@pytest.mark.parametrize("level", ["best", "gentle"])
@pytest.mark.parametrize(
    "table", [{}, {"dice": 6, "opening": 500, "three_farkles": 500}, {"three_ones": 333}]
)
def test_the_computer_hits_an_exact_target(level, table):
    for seed in range(3):
        assert solo.play(solo.start("farkle", level, **EXACT | table), seed).total(1) == 2000
