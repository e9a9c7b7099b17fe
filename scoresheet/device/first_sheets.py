"""The sheets that a first visit shows while Python is downloaded, drawn by the app's own views.

It runs as a program, with the device's settings: python -m scoresheet.device.first_sheets FOLDER
`scripts/first-sheet.js` fills in the %MARKS%.
"""

import gzip
import json
import os
import re
import sys
from functools import cache
from pathlib import Path

from django.conf import settings
from django.template.loader import render_to_string
from django.utils import translation

from rules.players import MAX_NAME, MAX_PLAYERS, Player
from rules.registry import GAMES

from . import bridge
from .rehearsal import ROOT, Browser, document_in

MOST_PLAYERS = 6  # any further columns come with Python
COUNTS = range(1, MOST_PLAYERS + 1)
MARKS = [chr(0xE000 + seat) for seat in range(MOST_PLAYERS)]  # stand for the names


def draw(language: str, key: str) -> str:
    """A game's blank sheet. It carries the sheet and the names panel for each number of players."""
    page = Browser(language).open(f"{key}/")
    document = json.loads(document_in(page))
    [pickers] = re.findall('<div id="pickers" data-version="(.*?)"', page)
    sheets = [_sheet(Browser(language, pickers), document, count) for count in COUNTS]
    with translation.override(language):
        defaults = [Player(seat).called for seat in range(1, MAX_PLAYERS + 1)]
        ready_made = {
            "panels": _panels(language),
            "sheets": sheets,
            "marks": MARKS,
            "defaults": defaults,
            "unnamed": defaults[: len(document["players"])],
            "longestName": MAX_NAME,
        }
        script = render_to_string("device/first_visit.html", {"ready_made": ready_made})
    page = page.replace("</head>", f"{script}</head>", 1)
    marks = {
        ROOT: "%ROOT%",
        os.environ["SCORESHEET_BUILD"]: "%BUILD%",
        document["id"]: "%GAME%",
        document["started"]: "%NOW%",
    }
    for text, mark in marks.items():
        page = page.replace(text, mark)
    return page


@cache
def _panels(language: str) -> list[str]:
    """They are the same for every game."""
    browser = Browser(language)
    game_id = json.loads(document_in(browser.open("")))["id"]
    address = f"games/{game_id}/names/rearrange/"
    seatings = (",".join(map(str, COUNTS[:count])) for count in COUNTS)
    panels = (browser.post(address, id="0", seats=seats) for seats in seatings)
    return [panel.replace(game_id, "%GAME%") for panel in panels]


def _sheet(browser: Browser, document: dict[str, object], count: int) -> str:
    players = [{"id": seat, "name": name} for seat, name in enumerate(MARKS[:count], 1)]
    seated = json.dumps(document | {"players": players})
    sheet = browser.post("restore/", document=seated)
    [game_id] = re.findall('<div id="game"[^>]*data-id="(.*?)"', sheet)
    return sheet.replace(game_id, "%GAME%")


def main(folder: Path) -> None:
    settings.DATABASES["default"]["NAME"] = ":memory:"
    settings.GAMES_PER_HOUR = settings.IMPORTS_PER_HOUR = 10**6
    bridge.start()
    bridge.migrate()
    for language, _name in settings.LANGUAGES:
        for key in GAMES:
            page = gzip.compress(draw(language, key).encode(), 6, mtime=0)
            (folder / f"{language}-{key}.pack").write_bytes(page)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
