"""Measures the site that runs in the browser: python -m tests.benchmark_site [ENGINE ...]"""

import argparse
import os
import statistics
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import django
from playwright.sync_api import Error, sync_playwright
from selenium.common import WebDriverException

from tests.benchmark_host import SlowHost
from tests.browser import engines
from tests.browser.chromium import PHONE, launch_options
from tests.browser.player import GAME

ENGINES = ("chromium", *engines.ENGINES)
FIRST_VISITS = 3
PAGE_CHANGES = 4
PATIENCE_SECONDS = 120

# Resolves with the milliseconds from the tap until the score is stored and shown.
TAP = """async ([title, points]) => {
    const cell = document.querySelector(`[data-title="${title}"]`);
    cell.click();
    const tapped = performance.now();
    document.querySelector(`#picker [name=points][value="${points}"]`).click();
    await new Promise((saved) => {
        const check = () => cell.dataset.was === `${points}` && saved();
        new MutationObserver(check).observe(cell, { attributes: true });
    });
    return performance.now() - tapped;
}"""
IS_SHOWN = "(part) => document.readyState === 'complete' && !!document.querySelector(part)"
IS_WHOLE = "(url) => caches.match(`${url}in-use`).then(Boolean)"
LEAVE = "(url) => { setTimeout(() => location.assign(url)) }"


class Tab:
    """What the benchmark needs of a page, whichever driver has it."""

    def __init__(self, visit, run):
        self.visit, self.run = visit, run

    def wait_for(self, part):
        self.wait_until(IS_SHOWN, part)

    def wait_until(self, condition, value):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while time.monotonic() < deadline:
            with suppress(Error, WebDriverException):  # between two pages
                if self.run(condition, value):
                    return
            time.sleep(0.03)
        raise TimeoutError(f"The page never got as far as {value}.")

    def follow(self, url, part):
        self.run(LEAVE, url)
        self.wait_for(part)

    def score(self, box, player):
        self.wait_for("#game")
        return self.run(TAP, [f"{box}, Player {player}", GAME[box]]) / 1000


@contextmanager
def new_browser(engine, profile):
    if engine == "chromium":
        with sync_playwright() as playwright:
            launch = playwright.chromium.launch_persistent_context
            with launch(profile, **launch_options(whole=True), **PHONE) as context:
                time.sleep(1.5)  # for the browser itself to finish starting
                yield Tab(context.pages[0].goto, context.pages[0].evaluate)
    else:
        with engines.start(engine, profile if engine == "firefox" else None) as driver:
            driver.set_script_timeout(PATIENCE_SECONDS)
            time.sleep(3)
            execute = driver.execute_script
            yield Tab(
                driver.get, lambda code, value: execute(f"return ({code})(arguments[0])", value)
            )


def processor_seconds():
    """The time used so far by the running processes that this one started. Linux only."""
    parents, ticks = {}, {}
    for file in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):  # it has ended
            fields = file.read_text().rpartition(")")[2].split()
            parents[int(file.parent.name)] = int(fields[1])
            ticks[int(file.parent.name)] = sum(map(int, fields[11:15]))
    family = [os.getpid()]
    for member in family:
        family.extend(child for child, parent in parents.items() if parent == member)
    return sum(ticks[member] for member in family[1:]) / os.sysconf("SC_CLK_TCK")


@contextmanager
def timed(results, name):
    processor, clock = processor_seconds(), time.perf_counter()
    yield
    seconds = time.perf_counter() - clock
    results.setdefault(name, []).append((seconds, processor_seconds() - processor))


def first_visit(tab, url, results):
    with timed(results, "First visit, to the first totals"):
        with timed(results, "First visit, to a sheet that takes scores"):
            tab.visit(url)
            tab.wait_for("[data-starting] #game")
        tab.score("Ones", 1)


def play_on(tab, url, results):
    boxes = [box for box, points in GAME.items() if points]
    for box in boxes[:PAGE_CHANGES]:
        time.sleep(1)
        with timed(results, "Change of page, to Past games"):
            tab.follow(f"{url}past/", ".past-evening")
        time.sleep(1)
        with timed(results, "Change of page, to the sheet, and a score stored"):
            tab.follow(url, "#game")
            tab.score(box, 2)
    taps = []
    for box in boxes[PAGE_CHANGES:]:
        time.sleep(0.2)
        taps.append(tab.score(box, 2))
    return statistics.median(taps)


def measure(engine, host, folder, pause):
    results, url = {}, host.url
    for visit in range(FIRST_VISITS):
        profile = folder / f"{engine}-{visit}"
        with new_browser(engine, profile) as tab:
            before = host.line.sent
            with timed(results, "First visit, to all of it offline"):
                first_visit(tab, url, results)
                tab.wait_until(IS_WHOLE, url)
            sent = host.line.sent - before
            if visit == FIRST_VISITS - 1:
                tap = play_on(tab, url, results)
                time.sleep(pause)
                with timed(results, f"A score after a pause of {pause} s"):
                    tab.score("Threes", 1)
    if engine != "webkit":  # whose driver keeps no profile
        with (
            new_browser(engine, profile) as tab,
            timed(results, "Restarted browser, to a score stored"),
        ):
            tab.visit(url)
            tab.score("Twos", 1)
    for name, times in results.items():
        clock, processor = map(statistics.median, zip(*times, strict=True))
        print(f"{engine}: {name}: {clock:.2f} s ({processor:.2f} s of processor time)")
    print(f"{engine}: The whole download: {sent / 1e6:.1f} MB")
    print(f"{engine}: A later score, from the tap to stored and shown: {tap * 1000:.0f} ms")


def write_site(folder):
    """Without the coach's tables, which no visit here needs."""
    os.environ["SCORESHEET_DATA"] = str(folder.parent / "data")
    os.environ["DJANGO_SETTINGS_MODULE"] = "scoresheet.settings"
    django.setup()
    from scoresheet.device import site

    site.publish(folder, site.collect())


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engine", nargs="*", help=f"of {', '.join(ENGINES)}; by default all")
    parser.add_argument("--site", type=Path, help="a site that is already written")
    parser.add_argument("--pause", type=int, default=1, help="seconds before one of the scores")
    arguments = parser.parse_args()
    if unknown := set(arguments.engine) - set(ENGINES):
        parser.error(f"no such engine: {', '.join(sorted(unknown))}")
    with tempfile.TemporaryDirectory() as scratch, SlowHost(Path(scratch)) as host:
        if arguments.site:
            host.folder.symlink_to(arguments.site.resolve())
        else:
            write_site(host.folder)
        host.warm_up()
        for engine in arguments.engine or ENGINES:
            measure(engine, host, Path(scratch), arguments.pause)


if __name__ == "__main__":
    main()
