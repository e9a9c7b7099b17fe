"""Loads two server processes with shared tables: python -m tests.benchmark_load [TABLES ...]

Each table has four devices, which poll as the page does and take turns to score every 5 s. They
run on the same machine, and each keeps a connection to one of the processes.
"""

import asyncio
import gzip
import random
import re
import secrets
import statistics
import sys
import tempfile
import time
from pathlib import Path
from urllib.parse import urlencode

from tests import games
from tests.remote import Remote
from tests.server import Server

SECONDS, SCORE_EVERY, POLL_EVERY, PLAYED = 60, 5, 0.9, 24


def shown_in(sheet):
    return re.search(rb'data-shown="(.+?)"', sheet)[1].decode()


class Device:
    def __init__(self, browser, errors):
        self.browser, self.errors, self.idle = browser, errors, []
        self.shown = shown_in(browser.request(browser.url).body)
        cookies = "; ".join(map("=".join, browser.cookies.items()))
        self.headers = (
            f"Host: {browser.address}\r\nCookie: {cookies}\r\nHX-Request: true\r\n"
            f"X-CSRFToken: {browser.cookies['scoresheet_csrf']}\r\nAccept-Encoding: gzip\r\n"
            f"Scoresheet-Pickers: {browser.pickers}\r\n"
        ) + "".join(f"{name}: {value}\r\n" for name, value in browser.headers.items())

    async def ask(self, line, header, body=""):
        host, port = self.browser.address.split(":")
        try:
            link = self.idle.pop() if self.idle else await asyncio.open_connection(host, port)
            link[1].write(f"{line} HTTP/1.1\r\n{self.headers}{header}\r\n\r\n{body}".encode())
            head = await asyncio.wait_for(link[0].readuntil(b"\r\n\r\n"), 8)  # the page's limit
            if head[9:12] not in (b"200", b"204"):
                raise OSError(head[:12])
            if b"Scoresheet-Reply: sheet" in head:
                size = int(head.split(b"Content-Length: ")[1].split()[0])
                sheet = gzip.decompress(await link[0].readexactly(size))
                self.shown = shown_in(sheet)
        except (OSError, EOFError) as error:
            self.errors.append(error)
            return False
        if b"Connection: close" in head:
            link[1].close()
        else:
            self.idle.append(link)
        return True

    async def poll(self, until):
        await asyncio.sleep(random.uniform(0, POLL_EVERY))
        while (began := time.monotonic()) < until:
            await self.ask(f"GET {self.browser.url}", f"Scoresheet-Shown: {self.shown}")
            await asyncio.sleep(began + POLL_EVERY - time.monotonic())

    async def score(self, move):
        body = urlencode(move)
        header = f"Content-Type: application/x-www-form-urlencoded\r\nContent-Length: {len(body)}"
        return await self.ask(f"POST {self.browser.url}moves/", header, body)


class Table:
    def __init__(self, url, errors):
        cards = [games.best_boxes(player=player) for player in range(1, 5)]
        moves = [move for round in zip(*cards, strict=True) for move in round]
        for move in moves:
            move.update(id=secrets.token_hex(6), points=random.choice([0, move["points"]]))
        host, *guests = (Remote(url) for _ in range(4))
        names = [secrets.token_hex(3) for _ in range(4)]  # so that tables share no cached cell
        game = games.data(*moves[:PLAYED], players=names) | {"id": secrets.token_hex(12)}
        host.hand_in(game["id"], game)
        host.look()
        for guest in guests:
            guest.join(host.link())
        self.devices = [Device(browser, errors) for browser in (host, *guests)]
        self.moves, self.confirmed, self.times = moves[PLAYED:], set(), []

    async def play(self, start):
        first = start + random.uniform(0, SCORE_EVERY)
        for turn, move in enumerate(self.moves[: SECONDS // SCORE_EVERY]):
            due = first + turn * SCORE_EVERY
            await asyncio.sleep(due - time.monotonic())
            if await self.devices[turn % 4].score(move):
                self.confirmed.add(move["id"])
            self.times.append(1000 * (time.monotonic() - due))

    def lost(self):
        return len(self.confirmed - {m["id"] for m in self.devices[0].browser.look()["moves"]})


async def evening(tables):
    start = time.monotonic()
    devices = [device for table in tables for device in table.devices]
    polls = (device.poll(start + SECONDS) for device in devices)
    await asyncio.gather(*polls, *(table.play(start) for table in tables))
    for _reader, writer in (link for device in devices for link in device.idle):
        writer.close()


def measure(count, urls):
    errors = []
    tables = [Table(urls[n % len(urls)], errors) for n in range(count)]
    asyncio.run(evening(tables))
    times = [ms for table in tables for ms in table.times]
    print(
        f"{count} tables: a score {statistics.median(times):.0f} ms, "
        f"95% within {statistics.quantiles(times, n=20)[-1]:.0f} ms; "
        f"{len(errors)} errors, {sum(table.lost() for table in tables)} of {len(times)} lost"
    )


if __name__ == "__main__":
    random.seed(1)
    for count in map(int, sys.argv[1:] or [100]):
        with (
            tempfile.TemporaryDirectory() as folder,
            Server(Path(folder, "data")) as one,
            Server(Path(folder, "data")) as two,
        ):
            measure(count, [one.url, two.url])
