"""Several browsers do anything at all at several tables, and a model says what must follow."""

import os
import re
import secrets
from datetime import datetime, timedelta
from types import SimpleNamespace

import pytest
from django.db import transaction
from django.test import Client
from django.urls import reverse
from django.utils import timezone
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

from scoresheet.frame import access, clock
from scoresheet.models import Holding, StoredGame
from tests.book.table_model import NONE, OWN, SCORE, WATCH, Model
from tests.visitor import GAME_TAG, HTMX, parse

RUNS = int(os.environ.get("SCORESHEET_TEST_RUNS", "8"))
NAMES = ("gran", "kid", "aunt", "tv")
LINKS = {SCORE: "score", WATCH: "watch"}
anyone, a_role = st.sampled_from(NAMES), st.sampled_from(list(LINKS))
any_one = st.integers(0, 11)  # picks from a list that is known only when the step is taken


class Clock(datetime):
    ahead = timedelta()

    @classmethod
    def now(cls, tz=None):
        return datetime.now(tz) + cls.ahead


class Window:
    """A page that is left open. It polls as `live.js` does."""

    def __init__(self, client, address):
        self.client = client
        self._show(client.get(address, follow=True))

    def _show(self, reply):
        self.data = dict(re.findall(r'data-([\w-]+)(?:="(.*?)")?', GAME_TAG.search(reply.text)[0]))
        self.game = None if "draft" in self.data else self.data["id"]

    def poll(self):
        data = self.data
        headers = HTMX | {"Scoresheet-Shown": f"{data['fingerprint']} {data['token']}"}
        if "stays" in data:
            headers["Scoresheet-Stays"] = data["id"]
        reply = self.client.get(data["poll"], {"fingerprint": data["fingerprint"]}, headers=headers)
        if reply.get("Scoresheet-Reply") == "moved":
            self._show(self.client.get(reply.text, follow=True))
        elif reply.get("Scoresheet-Reply") == "sheet":
            self._show(reply)
        return self.game if reply.status_code < 400 else None


class Evenings(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.undone = transaction.atomic()
        self.undone.__enter__()
        Clock.ahead = timedelta()
        self.model = Model()
        self.clients = {who: Client(SERVER_NAME="localhost") for who in NAMES}
        self.windows = {}  # by browser, table and route
        self.ones = {}  # of each game

    def teardown(self):
        transaction.set_rollback(True)
        self.undone.__exit__(None, None, None)

    def post(self, who, game, route, need, /, **fields):
        """The reply, if the browser has the role that this needs. If not, it must be refused."""
        role = self.model.role_in(who, game)
        reply = self.clients[who].post(f"/games/{game}/{route}", fields)
        if role < need:
            assert reply.status_code in (403, 404)
            return None
        assert reply.status_code < 400
        return reply

    def playing(self, who):
        return self.model.shown_to(who, self.model.at.get(who))

    def pick(self, who, number):
        """One of the browser's games, more often than not; else any game there ever was."""
        games = list(self.model.tables)[::-1]
        held = [game for game in games if self.model.role_in(who, game)]
        choice = held if held and number < 9 else games
        return choice[number % len(choice)]

    @initialize(guests=st.lists(st.tuples(anyone, a_role), max_size=2))
    def sit_down(self, guests):
        """The aunt starts at Gran's table, and has gone on to one of her own."""
        self.score("gran")
        for who, role in [("kid", SCORE), ("aunt", SCORE), *guests]:
            self.show_link("gran", role)
            self.join(who, 0)
        self.start_a_separate_table("aunt")

    @rule(who=anyone)
    def score(self, who):
        if game := self.playing(who):
            was = self.ones.get(game, "")
            move = {
                "id": secrets.token_hex(6),
                "player": 1,
                "box": "ones",
                "points": 2 if was == 1 else 1,
                "was": was,
            }
            if self.post(who, game, "moves/", SCORE, **move):
                self.ones[game] = move["points"]
                self.model.tables[game].wake()
        elif who not in self.model.at:
            draft = Window(self.clients[who], "/").data
            self.clients[who].post(
                draft["url"] + "moves/", {"id": "first", "player": 1, "box": "twos", "points": 2}
            )
            self.model.open_table(who, draft["id"])

    @rule(who=anyone, role=a_role)
    def show_link(self, who, role):
        game = self.playing(who)
        if game and (reply := self.post(who, game, "share/link/", OWN, role=LINKS[role])):
            address = re.search(r'value="(http.*?)"', reply.text)[1]
            self.model.show_link(self.model.at[who], role, address)
            self.model.links.sort(key=lambda link: link.address != address)

    @rule(who=anyone, number=any_one)
    def join(self, who, number):
        link = self.model.links[number % len(self.model.links)]
        reply = self.clients[who].post("/join/", {"token": link.address})
        if link.revoked or link.table.current is None:
            assert reply.status_code == 410
        else:
            assert Window(self.clients[who], reply.url).game == link.table.current
            self.model.join(who, link)

    @rule(who=anyone)
    def leave(self, who):
        game = self.playing(who)
        if game and who in self.model.at[who].guests:
            more = parse(self.clients[who].get(f"/games/{game}/more/"))
            self.clients[who].post(more.select_one('[action$="leave/"]')["action"])
            self.model.leave(who, self.model.at[who])

    @rule(role=a_role, number=any_one, who=st.none() | anyone)
    def revoke(self, role, number, who):
        who = who or self.model.links[number % len(self.model.links)].table.owner
        if (game := self.playing(who)) and self.post(
            who, game, "share/revoke/", OWN, role=LINKS[role]
        ):
            self.model.revoke(self.model.at[who], role)

    @rule(who=anyone, kind=st.sampled_from(["", "", "yatzy", "yahtzee"]))
    def rematch(self, who, kind):
        if (game := self.playing(who)) and (new := self.start(who, game, game=kind)):
            assert new not in self.model.tables
            self.model.start(who, self.model.tables[game], new)

    @rule(who=anyone, number=any_one)
    def rematch_from_past_games(self, who, number):
        game = self.pick(who, number)
        if new := self.start(who, game):
            assert new not in self.model.tables or new == self.model.tables[game].current
            self.model.start(who, self.model.tables[game], new)

    @rule(who=anyone)
    def start_a_separate_table(self, who):
        if (game := self.playing(who)) and (
            new := self.start(who, game, "new/separate/", game="yahtzee", seat_1="on", seat_2="on")
        ):
            self.model.open_table(who, new)

    def start(self, who, after, route="rematch/", /, **fields):
        reply = self.post(who, after, route, SCORE, token=secrets.token_hex(16), **fields)
        return reply and Window(self.clients[who], reply.url).game

    @rule(who=anyone, number=any_one)
    def go_back(self, who, number):
        game = self.pick(who, number)
        if reply := self.post(who, game, "open/", SCORE):
            assert Window(self.clients[who], reply.url).game == game
            self.model.go_to(who, game)

    @rule(who=anyone, number=any_one)
    def go_to_another_table(self, who, number):
        game = self.pick(who, number)
        table, id = self.model.tables[game], StoredGame.objects.get(id=game).table_id
        reply = self.clients[who].post(reverse("sit", args=[id]))
        assert reply.status_code == (302 if table.role_of(who) else 404)
        if table.role_of(who):
            self.model.sit(who, table)

    @rule(who=anyone, number=any_one)
    def delete(self, who, number):
        game = self.pick(who, number)
        self.clients[who].post(f"/games/{game}/delete/")
        if self.model.role_in(who, game):
            self.model.delete(who, game)

    @rule(who=anyone)
    def reload(self, who):
        shown = Window(self.clients[who], "/").game
        assert shown == (self.playing(who) or shown)

    @rule(hours=st.sampled_from([5, 13]))
    def wait(self, hours):
        Clock.ahead += timedelta(hours=hours)
        self.model.wait(hours)

    @invariant()
    def each_browser_is_at_its_tables_game(self):
        for who, client in self.clients.items():
            shown = access.current_id(SimpleNamespace(session=client.session))
            if who not in self.model.at and shown:  # after leaving a table, at one of its own
                assert self.model.tables[shown].owner == who
                self.model.sit(who, self.model.tables[shown])
            if game := self.playing(who):
                assert shown == game, who

    @invariant()
    def every_live_page_follows_its_table(self):
        for who, table in self.model.at.items():
            for route in ("", "watch/") if who == "gran" else ("",):  # she has a TV as well
                if (game := self.playing(who)) and (who, table, route) not in self.windows:
                    window = Window(self.clients[who], f"/games/{game}/{route}")
                    self.windows[who, table, route] = window
        for (who, table, route), window in list(self.windows.items()):
            game = self.model.shown_to(who, table)
            if game and self.model.role_in(who, game):
                assert window.poll() == game, (who, route)
            else:
                del self.windows[who, table, route]

    @invariant()
    def nobody_has_another_role_than_they_were_given(self):
        held = Holding.objects.filter(deleted=None, game__deleted=None)
        roles = {row[:2]: row[2] for row in held.values_list("browser", "game", "key__role")}
        for who, client in self.clients.items():
            browser = client.session.get("browser")
            for game in self.model.tables:
                assert roles.get((browser, game), NONE) == self.model.role_in(who, game), who


@pytest.mark.django_db
def test_every_live_page_shows_its_tables_game_and_no_role_gains_a_right(monkeypatch):
    monkeypatch.setattr(timezone, "datetime", Clock)
    monkeypatch.setattr(clock, "datetime", Clock)
    limits = settings(
        max_examples=RUNS,
        stateful_step_count=25,
        suppress_health_check=HealthCheck,
        phases=[Phase.generate],  # shrinking a failure would take minutes
    )
    run_state_machine_as_test(Evenings, settings=limits)
