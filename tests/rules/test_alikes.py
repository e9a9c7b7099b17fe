"""What counts as five alike, and when it is cheered."""

from datetime import UTC, datetime, timedelta

import pytest

from rules import cheers
from rules.dice import Alike
from tests import games
from tests.games import FIFTY, bank, box, extra

NOW = datetime(2026, 3, 14, 20, tzinfo=UTC)
THREE_DICE = {"name": "Three", "dice": 3, "boxes": [{"key": "fours", "face": 4}]}


def played(*moves, **setup):
    stamped = (move | {"id": f"m{n}", "at": NOW.isoformat()} for n, move in enumerate(moves))
    return games.document(*stamped, **setup)


@pytest.mark.parametrize(
    ("game", "moves", "count"),
    [
        ("yahtzee", [FIFTY], 1),
        ("yahtzee", [box("five_of_a_kind", 0), box("fours", 16), box("chance", 25)], 0),
        ("yahtzee", [box("fours", 20), box("chance", 30), box("three_of_a_kind", "33333")], 3),
        ("yahtzee", [FIFTY, box("fours", "44444")], 2),
        ("yahtzee", [FIFTY, extra(), box("full_house", 25)], 2),
        ("yahtzee", [FIFTY, extra(), box("fours", "44444", paid=True)], 2),
        ("yahtzee", [FIFTY, box("fours", 20), extra()], 2),
        ("yahtzee", [box("fours", 20), FIFTY, extra()], 3),
        ("yahtzee", [box("five_of_a_kind", 0), box("twos", 4), box("full_house", "22222")], 1),
        ("yahtzee", [FIFTY, games.clear("five_of_a_kind", 50)], 0),
        ("triple_yahtzee", [FIFTY, FIFTY | {"column": 3}], 2),
        ("maxi_yatzy", [box("five_of_a_kind", 30), box("fours", 20)], 0),
        ("maxi_yatzy", [box("six_of_a_kind", 100), box("fours", 24)], 2),
        ("generala", [FIFTY | {"first_roll": True}], 1),
        (THREE_DICE, [box("fours", "444")], 0),
        ("farkle", [bank("22222")], 0),
    ],
)
def test_each_roll_counts_once_however_it_was_entered(game, moves, count):
    sheet = games.sheet(*moves, game=game)
    assert (sheet.alikes(1), sheet.alikes(2)) == (count, 0)


@pytest.mark.parametrize(
    ("game", "moves", "alike"),
    [
        ("yahtzee", [FIFTY], Alike(5, None)),
        ("yahtzee", [box("fours", 20), box("ones", 1, player=2)], Alike(5, 4)),
        ("yahtzee", [box("five_of_a_kind", "66666")], Alike(5, 6)),
        ("yahtzee", [box("fours", 16)], None),
        ("yahtzee", [FIFTY, {"undo": "m0"}], None),
        ("yahtzee", [FIFTY, games.moved("five_of_a_kind", 50, to_player=2)], None),
        ("yahtzee", [FIFTY, games.setup((2, "Bo"))], None),
        ("yamb", [box("five_of_a_kind", 65, column=2)], Alike(5, 3)),
        ("maxi_yatzy", [box("six_of_a_kind", 100)], Alike(6, None)),
        ("farkle", [bank("222221")], Alike(5, 2)),
        ("farkle", [bank("111,111")], None),
    ],
)
def test_what_is_cheered(game, moves, alike):
    cheer = cheers.due(played(*moves, game=game), NOW)
    assert (cheer and cheer.alike) == alike


def test_a_cheer_is_soon_over():
    assert cheers.due(played(FIFTY), NOW + timedelta(minutes=1)) is None


def test_a_roll_keeps_its_key_and_the_next_has_another():
    def key(*moves):
        return cheers.due(played(*moves), NOW).key

    assert key(FIFTY) == key(FIFTY, {"undo": "m0"}, FIFTY)
    assert key(box("ones", 1), FIFTY) == key(box("ones", 1), FIFTY, box("ones", 2, was=1))
    assert key(FIFTY, extra()) == key(FIFTY, extra(), box("fours", "44444", paid=True))
    assert key(FIFTY, extra()) != key(FIFTY)
