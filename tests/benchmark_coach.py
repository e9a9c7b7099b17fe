"""Measures the coach: python -m tests.benchmark_coach"""

import json
import os
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

from scoresheet.coach.box.solver import solve
from tests import games
from tests.benchmark import milliseconds, score, sit_down, whole_game
from tests.server import MANAGE, Server


def cold_advice(game, folder):
    """The whole command, from an empty data folder."""
    file = folder / "game.json"
    file.write_text(json.dumps(games.data(game=game)))
    start = time.perf_counter()
    with subprocess.Popen(
        [*MANAGE, "advise", file, "--dice", "12346", "--rolls-left", "2"],
        env=os.environ | {"SCORESHEET_DATA": str(folder / game)},
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    ) as process:
        _pid, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    seconds, megabytes = time.perf_counter() - start, usage.ru_maxrss / 1024
    print(f"{game}: `advise` with no table {seconds:.1f} s, {megabytes:.0f} MB")


def with_coach(server, game):
    browser = sit_down(server, game, "ABCDEF")
    browser.request(browser.url + "aids/", {"coach": "on"})
    browser.look()
    return browser


def score_beside(server, waiting):
    browser = sit_down(server, "yahtzee", "ABCDEF")
    times = [score(browser, move) for move in whole_game("yahtzee")[1]]
    assert not waiting or b"<progress" in waiting.request(waiting.url + "coach/").body
    when = "while a table builds" if waiting else "before"
    print(f"A score {when}: {statistics.median(times):.1f} ms")


def main():
    with tempfile.TemporaryDirectory() as scratch:
        for game in ("yahtzee", "yatzy"):
            cold_advice(game, Path(scratch))
        for game in ("yahtzee", "yatzy"):
            start = time.perf_counter()
            solve(games.sheet(game=game).declaration)
            print(f"{game}: the solver alone {time.perf_counter() - start:.1f} s")
        with Server(Path(scratch, "yahtzee")) as server:
            for game, dice in [("yahtzee", "12346"), ("farkle", "115234")]:
                browser, times = with_coach(server, game), []
                for move in whole_game("yahtzee")[1][:72] if game == "yahtzee" else range(20):
                    times.append(milliseconds(browser.request, f"{browser.url}roll/?dice={dice}"))
                    browser.play(
                        move if game == "yahtzee" else {"player": move % 6 + 1, "points": 500}
                    )
                print(f"{game}: advice {statistics.median(times):.0f} ms, at most {max(times):.0f}")
            score_beside(server, None)
            score_beside(server, with_coach(server, "yatzy"))


if __name__ == "__main__":
    main()
