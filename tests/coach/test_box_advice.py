import json

import pytest
from django.core.management import call_command

from scoresheet.coach import building, solutions
from scoresheet.coach.box.outlook import outlook_for
from scoresheet.coach.solutions import RuleSet
from tests import games
from tests.coach import solo
from tests.coach.brute_force import brute_force, falls


def with_another_table(*case):
    """A slow case, for each table takes seconds to build. Yahtzee's own is there anyway."""
    return pytest.param(*case, marks=pytest.mark.slow)


def outlook(sheet):
    building.build(RuleSet.of(sheet))
    return outlook_for(sheet, 1)


@pytest.mark.parametrize(
    ("game", "options", "expected"),
    [
        ("yahtzee", {}, 254.5877),
        with_another_table("yahtzee", {"joker": "free"}, 254.5896),
        with_another_table("yahtzee", {"joker": "off"}, 253.9702),
        with_another_table("yahtzee", {"extra_bonus": False}, 246.0863),
        with_another_table("yahtzee", {"extra_bonus": False, "joker": "free"}, 246.0873),
        with_another_table("yahtzee", {"extra_bonus": False, "joker": "off"}, 245.8708),
        with_another_table("kniffel", {"extra_points": 100, "joker": "forced"}, 254.5877),
        with_another_table("yatzy", {}, 248.4400),
        with_another_table("yams", {}, 245.8708),
        with_another_table("yacht", {"edition": "modern"}, 191.7744),
        ("yacht", {"edition": "classic"}, 166.9551),
        ("generala", {"first_roll_wins": False}, 151.8990),
        ("generala", {"first_roll_wins": False, "around_the_corner": False}, 149.1133),
    ],
)
def test_best_play_averages_the_known_figure(game, options, expected):
    assert round(outlook(games.sheet(game=game, **options)).expected, 4) == expected


@pytest.mark.parametrize(
    ("game", "options", "empty"),
    [
        ("yahtzee", {}, {"fours", "large_straight"}),
        ("yahtzee", {}, {"five_of_a_kind", "full_house"}),
        ("yahtzee", {}, {"ones", "sixes"}),
        with_another_table("yahtzee", {"joker": "free"}, {"fours", "small_straight"}),
        with_another_table("kniffel", {}, {"fives", "chance"}),
        with_another_table("kniffel", {"joker": "either"}, {"fives", "large_straight"}),
        with_another_table("kniffel", {"joker": "either"}, {"ones", "five_of_a_kind", "chance"}),
        with_another_table("yatzy", {}, {"sixes", "two_pairs"}),
        with_another_table(
            "generala",
            {"double": True, "first_roll_wins": False},
            {"straight", "five_of_a_kind", "double"},
        ),
    ],
)
def test_a_small_position_agrees_with_brute_force(game, options, empty):
    declaration = games.sheet(game=game, **options).declaration
    moves = [
        games.box(b.key, 3 * b.face or declaration.values[b.key].best)
        for b in declaration.boxes
        if b.key not in empty
    ]
    sheet = games.sheet(*moves, game=game, **options)
    assert outlook(sheet).expected == pytest.approx(brute_force(sheet), abs=1e-4)


@pytest.mark.slow
def test_forced_order_agrees_with_brute_force_and_is_advised_one_box():
    options = {"forced_order": True, "bonus_at": 42, "five_alike_is_full_house": True}
    moves = games.best_boxes("yatzy")[:-3]
    sheet = games.sheet(*moves, game="yatzy", **options)
    assert outlook(sheet).expected == pytest.approx(brute_force(sheet), abs=1e-4)
    assert [play.box for play in outlook(sheet).plays((6,) * 5, 0)] == ["full_house"]


def test_the_advice_averages_to_what_the_table_promises():
    seen = outlook(games.sheet(games.FIFTY, games.box("twos", 4)))
    average = sum(p * seen.plays(roll, 2)[0].expected for roll, p in falls(5).items())
    assert average == pytest.approx(seen.expected, abs=1e-4)


def test_a_joker_is_advised_only_where_it_may_go():
    [play] = outlook(games.sheet(games.FIFTY)).plays((4,) * 5, 0)
    after = games.sheet(games.FIFTY, games.box("fours", "44444"))
    assert (play.box, play.points) == ("fours", 20)
    assert play.expected == pytest.approx(outlook(after).expected)


def test_rule_sets_share_a_table_only_if_they_play_alike():
    # Kniffel with 100 points or none for an extra is Yahtzee, but for its own Joker rules.
    # Yams is one of Yahtzee's, and Generala's instant win needs no table.
    assert len({rules.file for rules in solutions.every_rule_set()}) == 4 * 3 + 2 + 16 + 2 + 8 + 3


@pytest.mark.slow
def test_the_computer_averages_best_play_and_the_gentle_one_far_less():
    outlook(solo.start())
    mean, error = solo.average(solo.start(), 600)
    assert abs(mean - 254.59) < 3 * error
    assert 130 < solo.average(solo.start(level="gentle"), 100)[0] < 200


def test_the_command_puts_an_instant_win_first(tmp_path, capsys):
    (file := tmp_path / "game.json").write_text(json.dumps(games.data(game="generala")))
    call_command("advise", file, "--dice=22222", "--rolls-left=2")
    _turn, win, other, *_rest, caveat = capsys.readouterr().out.splitlines()
    assert win.split() == ["Write", "50", "in", "Generala", "50.00", "Wins", "the", "game"]
    assert other.endswith("Gives up the win")
    assert "averages leave that out" in caveat
