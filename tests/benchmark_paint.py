"""Measures tap to paint in Chromium, beside the released build: python -m tests.benchmark_paint"""

import random
import statistics
import tempfile
from contextlib import ExitStack
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests import release
from tests.browser.chromium import PHONE, launch_options
from tests.browser.player import GAME, Player
from tests.server import Server

SMALL_PHONE = PHONE | {"viewport": {"width": 390, "height": 664}}
PLAYERS = "ABCD"

# Opens a box's picker, starts `window.timing` for the next tap, and says where the value is.
# An urgent task posted from a frame's callback runs as soon as that frame has been painted.
PREPARE = """async ([title, points]) => {
    const cell = document.querySelector(`[data-title="${title}"]`);
    const painted = () => new Promise((done) => requestAnimationFrame(() => {
        scheduler.postTask(() => done(performance.now()), { priority: "user-blocking" });
    }));
    const paintedWith = (mark) => new Promise((done) => {
        const observer = new MutationObserver(() => {
            if (cell.dataset[mark] !== `${points}`) return;
            observer.disconnect();
            done(painted());
        });
        observer.observe(cell, { attributes: true });
    });
    cell.scrollIntoView({ block: "center" });
    cell.click();
    await painted();
    const tapped = new Promise((done) => {
        addEventListener("click", () => done(performance.now()), { capture: true, once: true });
    });
    const late = new Promise((_, fail) => setTimeout(fail, 20000, new Error("Never shown.")));
    const moments = Promise.all([tapped, paintedWith("waiting"), paintedWith("was")]);
    window.timing = Promise.race([moments, late])
        .then(([start, ...ends]) => ends.map((end) => end - start));
    const button = document.querySelector(`#picker [name=points][value="${points}"]`);
    const { x, y, width, height } = button.getBoundingClientRect();
    return [x + width / 2, y + height / 2];
}"""
NETWORK = {"offline": False, "downloadThroughput": -1, "uploadThroughput": -1}
# For each: how many times the CPU is slowed, the network's delay in ms, and the number of taps.
CONDITIONS = {
    "CPU slowed 4 times": (4, 0, 32),
    "Plain": (1, 0, 16),
    "150 ms of delay": (1, 150, 8),
}


class Phone:
    """A four-player sheet, whose taps are timed."""

    def __init__(self, context, url, delay):
        me = Player.on_new_tab(context, url)
        me.seat(*PLAYERS)
        self.page = me.page
        self.devtools = context.new_cdp_session(self.page)
        if delay:
            self.devtools.send("Network.enable")
            self.devtools.send("Network.emulateNetworkConditions", NETWORK | {"latency": delay})

    def tap(self, title, points, slowed):
        """Milliseconds from the click event to the painted value, and to the painted totals."""
        place = self.page.evaluate(PREPARE, [title, points])
        # Slowing keeps a core busy, so only the page being tapped is slowed.
        self.devtools.send("Emulation.setCPUThrottlingRate", {"rate": slowed})
        self.page.wait_for_timeout(200 + 17 * random.random())  # at any point between two frames
        self.page.touchscreen.tap(*place)
        times = self.page.evaluate("window.timing")
        self.devtools.send("Emulation.setCPUThrottlingRate", {"rate": 1})
        return times


def released_server(folder):
    source = release.check_out(Path(folder, "released"), release.VERSION_2)
    return release.server(source, Path(folder, "released-data"))


def compare(chromium, servers, slowed, delay, count):
    """For each server, the median times of the value and of the totals. They take turns."""
    taps = [(f"{box}, {who}", points) for box, points in GAME.items() for who in PLAYERS]
    with ExitStack() as stack:
        contexts = [stack.enter_context(chromium.new_context(**SMALL_PHONE)) for _ in servers]
        phones = [Phone(c, server.url, delay) for c, server in zip(contexts, servers, strict=True)]
        times = {phone: [] for phone in phones}
        for title, points in taps[:count]:
            for phone in phones:
                times[phone].append(phone.tap(title, points, slowed))
    return [map(statistics.median, zip(*own, strict=True)) for own in times.values()]


def main():
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder, "data")) as server,
        released_server(folder) as released,
        sync_playwright() as playwright,
        playwright.chromium.launch(**launch_options(whole=True)) as chromium,
    ):
        for name, condition in CONDITIONS.items():
            ours, theirs = compare(chromium, [server, released], *condition)
            for what, now, then in zip(("value", "totals"), ours, theirs, strict=True):
                times = f"{now:.0f} ms, released {then:.0f} ms"
                print(f"{name}, the {what}: {times}, ratio {now / then:.2f}", flush=True)


if __name__ == "__main__":
    main()
