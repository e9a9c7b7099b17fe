from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from rules import evening, game_file, starters
from rules.errors import Malformed
from tests import games

NOON = datetime(2026, 3, 14, 12, tzinfo=UTC)
THREE = ("Ada", "Bo", "Cy")


def at(hours):
    return (NOON + timedelta(hours=hours)).isoformat()


def played(*totals, hour=0, then=(), end=True, **setup):
    scores = [games.box("chance", n, id, at=at(hour)) for id, n in enumerate(totals, 1)]
    return games.document(*scores, *[{"end": True}] if end else [], *then, **setup)


def up_to(*documents, hour=0):
    return evening.up_to(documents[-1], documents[-2::-1], NOON + timedelta(hours=hour))


def tallies(*documents):
    return [(t.place, t.name, t.wins, dict(t.points)) for t in up_to(*documents).tallies]


@pytest.mark.parametrize(("pause", "count"), [(6, 3), (6.001, 1)])
def test_an_evening_goes_back_to_a_break_of_more_than_six_hours(pause, count):
    night = up_to(played(5, 6, hour=-5), played(5, 6), played(5, 6, hour=pause), hour=500)
    assert len(night.games) == count


def test_a_blank_sheet_is_no_game_and_bridges_no_break():
    blank = replace(games.document(), started=NOON + timedelta(hours=4))
    assert len(up_to(played(5, 6), blank, played(), blank, hour=5).games) == 2
    assert len(up_to(played(5, 6), blank, blank, hour=8).games) == 1


def test_a_correction_a_week_later_does_not_bring_the_game_into_that_evening():
    corrected = played(5, 6, then=[games.box("chance", 9, was=5, at=at(168))])
    assert len(up_to(corrected, played(5, 6, hour=168)).games) == 1


def test_a_game_taken_up_after_a_break_leaves_its_old_evening_behind():
    resumed = played(5, end=False, then=[games.box("chance", 9, 2, at=at(168)), {"end": True}])
    assert len(up_to(played(5, 6), resumed, played(5, 6, hour=169)).games) == 2


def test_a_person_is_their_name_and_points_settle_equal_wins():
    assert tallies(played(20, 10), played(30, 5, players=("bo", "ADA"))) == [
        (1, "bo", 1, {"Yahtzee": 40}),
        (2, "ADA", 1, {"Yahtzee": 25}),
    ]


def test_points_of_different_games_neither_add_up_nor_settle_a_tie():
    assert tallies(played(20, 10), played(5, 30, game="yatzy")) == [
        (1, "Ada", 1, {"Yahtzee": 20, "Yatzy": 5}),
        (1, "Bo", 1, {"Yahtzee": 10, "Yatzy": 30}),
    ]


def test_a_tie_is_a_win_each_and_a_solo_or_unfinished_game_none():
    assert tallies(played(9, 9), played(30, 5, end=False), played(7, players=["Bo"])) == [
        (1, "Bo", 1, {"Yahtzee": 16}),
        (2, "Ada", 1, {"Yahtzee": 9}),
    ]


@pytest.mark.parametrize(
    ("rule", "totals", "staying", "starter"),
    [
        ("", (5, 6, 7), THREE, "Bo"),
        ("", (5, 6, 7), ("Ada", "Cy"), "Cy"),
        ("", (), THREE, "Ada"),
        ("same", (5, 6, 7), THREE, "Ada"),
        ("winner", (5, 6, 7), THREE, "Cy"),
        ("winner", (7, 6, 7), THREE, "Cy"),
        ("winner", (5, 6, 7), ("Ada", "Bo"), "Bo"),
        ("last", (6, 7, 5), THREE, "Cy"),
    ],
)
def test_who_starts_the_next_game(rule, totals, staying, starter):
    before = played(*totals, players=THREE).sheet
    players = tuple(player for player in before.players if player.name in staying)
    setup = replace(before.setup, players=players, next_starter=rule)
    assert starters.passed_on(before, setup).order_of_play[0].name == starter


def test_the_file_keeps_the_tables_choice_and_refuses_an_unknown_one():
    text = game_file.write(games.document()).replace("{", '{"next_starter": "last",', 1)
    again = game_file.read(game_file.write(game_file.read(text)))
    assert again.sheet.setup.next_starter == "last"
    with pytest.raises(Malformed, match="next_starter"):
        game_file.read(text.replace('"last"', '"oldest"'))


def test_points_on_different_scales_neither_add_up_nor_settle_a_tie():
    assert tallies(played(20, 10, game="yacht"), played(5, 30, game="yacht", edition="modern")) == [
        (1, "Ada", 1, {"Yacht (no upper bonus)": 20, "Yacht (bonus of 35 at 63)": 5}),
        (1, "Bo", 1, {"Yacht (no upper bonus)": 10, "Yacht (bonus of 35 at 63)": 30}),
    ]
