import ast
import sys
from dataclasses import replace
from datetime import datetime
from pathlib import Path

import pytest

import rules
from rules.errors import Illegal, Stale
from rules.log import MAX_MOVES
from tests.games import FIFTY, box, document, extra, move, setup

A, B = box("ones", 3, id="a"), box("twos", 4, id="b")


def test_a_repeated_id_changes_nothing_even_after_its_undo():
    game = document(A, {"undo": "a", "id": "u"})
    assert game.play(move(A, game.sheet)) is game
    assert game.sheet.total(1) == 0


def test_undo_takes_back_only_the_latest_move():
    with pytest.raises(Stale, match="4 in Twos"):
        document(A, B, {"undo": "a"})
    assert str(document(A, B, {"undo": "b"}).latest) == "Took back “Ada: 4 in Twos”"


@pytest.mark.parametrize(
    "moves",
    [
        [A, box("ones", 2)],
        [A, box("ones", 2, was=4)],
        [box("ones", 2, was=0)],
        [FIFTY, box("ones", 5), extra(was=0), extra(was=0)],
        [setup() | {"id": "s"}, setup(joker="off") | {"after": ""}],
        [{"end": True}, {"end": True}],
        [{"undo": "a"}],
    ],
)
def test_a_move_that_expects_something_else_is_stale(moves):
    with pytest.raises(Stale) as refusal:
        document(*moves)
    assert refusal.value.move == len(moves)


def test_merging_adds_what_is_missing_and_names_what_clashes():
    ours = document(A, box("chance", 20, id="c"))
    theirs = document(A, box("chance", 9, id="d"), B)
    merged, refusals = ours.merge(theirs.moves)
    assert [move.id for move in merged.moves] == ["a", "c", "b"]
    assert list(map(str, refusals)) == ["Ada’s Chance box already holds 20."]


BLANK_SINCE = datetime.fromisoformat("2026-01-30T20:00:00+01:00")
FIRST = A | {"at": "2026-02-06T23:50:00-08:00"}
SECOND = B | {"at": "2026-02-07T00:10:00-08:00"}
NAMED = setup() | {"at": "2026-02-01T20:00:00+01:00"}


@pytest.mark.parametrize(
    ("moves", "day"),
    [
        ([], "2026-01-30"),
        ([NAMED], "2026-01-30"),
        ([NAMED, FIRST, SECOND], "2026-02-06"),
        ([FIRST, box("ones", 2, was=3, at="2026-03-01T20:00:00+01:00")], "2026-02-06"),
        ([FIRST, {"undo": "a"}, SECOND], "2026-02-07"),
        ([A, SECOND], "2026-01-30"),  # a file need not say when
    ],
)
def test_a_games_date_is_that_of_its_first_score_at_the_table(moves, day):
    assert str(replace(document(*moves), started=BLANK_SINCE).day) == day


def test_a_log_has_a_limit():
    with pytest.raises(Illegal, match="up to 5000 moves"):
        document(*({"end": n % 2 == 0} for n in range(MAX_MOVES + 1)))


def test_rules_import_only_the_standard_library():
    imported = set()
    for file in Path(rules.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                imported |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and not node.level:
                imported.add(node.module)
    assert "json" in imported
    assert {name.split(".")[0] for name in imported} <= sys.stdlib_module_names
