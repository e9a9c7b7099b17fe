"""A browser with no cookies, for what is asked of the device's Django when the site is written."""

import json
import re
from dataclasses import dataclass, field
from urllib.parse import urlencode

from django.conf import settings

from . import bridge

ROOT = "/root-of-the-site/"
_HTMX = {"hx-request": "true", "content-type": "application/x-www-form-urlencoded"}


@dataclass
class _Body:
    """As Pyodide hands over a request's."""

    text: str

    def to_bytes(self) -> bytes:
        return self.text.encode()


@dataclass
class Browser:
    language: str = "en"
    pickers: str = ""  # the version of those that it has, which replies then leave out
    cookies: dict[str, str] = field(default_factory=dict)

    def open(self, path: str) -> str:
        return self._ask("GET", path, {}, "")

    def get(self, path: str) -> str:
        return self._ask("GET", path, _HTMX, "")

    def post(self, path: str, **fields: object) -> str:
        return self._ask("POST", path, _HTMX, urlencode(fields))

    def _ask(self, method: str, path: str, headers: dict[str, str], body: str) -> str:
        about_itself = {
            "accept-language": self.language,
            "scoresheet-version": settings.PAGE_VERSION,
            "scoresheet-pickers": self.pickers,
        }
        request = {
            "root": ROOT,
            "method": method,
            "url": f"https://host{ROOT}{path}",
            "headers": headers | about_itself,
            "cookies": self.cookies,
        }
        head, content = bridge.respond(json.dumps(request), _Body(body))
        reply = json.loads(head)
        if reply["status"] >= 300:
            raise RuntimeError(f"{method} {path} gave status {reply['status']}")
        self.cookies = reply["cookies"]
        return content.decode()


def document_in(page: str) -> str:
    [document] = re.findall('<script id="document"[^>]*>(.*?)</script>', page, re.DOTALL)
    return str(document)


def play_a_first_game() -> None:
    """Whatever this imports is in the first download."""
    browser = Browser("en-GB")
    game = f"games/short-{'0' * 17}/"
    browser.get(game)
    browser.post(f"{game}names/waiting/", id="1", seats="1", name_1="Åsa")
    for panel in ("players", "roll", "more", "print", "new"):
        browser.get(f"{game}{panel}/")
    for box in ("ones", "twos", "threes", "fours", "fives", "sixes"):
        browser.post(f"{game}moves/", id=box, player=1, box=box, points=0)
    browser.post("restore/", document=document_in(browser.open("")))
    browser.open("past/")
