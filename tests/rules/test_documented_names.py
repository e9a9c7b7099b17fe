"""The Python names that the docs promise, used as the docs show."""

from datetime import date

import pytest

from rules import game_file
from rules.box.checks import check
from rules.box.declaration import Bonus, Column, Declaration, DeclaredBox, Spread, Way, lower_box
from rules.errors import Malformed
from rules.game_file.sheet_format import read_sheet, write_sheet
from rules.games.own import game_of
from rules.moves import EnterRoll
from rules.players import Player, Setup
from rules.registry import GAMES
from rules.results import record

SUNDAY = Declaration(
    "Sunday dice",
    boxes=(
        DeclaredBox("sixes", face=6),
        DeclaredBox("square", "Square", ways=(Way(alike=(4,), points=20, sum="matching"),)),
        lower_box("plus", Way(sum="all")),
        lower_box("minus", Way(sum="all")),
    ),
    bonus=Bonus(at=18, points=25),
    spread=Spread("plus", "minus"),
    columns=(Column(order="down"), Column(times=3)),
)


def test_a_result_is_recorded():
    document = record(GAMES["yahtzee"], date(2026, 3, 14), [("Ada", 212), ("Bo", 240)])
    read = game_file.read(game_file.write(document))
    assert read.day == date(2026, 3, 14)
    assert [player.name for player in read.sheet.winners] == ["Bo"]


def test_a_declaration_is_built_checked_and_played():
    check(SUNDAY)
    sheet = game_of(SUNDAY).start(Setup((Player(1, "Ada"),), {}))
    move = EnterRoll(player=1, column=2, box="square", dice=(5, 5, 5, 5, 2))
    assert sheet.apply(move).total(1) == 120


def test_a_declaration_that_cannot_be_played_fails_its_check():
    with pytest.raises(Malformed, match="No roll can meet it"):
        check(Declaration("Three dice", dice=3, boxes=SUNDAY.boxes))


def test_a_declaration_is_written_and_read():
    assert read_sheet(write_sheet(SUNDAY)) == SUNDAY


def test_a_shipped_game_gives_its_declaration_under_any_options():
    assert GAMES["yatzy"].declaration({}).bonus == Bonus(at=63, points=50)
    assert GAMES["yatzy"].declaration({"bonus_at": 42}).bonus == Bonus(at=42, points=50)
