"""A browser that sends what the pages of its server would: a released one's, or today's."""

import copy
import json
import re
import secrets
from typing import NamedTuple
from urllib.parse import urlsplit

from bs4 import BeautifulSoup

from rules.games import yahtzee
from tests.remote import Remote, document_in, page_headers
from tests.visitor import fields_of, words

BOXES = [box.key for box in yahtzee.BOXES if box.key != "chance"]
# A page that looks but changes nothing, for each role that is the least to open it.
PAGE_FOR = {"watch": "more/", "score": "players/", "own": "share/"}


class Copy(NamedTuple):
    """A game in the localStorage of a released page."""

    id: str
    token: str
    document: dict


class Browser(Remote):
    def __init__(self, url, *, is_released=False):
        super().__init__(url, look=False)
        self.is_released = is_released
        self.request("/restore/" if is_released else "/")  # for the CSRF cookie

    def upgraded(self, url):
        """Another browser with the same cookies, at today's server."""
        later = copy.copy(self)
        later.address, later.is_released = urlsplit(url).netloc, False
        later.cookies, later.headers = dict(self.cookies), {}
        return later

    def look(self, path="/"):
        """The id of the game that the address leads to."""
        for _redirect in range(3):
            reply = self.request(path)
            path = reply.headers.get("Location")
            if not path:
                break
        assert reply.status == 200
        page = BeautifulSoup(reply.body, "html.parser")
        game, news = page.find(id="game"), page.find(id="news")
        self.id, self.headers = game["data-id"], page_headers(reply.body)
        self.news = json.loads(news.string) if news else []
        self.copy = Copy(self.id, game.get("data-token"), document_in(reply.body))
        return self.id

    def page(self, path):
        reply = self.request(path)
        assert reply.status == 200
        return BeautifulSoup(reply.body, "html.parser")

    def send(self, path, **fields):
        reply = self.request(path, fields)
        assert reply.status < 400, words(BeautifulSoup(reply.body, "html.parser"))
        return reply

    def post(self, route, id=None, /, **fields):
        return self.send(f"/games/{id or self.id}/{route}", **fields)

    def seat(self, first, second):
        form = self.page(f"/games/{self.look()}/players/").select_one("form.setup")
        self.post("players/", **fields_of(form) | {"name_1": first, "name_2": second})
        return self.look()

    def score(self, box, points, player=1):
        self.post("moves/", id=secrets.token_hex(6), player=player, box=box, points=points)

    def play_out(self, *totals):
        """A whole game of Yahtzee, in which each player scores only their Chance."""
        for box in BOXES:
            for player in (1, 2):
                self.score(box, 0, player)
        for player, total in enumerate(totals, 1):
            self.score("chance", total, player)
        return self.look()

    def start(self, game=""):
        route = "new/" if self.is_released else "another/" if game else "rematch/"
        reply = self.post(route, token=secrets.token_hex(16), game=game)
        return self.look(reply.headers["Location"])

    def resume(self, game):
        return self.look(self.post("open/", game).headers["Location"])

    def take_in(self, data):
        """Imports a file. Returns the id of the game that it adds, if any."""
        before = self.held()
        assert self.upload(json.dumps(data).encode()).status in (200, 302)
        return next((id for id in self.held() if id not in before), None)

    def link(self, role="score"):
        reply = self.post("share/" if self.is_released else "share/link/", show=role, role=role)
        return re.search(r'value="(http.*?)"', reply.body.decode())[1]

    def revoke(self, role):
        self.post("share/" if self.is_released else "share/revoke/", revoke=role, role=role)

    def join(self, link):
        """The game that the link opens, or else the status."""
        reply = self.request("/join/", {"token": link})
        return self.look(reply.headers["Location"]) if reply.status == 302 else reply.status

    def join_book(self, link):
        self.send("/join/book/", token=link)
        return self.look()

    def hand_in(self, kept, *, is_current=False):
        """The id under which the server has the copy now, or else the status."""
        fields = {"document": json.dumps(kept.document)}
        if self.is_released:
            fields |= {"token": kept.token}
        else:  # a released copy names no table
            fields |= {"id": kept.id, "table": "", "current": json.dumps(is_current)}
        reply = self.request("/restore/", fields, {"HX-Request": "true"})
        found = re.search(rb'data-id="(\w+)"', reply.body)
        return found[1].decode() if reply.status == 200 else reply.status

    def role_in(self, game):
        role = None
        for higher, page in PAGE_FOR.items():
            if self.request(f"/games/{game}/{page}").status != 200:
                break
            role = higher
        return role

    def held(self):
        listed = "/restore/copies/" if self.is_released else "/restore/fingerprints/"
        return [id for id, _mark in json.loads(self.request(listed).body)["held"]]

    def copies(self):
        query = "&".join(f"id={id}" for id in self.held())
        found = json.loads(self.request(f"/restore/copies/?{query}").body).get("copies", [])
        if self.is_released:
            return [Copy(id, token, json.loads(text)) for id, token, text in found]
        return [Copy(each["id"], "", json.loads(each["text"])) for each in found]

    def files(self):
        """Its games by the ids in their files. An upgrade may add a file's `table`."""
        documents = sorted((kept.document for kept in self.copies()), key=lambda d: len(d["moves"]))
        return {document["id"]: document | {"table": None} for document in documents}

    def past(self):
        """The names and totals of each game in Past games."""
        lines = "main > .past-games .scores, main > .past-evening summary .scores"  # then, and now
        return [words(game).replace(",", "") for game in self.page("/past/").select(lines)]

    def deleted(self):
        """The names and totals of each game that can be brought back, and how."""
        games = self.page("/past/").select(".deleted li")
        return {words(game.select_one(".scores")): game.form["action"] for game in games}

    def own_sheets(self):
        return [words(name) for name in self.page("/own-sheets/").select(".past-games h2")]

    def so_far(self, game):
        """Each person's name, wins and points."""
        rows = self.page(f"/games/{game}/").select(".so-far tbody tr")
        return [" ".join(map(words, row.select("th, td")[:3])) for row in rows]

    def standings(self):
        """Each person's games played, wins and points."""
        table = self.page("/past/statistics/?game=yahtzee").select_one("main table")
        heads = [words(head) for head in table.select("thead th")]
        found = {}
        for row in table.select("tbody tr"):
            cells = dict(zip(heads, map(words, row.select("th, td")), strict=True))
            name = words(row.select_one("th bdi"))
            found[name] = tuple(
                int(cells[head].replace(",", "")) for head in ("Played", "Wins", "Points")
            )
        return found
