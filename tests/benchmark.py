"""Measures the speed budgets against the real server: python -m tests.benchmark [PART ...]"""

import argparse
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
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from playwright.sync_api import sync_playwright

from rules.registry import GAMES
from tests import games, release
from tests.browser.chromium import first_load, launch_options
from tests.importing import many_results
from tests.remote import Remote
from tests.server import Server, run

COMPRESSED = {"Accept-Encoding": "gzip, deflate"}  # as Chromium asks over a home network
PAST_PAGES = (
    "/past/",
    "/past/?page=400",
    "/past/?person=bo&game=yahtzee&year=2025",
    "/past/statistics/",
    "/past/statistics/?game=all&period=year",
    "/past/statistics/person/?person=ada",
    "/past/statistics/merge/?person=bo&into=Cy",
)


def milliseconds(action, *arguments, status=200):
    start = time.perf_counter()
    reply = action(*arguments)
    assert reply.status == status, reply.status
    return (time.perf_counter() - start) * 1000


def score(browser, move):
    return milliseconds(browser.play, move, COMPRESSED)


def whole_game(key):
    """Its players, and its moves in the order of play."""
    if key == "farkle":
        turns = [(turn, player) for turn in range(60) for player in range(1, 9)]
        points = [0 if (t + p) % 4 == 0 else 500 + 50 * (t * p % 13) for t, p in turns]
        return "ABCDEFGH", [games.bank(n, p) for n, (_, p) in zip(points, turns, strict=True)]
    players = "ABCD" if key == "yamb" else "ABCDEF"  # as its budget says
    cards = [games.best_boxes(key, player) for player, _name in enumerate(players, 1)]
    return players, [move for round in zip(*cards, strict=True) for move in round]


def sit_down(server, key, players, moves=()):
    numbered = [move | {"id": f"m{number}"} for number, move in enumerate(moves)]
    game = games.data(*numbered, game=key, players=players, target=1_000_000)
    browser = Remote(server.url, keep_alive=True)  # as a browser does
    document = json.dumps(game | {"id": secrets.token_hex(12)})
    # The released build wants a token, and today's does not look at it.
    browser.request("/restore/", {"token": secrets.token_hex(16), "document": document})
    browser.look()
    return browser


def scores(server):
    """Turn about with the released build, so that both meet the same noise."""
    source = release.check_out(server.data.with_name("released"), release.VERSION_2)
    with release.server(source, server.data.with_name("released-data")) as released:
        for key in (key for key in GAMES if key != "short"):  # which that build lacks
            players, moves = whole_game(key)
            browsers = [sit_down(each, key, players) for each in (server, released)]
            pairs = [[score(browser, move) for browser in browsers] for move in moves]
            now, then = map(statistics.median, zip(*pairs[-78:], strict=True))
            print(f"{key}: a score {now:.1f} ms; in the released build {then:.1f} ms")
    print(f"Server memory: {megabytes(server):.0f} MB")


def pdfs(server):
    for key in GAMES:
        players, moves = whole_game(key)
        browser = sit_down(server, key, players, moves)
        times = [pdf_seconds(browser) for _ in range(6)]
        print(f"{key}: a warm PDF {statistics.median(times[1:]):.2f} s")


def first_loads(server):
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(**launch_options()) as chromium,
    ):
        for key in GAMES:
            brotli = first_load(chromium, f"{server.url}{key}/")
            gzip = first_load(chromium, f"{server.url}{key}/", COMPRESSED)
            print(f"{key}: first load {brotli:.1f} kB; with gzip only {gzip:.1f} kB")


def importing(server, count=2000):
    browser = sit_down(server, "yahtzee", "ABCDEF")
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for number in range(count):
            moves = [move for player in (1, 2, 3, 4) for move in games.best_boxes(player=player)]
            moves[number % 52]["points"] = 0
            game = games.data(*moves, players=("Ada", "Bo", "Cy", "Di")) | {"id": str(number)}
            archive.writestr(f"{number}.json", json.dumps(game))
    seconds = milliseconds(browser.upload, content.getvalue(), status=302) / 1000
    assert f"{count} games added" in browser.request("/past/").body.decode()
    print(f"Importing {count} games: {seconds:.1f} s")


def spreadsheets(server):
    """Each layout at two sizes. The last is stored, while someone else scores."""
    for count in (1000, 10_000):
        for name, content in many_results.files(count):
            browser = Remote(server.url, keep_alive=True)
            start = time.perf_counter()
            page = browser.upload(content, name).body.decode()
            seconds = time.perf_counter() - start
            assert f"{count} new games" in page, name
            print(f"{name}: {count} games previewed in {seconds:.2f} s")
    print(f"Server memory, at its highest: {megabytes(server, peak=True):.0f} MB")
    fields = dict(re.findall(r'name="(file|import)" value="(.*?)"', page))
    scorer, times = sit_down(server, "farkle", "AB"), []
    with ThreadPoolExecutor() as pool:
        start = time.perf_counter()
        storing = pool.submit(browser.request, "/past/import/results/", fields)
        while not storing.done():
            times.append(score(scorer, games.bank(500, len(times) % 2 + 1)))
            time.sleep(0.1)
    assert storing.result().status == 302
    seconds = time.perf_counter() - start
    print(f"Stored in {seconds:.1f} s; the slowest of {len(times)} scores took {max(times):.0f} ms")


def with_past_games(server, count=10_000):
    browser = with_games(server, count)
    for path in PAST_PAGES:
        times = [milliseconds(browser.request, path, None, COMPRESSED) for _ in range(7)]
        print(f"{path} with {count} games: {statistics.median(times):.0f} ms")
    # Turn about with a browser that has no past, so that both meet the same noise.
    newcomer = sit_down(server, "yahtzee", "ABCDEF")
    pairs = [
        [score(player, move) for player in (browser, newcomer)] for move in whole_game("yahtzee")[1]
    ]
    many, none = map(statistics.median, zip(*pairs, strict=True))
    print(f"A score with {count} past games: {many:.1f} ms; with none: {none:.1f} ms")


def lost_cookie(server, count=10_000):
    browser = with_games(server, count)
    browser.cookies = {}
    healing = milliseconds(browser.request, "/restore/device/", {"companions": "false"})
    del browser.headers["Scoresheet-Device"]
    held = json.loads(browser.request("/restore/fingerprints/").body)["held"]
    print(f"A lost cookie: one request of {healing:.0f} ms, after which {len(held)} games open")


def with_games(server, count):
    browser = sit_down(server, "yahtzee", "ABCDEF")
    filled = run(count - 1, data=server.data, command=[sys.executable, "-m", "tests.many_games"])
    assert filled.returncode == 0, filled.stderr
    return browser


def pdf_seconds(browser):
    time.sleep(0.5)  # as between two people's printing; the worker tidies up meanwhile
    return milliseconds(browser.request, browser.url + "sheet.pdf") / 1000


def megabytes(server, peak=False):
    if peak and (status := Path(f"/proc/{server.process.pid}/status")).exists():
        return int(re.search(r"VmHWM:\s*(\d+)", status.read_text())[1]) / 1024
    output = subprocess.check_output(["ps", "-o", "rss=", "-p", str(server.process.pid)])
    return int(re.sub(rb"\D", b"", output)) / 1024


PARTS = {
    "scores": scores,
    "pdfs": pdfs,
    "import": importing,
    "spreadsheets": spreadsheets,
    "past": with_past_games,
    "cookie": lost_cookie,
    "first-load": first_loads,
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of {', '.join(PARTS)}")
    names = parser.parse_args().parts or list(PARTS)
    if unknown := set(names) - set(PARTS):
        parser.error(f"no such part: {', '.join(unknown)}")
    with tempfile.TemporaryDirectory() as folder:
        start = time.perf_counter()
        with Server(Path(folder, "data")) as server:
            Remote(server.url)
            print(f"Start to first page, new data folder: {time.perf_counter() - start:.2f} s")
            for name in names:
                PARTS[name](server)


if __name__ == "__main__":
    main()
