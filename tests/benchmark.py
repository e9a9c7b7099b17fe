"""Measures the speed budgets against the real server: python -m tests.benchmark"""

import re
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

from rules.registry import GAMES
from scoresheet.tokens import new_token
from tests import games
from tests.browser.chromium import PHONE, launch_options
from tests.remote import Remote
from tests.server import Server

GZIP = {"Accept-Encoding": "gzip"}


def milliseconds(action, *arguments):
    start = time.perf_counter()
    reply = action(*arguments)
    assert reply.status == 200, reply
    return (time.perf_counter() - start) * 1000


def whole_game(key):
    """Its players, and its moves in the order of play."""
    if key == "farkle":
        turns = [(turn, player) for turn in range(60) for player in range(1, 9)]
        points = [0 if (t + p) % 4 == 0 else 500 + 50 * (t * p % 13) for t, p in turns]
        return "ABCDEFGH", [games.bank(n, p) for n, (_, p) in zip(points, turns, strict=True)]
    cards = [games.best_boxes(key, player) for player in range(1, 7)]
    return "ABCDEF", [move for round in zip(*cards, strict=True) for move in round]


def sit_down(server, key, players):
    browser = Remote(server.url)
    browser.hand_in(
        new_token(), games.data(game=key, players=players, target=1_000_000) | {"id": "benchmark"}
    )
    browser.look()
    return browser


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
            tables = {}
            for key in GAMES:
                players, moves = whole_game(key)
                browser = tables[key] = sit_down(server, key, players)
                times = [milliseconds(browser.play, move, GZIP) for move in moves][-78:]
                slow = statistics.quantiles(times, n=20)[-1]
                print(f"{key}: a score {statistics.median(times):.1f} ms (95%: {slow:.1f} ms)")
            print(f"Server memory before the first PDF: {megabytes(server):.0f} MB")
            for key, browser in tables.items():
                times = [milliseconds(browser.request, browser.url + "sheet.pdf") for _ in range(6)]
                print(f"{key}: a warm PDF {statistics.median(times[1:]) / 1000:.2f} s")
            for key in GAMES:
                print(f"{key}: first load {first_load(f'{server.url}{key}/'):.1f} kB")


if __name__ == "__main__":
    main()
