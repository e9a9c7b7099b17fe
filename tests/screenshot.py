"""Takes the pictures in docs/pictures: python -m tests.screenshot

Each scene starts in a new browser, and yields whenever its screen is worth showing.
"""

import io
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import expect, sync_playwright

from tests.browser.chromium import PHONE, launch_options
from tests.browser.player import Player, starting
from tests.server import ROOT, Server

SCORES = {
    "Ada": {"Threes": 9, "Sixes": 24, "Full house": 25, "5 of a kind": 50, "Ones": 2},
    "Bo": {"Twos": 6, "Fives": 15, "Large straight": 40, "Chance": 23, "Ones": 0},
    "Cy": {"Fours": 16, "Threes": 12, "3 of a kind": 26, "Small straight": 30},
    "Di": {"Ones": 3, "Sixes": 18, "4 of a kind": 22, "Full house": 25},
}
RESULTS = b"""Date,Ada,Bo,Cy,Di
2025-01-12,212,240,187,203
2025-02-09,268,199,221,174
2025-03-16,231,205,254,218
2025-04-20,305,226,168,241
2025-05-18,194,263,209,230
2025-06-15,247,181,236,199
2025-07-20,222,214,195,276
2025-08-17,284,238,243,207
"""
SCREEN = {"viewport": {"width": 390, "height": 664}, "reduced_motion": "reduce"}
GAP = 24


def play_some_rounds(me):
    me.seat(*SCORES)
    for name, boxes in SCORES.items():
        for box, points in boxes.items():
            me.score(box, points, name)
    expect(me.page.locator(".app > .hurrah")).to_have_count(0)


def follow(me, link):
    me.page.get_by_role("link", name=starting(link)).first.click()
    me.page.wait_for_load_state()


def playing(me):
    play_some_rounds(me)
    yield
    me.box("Fives", "Cy").click()
    yield
    me.choose("Close")
    me.roll(5, 5, 5, 2, 2)
    me.button("Full house 25").wait_for()
    yield
    me.choose("Close")
    me.button("New game").click()
    me.unfold("More choices")
    me.choose("End this game now")
    me.button("Yes, go ahead").click()
    me.page.locator(".confetti i").first.wait_for()
    yield


def editor(me):
    me.page.get_by_role("button", name=starting("More")).click()
    follow(me, "Make your own sheet")
    me.button("Save and play").wait_for()
    yield
    follow(me, "Full house")
    me.page.get_by_label("Points", exact=True).fill("30")
    expect(me.page.locator("#preview")).to_contain_text("It can score 30.")
    yield


def coach(me):
    play_some_rounds(me)
    me.ask_for("Coach")
    me.roll(2, 3, 4, 4, 6)
    me.dialog.get_by_role("button", name="Keep these").first.wait_for(timeout=90_000)
    yield
    me.choose("Close")
    me.button("Coach").click()
    me.dialog.locator(".report").first.wait_for()
    yield


def printing(me):
    play_some_rounds(me)
    me.page.set_viewport_size({"width": 1000, "height": 760})
    me.button("Print").click()
    expect(me.page.locator(".preview .leaf")).to_contain_text("Ada")
    yield


def standings(me):
    home = me.page.url
    me.page.goto(home + "past/")
    file = {"name": "yahtzee.csv", "mimeType": "text/csv", "buffer": RESULTS}
    me.page.locator("#files").set_input_files(file)
    me.page.locator(".import button").click()
    me.page.locator("#import-results").click()
    me.page.wait_for_url(home + "past/")
    me.page.goto(home + "past/statistics/")
    yield
    follow(me, "Ada")
    me.page.get_by_role("heading", name="Ada").wait_for()
    yield


def side_by_side(shots):
    width, height = shots[0].size
    picture = Image.new("RGB", (len(shots) * (width + GAP) - GAP, height), "white")
    for place, shot in enumerate(shots):
        picture.paste(shot, (place * (width + GAP), 0))
    return picture


def take(scene, chromium, url):
    with chromium.new_context(**PHONE | SCREEN) as context:
        me = Player.on_new_tab(context, url)
        shots = [Image.open(io.BytesIO(me.page.screenshot())) for _screen in scene(me)]
    picture = side_by_side(shots).quantize(method=Image.Quantize.MAXCOVERAGE, kmeans=1)
    picture.save(ROOT / "docs/pictures" / f"{scene.__name__}.png", optimize=True)


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder, "data")) as server,
        sync_playwright() as playwright,
        playwright.chromium.launch(**launch_options()) as chromium,
    ):
        for scene in (playing, editor, coach, printing, standings):
            take(scene, chromium, server.url)
