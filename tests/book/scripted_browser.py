"""A browser that does what the page's scripts do: it polls, keeps copies, and heals."""

import json
import re

from django.test import Client

from tests.remote import document_in
from tests.visitor import GAME_TAG, HTMX


class Removed(Exception):
    pass


class Sheet:
    """What a reply shows of a game."""

    def __init__(self, reply):
        self.data = dict(re.findall(r'data-([\w-]+)(?:="(.*?)")?', GAME_TAG.search(reply.text)[0]))
        self.id, self.book, self.table = (self.data[name] for name in ("id", "book", "table"))
        self.document = document_in(reply.content)
        self.origin = origin_of(self.document)
        self.moves = {move["id"] for move in self.document["moves"]}
        outcome = re.search(r'<script id="outcome"[^>]*>([^<]*)', reply.text)
        self.outcome = outcome and json.loads(outcome[1])

    def __contains__(self, flag):
        return flag in self.data


def origin_of(document):
    return f"{document['id'][:6]} {document['started']}"


class Browser:
    """`on_hand_in` hears of each copy that is handed in, and the sheet that came back, if any."""

    def __init__(self, name, on_hand_in):
        self.name, self.on_hand_in = name, on_hand_in
        self.client = Client(SERVER_NAME="localhost")
        self.page = None
        self.clear_storage()

    def __repr__(self):
        return self.name

    def clear_storage(self):
        self.secret, self.copies = "", {}

    def send(self, path, fields=None, **headers):
        """A script's request."""
        headers = HTMX | headers | ({"Scoresheet-Device": self.secret} if self.secret else {})
        method = self.client.get if fields is None else self.client.post
        reply = method(path, fields, headers=headers)
        if reply.get("Scoresheet-Reply") == "removed":
            raise Removed
        return reply

    def open(self, path="/"):
        reply = self.client.get(path, follow=True)
        if reply.get("Scoresheet-Reply") == "removed":
            raise Removed
        drawn_for = re.search(r'data-device="(\w*)"', reply.text)
        if self.secret and self.secret != (drawn_for and drawn_for[1]):
            assert self.send("/restore/device/", {}).json()["known"]
            reply = self.client.get(path, follow=True)
        self.secret = self.secret or drawn_for[1]
        self.page = self._keep(Sheet(reply))

    def poll(self):
        reply = self.exchange("poll", **{"Scoresheet-Shown": self.page.data["shown"]})
        if reply["Scoresheet-Reply"] == "moved":
            self.open(reply.text)
        elif reply["Scoresheet-Reply"] == "restore":
            self.open()
        return reply["Scoresheet-Reply"]

    def exchange(self, address, route="", fields=None, **headers):
        """A request about the page's game, which is repeated if the server has lost something."""
        for _try in range(2):
            page = self.page
            moves = [] if "no-copy" in page else page.document["moves"]
            headers["Scoresheet-Seen"] = moves[-1]["id"] if moves else ""
            headers["Scoresheet-Stays"] = page.id if "stays" in page else ""
            reply = self.send(page.data[address] + route, fields, **headers)
            if reply["Scoresheet-Reply"] != "restore" or "no-copy" in page:
                break
            self.page = self.hand_in(page, is_current=True) or page
        if reply["Scoresheet-Reply"] == "sheet":
            self.page = self._keep(Sheet(reply))
        return reply

    def play(self, move):
        """Says yes to any question."""
        reply = self.exchange("url", "moves/", move)
        if reply.status_code == 409 and (answers := self.page.outcome["answers"]):
            return self.play(move | answers[0]["adds"])
        return reply

    def hand_in(self, copy, is_current):
        fields = {"id": copy.id, "table": copy.table, "document": json.dumps(copy.document)}
        reply = self.send("/restore/", fields | {"current": json.dumps(is_current)})
        assert reply["Scoresheet-Reply"] in ("sheet", "gone"), reply.text
        self.copies.pop(copy.id, None)
        merged = self._keep(Sheet(reply)) if reply["Scoresheet-Reply"] == "sheet" else None
        self.on_hand_in(self, copy, merged)
        return merged

    def hand_in_all(self):
        held = dict(self.send("/restore/fingerprints/").json()["held"])
        for copy in reversed(list(self.copies.values())):
            if held.get(copy.id) != copy.data["fingerprint"]:
                self.hand_in(copy, is_current=copy.id == self.page.id)

    def _keep(self, sheet):
        self.secret = self.secret or sheet.data.get("device", "")
        old = self.copies.get(sheet.id)
        if not ("draft" in sheet or "no-copy" in sheet or (old and old.moves - sheet.moves)):
            self.copies[sheet.id] = sheet
        return sheet
