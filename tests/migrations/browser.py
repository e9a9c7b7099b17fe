"""A browser that sends what the pages of its server would: a released one's, or today's."""

import json
import re
import secrets

from bs4 import BeautifulSoup

from rules.games import yahtzee
from tests.remote import Remote, document_in, page_headers
from tests.visitor import fields_of, words

BOXES = [box.key for box in yahtzee.BOXES if box.key != "chance"]
# A page that looks but changes nothing, for each role that is the least to open it.
PAGE_FOR = {"watch": "more/", "score": "game.json", "own": "share/"}


class Browser(Remote):
    @property
    def id(self):
        return self.url.split("/")[2]

    @property
    def is_released(self):
        return "Scoresheet-Version" not in self.headers

    def look(self, path="/"):
        """Follows redirects, and keeps a copy of the game, as the page's script does."""
        for _redirect in range(3):
            reply = self.request(path)
            path = reply.headers.get("Location")
            if not path:
                break
        assert reply.status == 200
        text = reply.body.decode()
        self.url, self.token = (re.search(rf'data-{n}="(.*?)"', text)[1] for n in ("url", "token"))
        self.headers = page_headers(reply.body)
        self.copy = self.token, document_in(reply.body)
        return self.id

    def page(self, path):
        return BeautifulSoup(self.request(path).body, "html.parser")

    def post(self, route, id=None, /, **fields):
        reply = self.request(f"/games/{id or self.id}/{route}", fields)
        assert reply.status < 400, words(BeautifulSoup(reply.body, "html.parser"))
        return reply

    def seat(self, first, second):
        form = self.page(self.url + "players/").select_one("form.setup")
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

    def link(self, role="score"):
        reply = self.post("share/" if self.is_released else "share/link/", show=role, role=role)
        return re.search(r'value="(http.*?)"', reply.body.decode())[1]

    def revoke(self, role):
        self.post("share/" if self.is_released else "share/revoke/", revoke=role, role=role)

    def join(self, link):
        """The game that the link opens, or else the status."""
        reply = self.request("/join/", {"token": link})
        return self.look(reply.headers["Location"]) if reply.status == 302 else reply.status

    def poll(self, game, route=""):
        """The game that a page goes on to, if it was left open on this one."""
        reply = self.request(f"/games/{game}/{route}", headers={"HX-Request": "true"})
        if reply.headers.get("Scoresheet-Reply") == "moved":
            return self.look(reply.body.decode())
        return game if reply.status < 400 else reply.status

    def role_in(self, game):
        role = None
        for higher, page in PAGE_FOR.items():
            if self.request(f"/games/{game}/{page}").status != 200:
                break
            role = higher
        return role

    def copies(self):
        """Each game's token and document, by id. An upgrade may add the document's `table`."""
        listed = "/restore/copies/" if self.is_released else "/restore/fingerprints/"
        held = json.loads(self.request(listed).body)["held"]
        query = "&".join(f"id={id}" for id, _mark in held)
        found = json.loads(self.request(f"/restore/copies/?{query}").body).get("copies", [])
        return {
            id: (token, json.loads(text) | {"table": None}) for id, token, text, *_mark in found
        }

    def past(self):
        """The names and totals of each game in Past games."""
        return [words(game) for game in self.page("/past/").select("main > .past-games .scores")]

    def so_far(self):
        return [words(row) for row in self.page("/").select(".so-far tbody tr")]

    def standings(self):
        """Each person's games played, wins and points."""
        table = self.page("/past/statistics/?game=yahtzee").select_one("main table")
        heads = [words(head) for head in table.select("thead th")]
        found = {}
        for row in table.select("tbody tr"):
            cells = dict(zip(heads, map(words, row.select("th, td")), strict=True))
            name = words(row.select_one("th bdi"))
            found[name] = tuple(int(cells[head]) for head in ("Played", "Wins", "Points"))
        return found
