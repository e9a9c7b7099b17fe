"""What a long log costs, counted in calls and bytes. tests/benchmark_replay.py has the times."""

import cProfile
import json
import pstats
import tracemalloc

import pytest

from rules import game_file
from rules.document import Document
from rules.errors import Illegal, Malformed
from rules.log import MAX_MOVES
from rules.moves import End, Note
from rules.sheet import Sheet
from tests import games, long_logs

CASES = [
    pytest.param(game, kind, marks=[] if game == "farkle" else [pytest.mark.slow])
    for game, logs in long_logs.LOGS.items()
    for kind in logs
    if kind != "in turn"  # a game may have only so many of those, however long it is
    # Box games share one engine, so the others are tried only on what Yahtzee does not have.
    if game in ("farkle", "yahtzee", "yamb") or kind not in long_logs.LOGS["yahtzee"]
]


def calls(work, *arguments):
    with cProfile.Profile() as profile:
        work(*arguments)
    return pstats.Stats(profile).total_calls


def peak_memory(text):
    tracemalloc.start()
    try:
        game_file.read(text)
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(("game", "kind"), CASES)
def test_four_times_the_moves_take_about_four_times_the_calls(game, kind):
    short, long = (long_logs.text(game, kind, count) for count in (60, 240))
    game_file.read(short)  # what is worked out once for a game does not count
    assert calls(game_file.read, long) < 7 * calls(game_file.read, short)


@pytest.mark.slow
@pytest.mark.parametrize("kind", long_logs.LOGS["farkle"])
def test_four_times_the_moves_take_about_four_times_the_memory(kind):
    short, long = (long_logs.text("farkle", kind, count) for count in (400, 1600))
    game_file.read(long)
    assert peak_memory(long) < 6 * peak_memory(short)


def test_a_merge_copies_the_log_once(monkeypatch):
    copy = games.document(*({"note": "", "id": str(n)} for n in range(50)))
    empty, logs, make_log = games.document(), [], Document._log
    monkeypatch.setattr(Document, "_log", lambda self: logs.append(self) or make_log(self))
    merged, _refusals = empty.merge(copy.moves)
    assert (merged.moves, len(logs)) == (copy.moves, 1)


def test_a_log_past_the_limit_is_refused_before_any_move_is_judged(monkeypatch):
    monkeypatch.delattr(Sheet, "apply")
    with pytest.raises(Illegal, match="up to 5000 moves") as refusal:
        games.document(*[{"note": ""}] * (MAX_MOVES + 1))
    assert refusal.value.move == MAX_MOVES + 1


def test_repeats_of_a_move_do_not_count_towards_the_limit():
    assert len(games.document(*[{"note": "", "id": "n"}] * (MAX_MOVES + 2)).moves) == 1


def test_the_last_place_in_a_log_is_kept_for_ending_the_game():
    game = games.document(*[{"note": ""}] * (MAX_MOVES - 1))
    with pytest.raises(Illegal, match="kept for ending it"):
        game.take(Note(note="One more"))
    assert len(game.take(End(end=True)).moves) == MAX_MOVES


def test_a_log_that_was_stored_full_can_be_ended_and_nothing_more():
    ended = games.document(*[{"note": ""}] * MAX_MOVES).take(End(end=True))
    assert game_file.read(game_file.write(ended)).sheet.ended
    with pytest.raises(Illegal, match="up to 5000 moves"):
        ended.play(End(end=False))


def test_only_an_ending_fits_into_a_full_file():
    text = json.dumps(games.data(), separators=(",", ":"))
    full = text.replace('"moves"', " " * (game_file.MAX_BYTES - len(text)) + '"moves"')
    assert game_file.read(game_file.append(full, [End(end=True, id='"' * 64)])).sheet.ended
    with pytest.raises(Malformed, match="up to 1 MB"):
        game_file.append(full, [Note(note="")])
