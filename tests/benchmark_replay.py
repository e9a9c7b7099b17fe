"""Time and memory of replaying each kind of move: at a usual size, ten times that, and the limit.

python -m tests.benchmark_replay [game ...]
"""

import json
import multiprocessing
import resource
import sys
import time

from rules import game_file
from rules.game_file.sheet_format import write_sheet
from rules.log import MAX_MOVES
from tests import declarations, long_logs
from tests.games import data

SIZES = (100, 1000, MAX_MOVES)
RSS_UNIT = 1 if sys.platform == "darwin" else 1024  # bytes


def peak_memory():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * RSS_UNIT


def load(text):
    """The processor time and the growth in peak memory, to read a game and add up its sheet."""
    memory, started = peak_memory(), time.process_time()
    sheet = game_file.read(text).sheet
    for player in sheet.players:
        sheet.report(player.id)
    return time.process_time() - started, peak_memory() - memory


def prepare(text):
    """The processor time to read a declared sheet, and to work out all that its pages show."""
    started = time.process_time()
    sheet = game_file.read(text).sheet
    for values in sheet.declaration.values.values():
        _ = values.legal(), values.dice_behind, values.only_alike, values.winning
    sheet.game.guide({})
    return time.process_time() - started


def in_new_process(work, *arguments):
    with multiprocessing.get_context("fork").Pool(1) as pool:
        return pool.apply(work, arguments)


def main(games):
    largest = json.dumps(data(game=write_sheet(declarations.largest())))
    print(f"The largest sheet is ready in {in_new_process(prepare, largest):.2f} s\n")
    print(f"| Game | Moves | {' | '.join(map(str, SIZES))} |")
    for game in games:
        for kind in long_logs.LOGS[game]:
            load(long_logs.text(game, kind, 20))  # what is worked out once for a game
            cells = []
            for size in SIZES:
                text = in_new_process(long_logs.text, game, kind, size)
                seconds, memory = in_new_process(load, text)
                cells.append(f"{1000 * seconds:.0f} ms, {memory / 1e6:.0f} MB")
            print(f"| {game} | {kind} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:] or long_logs.LOGS)
