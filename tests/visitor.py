"""A browser without JavaScript: it reads parsed pages and sends their forms."""

import copy
import json
import re
import secrets

from bs4 import BeautifulSoup
from django.conf import settings
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.utils.functional import SimpleLazyObject

from tests.remote import document_in

HTMX = {"HX-Request": "true", "Scoresheet-Version": settings.PAGE_VERSION}
GAME_TAG = re.compile(r'<div\s+id="game"[^>]*>')


def parse(response):
    return BeautifulSoup(response.content, "html.parser")


def words(element):
    return " ".join(element.get_text().split())


def fields_of(form):
    fields = {}
    for field in form.select("input[name]"):
        if field["type"] not in ("checkbox", "radio") or field.has_attr("checked"):
            fields[field["name"]] = field.get("value", "on" if field["type"] == "checkbox" else "")
    for choice in form.select("select[name]:has(option)"):
        fields[choice["name"]] = (choice.find("option", selected=True) or choice.option)["value"]
    return fields


def row(page, name):
    header = next(th for th in page.select("th[scope=row]") if next(th.stripped_strings) == name)
    return [words(cell) for cell in header.find_parent("tr").select("td")]


class Visitor:
    def __init__(self):
        self.client = Client(SERVER_NAME="localhost")
        self.look()

    def look(self, path="/"):
        """Returns the sheet's page. Parsing takes longer than serving, so it waits until asked."""
        response = self.client.get(path, follow=True)
        self.page = SimpleLazyObject(lambda: parse(response))
        game = BeautifulSoup(GAME_TAG.search(response.text)[0], "html.parser").div
        self.id, self.url, self.table = game["data-id"], game["data-url"], game["data-table"]
        self.book, self.shown = game["data-book"], game["data-shown"]
        self.fingerprint = game["data-fingerprint"]
        self.secret = re.search(r'data-device="(\w*)"', response.text)[1]
        self.document = document_in(response.content)
        return self.page

    def poll(self):
        """Asks for news as the open page does, and goes where it is sent. Returns the reply."""
        game = self.page.select_one("#game")
        headers = HTMX | {"Scoresheet-Shown": self.shown}
        if game.has_attr("data-stays"):
            headers["Scoresheet-Stays"] = self.id
        reply = self.client.get(game["data-poll"], headers=headers)
        if reply["Scoresheet-Reply"] == "moved":
            self.look(reply.text)
        return reply

    def follow(self):
        """The id of the game that the open page shows after a poll."""
        self.poll()
        return self.id

    def reload(self, path="/"):
        self.look(path)
        return self.id

    def tab(self, path="/"):
        """Another page of the same browser."""
        other = copy.copy(self)
        other.look(path)
        return other

    @property
    def news(self):
        """What the page that it last looked at has to tell."""
        found = self.page.find(id="news")
        return " ".join(json.loads(found.string)) if found else ""

    def get(self, route, **query):
        return self.client.get(self.url + route, query)

    def post(self, route, fields, headers=HTMX):
        if route == "moves/":
            fields = {"id": secrets.token_hex(6)} | fields
        return self.client.post(self.url + route, fields, headers=headers)

    def play(self, **fields):
        return self.post("moves/", fields)

    def play_and_agree(self, **fields):
        """Gives the first answer to each question that the move meets."""
        for _question in range(3):
            reply = self.play(**fields)
            outcome = json.loads(found.string) if (found := parse(reply).find(id="outcome")) else {}
            if not outcome.get("answers"):
                break
            fields |= outcome["answers"][0]["adds"]
        return reply

    def end_game(self):
        return self.play_and_agree(end="true")

    def score(self, box, points, player=1, **fields):
        return self.play(player=player, box=box, points=points, **fields)

    @property
    def copy(self):
        """What a browser keeps of the game that it last looked at."""
        return {"id": self.id, "table": self.table, "document": self.document}

    def hand_in(self, copy, current=True):
        fields = copy | {"document": json.dumps(copy["document"]), "current": json.dumps(current)}
        return self.client.post("/restore/", fields, headers=HTMX)

    def play_many(self, *moves):
        """In one request, as a copy that is ahead."""
        self.look()
        ahead = [move | {"id": secrets.token_hex(6)} for move in moves]
        document = self.document | {"moves": self.document["moves"] + ahead}
        return self.hand_in(self.copy | {"document": document})

    def setup_form(self):
        return fields_of(parse(self.get("players/")).select_one("form.setup"))

    def change_setup(self, **changes):
        fields = self.setup_form() | changes
        return self.post("players/", {k: v for k, v in fields.items() if v is not None})

    def new_game(self, separate=False, **changes):
        form = parse(self.get("new/")).select_one("main form")
        self.post("new/separate/" if separate else "new/", fields_of(form) | changes)
        return self.look()

    def rematch(self, **more):
        reply = self.post("rematch/", {"token": secrets.token_hex(16)} | more, {})
        return self.look(reply.url) if reply.status_code == 302 else parse(reply)

    def press(self, button):
        """Presses a button in More."""
        form = parse(self.get("more/")).select_one(button).find_parent("form")
        return self.look(self.client.post(form["action"]).url)

    @property
    def names(self):
        return [words(head) for head in self.look().select("thead .player")]

    @property
    def totals(self):
        return [int(total.split()[0]) for total in row(self.look(), "Total")]

    def link(self, role, **more):
        page = parse(self.post("share/link/", {"role": role} | more))
        return page.select_one(".link input")["value"]

    def device_link(self):
        return parse(self.client.post("/book/add/")).select_one(".link input")["value"]

    def recovery_code(self):
        page = parse(self.client.post("/book/recovery/", {"token": secrets.token_hex(16)}))
        return page.select_one("[name=code]").string

    def join_book(self, code, bring=True):
        """Returns the sheet's page, or else the reply that refuses."""
        response = self.client.post("/join/", {"token": code})
        if response.status_code == 200:
            fields = fields_of(parse(response).select_one("main form"))
            if not bring:
                del fields["bring"]
            response = self.client.post("/join/book/", fields)
        return self.look() if response.status_code == 302 else response

    def companion(self):
        """Another device of the same book."""
        other = Visitor()
        other.join_book(self.device_link())
        return other

    def join(self, link):
        response = self.client.post("/join/", {"token": link})
        return self.look(response.url) if response.status_code == 302 else response

    def upload(self, *files):
        """Each is a game's data, or a name and its bytes."""
        named = (
            f if isinstance(f, tuple) else ("game.json", json.dumps(f).encode()) for f in files
        )
        uploads = [SimpleUploadedFile(*file) for file in named]
        page = parse(self.client.post("/past/import/", {"files": uploads}, follow=True))
        return words(page.select_one(".error, .question, .cheer:not([hidden]), .problem"))

    @property
    def past(self):
        return parse(self.client.get("/past/")).select("main > .past-evening li")
