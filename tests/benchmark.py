"""Measures the speed budgets against the real server: python -m tests.benchmark"""

import io
import json
import re
import secrets
import statistics
import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from rules.registry import GAMES
from tests import games
from tests.browser.chromium import PHONE, launch_options
from tests.remote import Remote
from tests.server import ROOT, Server

BARE = [sys.executable, "-m", "tests.bare"]
COMPRESSED = {"Accept-Encoding": "gzip, deflate, br, zstd"}  # as Chromium asks


def milliseconds(action, *arguments):
    start = time.perf_counter()
    reply = action(*arguments)
    assert reply.status == 200, reply
    return (time.perf_counter() - start) * 1000


def score(browser, move):
    start = time.perf_counter()
    reply = browser.play(move, COMPRESSED)
    took = time.perf_counter() - start
    browser.note_rows(reply)
    assert reply.status == 200, reply
    return took * 1000


def whole_game(key):
    """Its players, and its moves in the order of play."""
    if key == "farkle":
        turns = [(turn, player) for turn in range(60) for player in range(1, 9)]
        points = [0 if (t + p) % 4 == 0 else 500 + 50 * (t * p % 13) for t, p in turns]
        return "ABCDEFGH", [games.bank(n, p) for n, (_, p) in zip(points, turns, strict=True)]
    cards = [games.best_boxes(key, player) for player in range(1, 7)]
    return "ABCDEF", [move for round in zip(*cards, strict=True) for move in round]


def sit_down(server, key, players):
    browser = Remote(server.url, keep_alive=True)  # as a browser does
    browser.hand_in(
        secrets.token_hex(16),
        games.data(game=key, players=players, target=1_000_000) | {"id": "benchmark"},
    )
    browser.look()
    return browser


def score_beside(baseline, server, key):
    """Turn about with the baseline, so that both meet the same noise."""
    players, moves = whole_game(key)
    browser = sit_down(server, key, players)
    pairs = [(score(browser, move), milliseconds(baseline.request, "/", move)) for move in moves]
    ours, bare = map(statistics.median, zip(*pairs[-78:], strict=True))
    print(f"{key}: a score {ours:.1f} ms, {ours / bare:.1f} times the baseline's {bare:.1f} ms")
    return browser


def with_past_games(server, count=2000):
    browser = sit_down(server, "yahtzee", "ABCDEF")
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for number in range(count):
            moves = [move for player in (1, 2, 3, 4) for move in games.best_boxes(player=player)]
            moves[number % 52]["points"] = 0
            game = games.data(*moves, players=("Ada", "Bo", "Cy", "Di")) | {"id": str(number)}
            archive.writestr(f"{number}.json", json.dumps(game))
    seconds = milliseconds(browser.upload, content.getvalue()) / 1000
    print(f"Importing {count} games: {seconds:.1f} s")
    for path in ("/past/", "/past/statistics/"):
        times = [milliseconds(browser.request, path, None, COMPRESSED) for _ in range(11)]
        print(f"{path} with {count} games: {statistics.median(times):.0f} ms")
    # Turn about with a browser that has no past, so that both meet the same noise.
    newcomer = sit_down(server, "yahtzee", "ABCDEF")
    pairs = [
        [score(player, move) for player in (browser, newcomer)] for move in whole_game("yahtzee")[1]
    ]
    many, none = map(statistics.median, zip(*pairs, strict=True))
    print(f"A score with {count} past games: {many:.1f} ms; with none: {none:.1f} ms")


def pdf_seconds(browser):
    time.sleep(0.5)  # as between two people's printing; the worker tidies up meanwhile
    return milliseconds(browser.request, browser.url + "sheet.pdf") / 1000


def first_load(url):
    """Kilobytes on the wire, headers included, with an empty cache."""
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(**launch_options()) as chromium,
    ):
        page, requests = chromium.new_page(**PHONE), []
        page.on("requestfinished", lambda request: requests.append(request))
        page.goto(url, wait_until="networkidle")
        sizes = [request.sizes() for request in requests]
    return sum(size["responseBodySize"] + size["responseHeadersSize"] for size in sizes) / 1000


def megabytes(server):
    output = subprocess.check_output(["ps", "-o", "rss=", "-p", str(server.process.pid)])
    return int(re.sub(rb"\D", b"", output)) / 1024


def main():
    with tempfile.TemporaryDirectory() as folder:
        start = time.perf_counter()
        with Server(Path(folder, "data")) as server:
            Remote(server.url)
            print(f"Start to first page, new data folder: {time.perf_counter() - start:.2f} s")
            with Server(Path(folder, "bare"), command=BARE, env={"PYTHONPATH": str(ROOT)}) as bare:
                baseline = Remote(bare.url, keep_alive=True, look=False)
                tables = {key: score_beside(baseline, server, key) for key in GAMES}
            print(f"Server memory before the first PDF: {megabytes(server):.0f} MB")
            for key, browser in tables.items():
                times = [pdf_seconds(browser) for _ in range(6)]
                print(f"{key}: a warm PDF {statistics.median(times[1:]):.2f} s")
            with_past_games(server)
            for key in GAMES:
                print(f"{key}: first load {first_load(f'{server.url}{key}/'):.1f} kB")


if __name__ == "__main__":
    main()
