"""Several households do anything at all, and a model says what must follow."""

import json
import os
import random
import re
import secrets
from collections import Counter
from math import inf
from typing import NamedTuple

import pytest
from django.db import transaction

from scoresheet import models
from scoresheet.book import access, invitations, tokens
from scoresheet.hosting import backups, restoring
from tests.book.scripted_browser import Browser, Removed, origin_of
from tests.book.table_model import NONE, OWN, SCORE, WATCH, Game, Model, Table

pytestmark = pytest.mark.slow

RUNS = int(os.environ.get("SCORESHEET_TEST_RUNS", "2"))
STEPS = 60
NAMES = ("gran", "grandad", "aunt", "kid", "tv")
LINKS = {SCORE: "score", WATCH: "watch"}
BOXES = ("ones", "twos", "threes", "fours", "fives", "sixes", "full_house", "large_straight")
HOUR, DAY = 60, 24 * 60
JUMPS = (45, 3 * HOUR, 11 * HOUR + 20, 13 * HOUR, 7 * DAY, 300 * DAY, 800 * DAY)
WEIGHTS = {
    "score": 14,
    "finish": 4,
    "rematch": 6,
    "rematch_of_a_past_game": 2,
    "start_at_another_games_address": 2,
    "start_a_separate_table": 2,
    "go_back": 3,
    "go_to_another_table": 3,
    "close_the_table": 2,
    "delete": 3,
    "undelete": 2,
    "invite": 8,
    "join": 5,
    "leave": 2,
    "revoke": 2,
    "add_a_device": 3,
    "remove_a_device": 1,
    "delete_my_data": 1,
    "lose_something": 3,
    "fall_asleep": 3,
    "look_at_past_games": 3,
    "wait": 4,
    "back_up": 2,
    "restore": 2,
}


class Row(NamedTuple):
    id: str
    game: Game
    moves: list[str]
    is_deleted: bool


class Households:
    """Each step is taken by one browser, in the app and in the model."""

    def __init__(self, seed, wait, backup_file):
        self.random, self.pass_time, self.backup_file = random.Random(seed), wait, backup_file
        self.model, self.backup = Model(), None
        self.browsers = [Browser(name, self.note_hand_in) for name in NAMES]
        self.asleep = set()  # their pages are still there, and do not poll
        self.boxes_used, self.rows = Counter(), []
        self.devices = {}
        for browser in self.browsers:
            self.start_afresh(browser)

    def run(self):
        gran, grandad, aunt, *_others = self.browsers
        self.step("score", gran)
        self.step("add_a_device", gran, grandad)
        self.step("invite", gran, aunt)
        self.step("back_up", gran)
        for name in self.random.choices(list(WEIGHTS), list(WEIGHTS.values()), k=STEPS):
            self.step(name, self.someone_to(name))
        for browser in self.browsers:
            self.step("look_at_past_games", browser)

    def someone_to(self, name):
        """Mostly a browser for which the step is more than a refusal."""

        def is_suited(device):
            table = device.table
            is_a_guest = table and table.book is not device.book
            has_guests = table and self.model.lasting_at(table)
            return {
                "leave": is_a_guest,
                "revoke": has_guests and not is_a_guest,
                "close_the_table": has_guests and not is_a_guest,
                "remove_a_device": len(self.model.devices_of(device.book)) > 1,
                "invite": table and not is_a_guest,
            }.get(name, has_guests)

        suited = [each for each in self.browsers if is_suited(self.devices[each])]
        return self.random.choice(suited * 3 + self.browsers)

    def step(self, name, browser, *more):
        print(f"{browser}: {name}", *more)  # pytest shows these if the run fails
        self.tick(1)
        self.attempt(getattr(self, name), browser, *more)
        self.model.note_what_is_seen()
        for each in self.browsers:
            if each not in self.asleep:
                self.attempt(self.check_the_live_page, each)
        with transaction.atomic():  # a check must not do the app's work, such as ending something
            self.check_the_tables()
            self.check_the_books()
            self.check_who_may_open_what()
            transaction.set_rollback(True)

    def attempt(self, action, browser, *more):
        try:
            action(browser, *more)
        except Removed:
            assert self.devices[browser].removed
            self.start_afresh(browser)

    def tick(self, minutes):
        self.pass_time(minutes=minutes)
        self.model.wait(minutes)

    # The browsers' pages, and the model's names for what they show.

    def start_afresh(self, browser):
        browser.clear_storage()
        browser.client.cookies.clear()
        browser.open()
        self.devices[browser] = self.model.new_device(browser.page.book)
        self.asleep.discard(browser)

    def reload(self, browser, path="/"):
        """Returns the device, and the game on its page unless that is a draft."""
        browser.open(path)
        self.asleep.discard(browser)
        device, page = self.devices[browser], browser.page
        device.secret = device.secret or browser.secret
        assert (device.removed, device.secret) == (False, browser.secret)
        game = self.game_on(page)
        assert self.model.role_in(device, game) if game else page.book == device.book.id
        if path == "/" and device.table:
            assert game is device.table.current
        if game and game.table and game.table.current is game:
            has_others = self.model.lasting_at(game.table) or self.model.devices_of(game.book)[1:]
            assert "shared" in page or not has_others
        return device, game

    def game_on(self, page):
        return None if "draft" in page else self.model.books[page.book].game(page.origin)

    def table_of(self, page):
        book = self.model.books[page.book]
        return self.model.tables.setdefault(page.table, Table(book, page.table))

    def pick_a_game(self, device):
        """One that the device may open, more often than not."""
        theirs = [row for row in self.rows if self.model.role_in(device, row.game)]
        none = Row("none", Game(device.book, "", deleted=True), [], is_deleted=True)
        return self.random.choice(theirs * 6 + self.rows or [none])

    def post(self, browser, row_id, game, route, need, /, **fields):
        """The reply, if the browser has the role that this needs. If not, it must be refused."""
        reply = browser.client.post(f"/games/{row_id}/{route}", fields)
        device = self.devices[browser]
        if self.model.role_in(device, game) < need:
            assert reply.status_code in (403, 404)
        elif reply.status_code == 403:
            assert self.may_be_frozen(game)
        else:
            assert reply.status_code < 400
            return reply
        return None

    def may_be_frozen(self, game):
        """A guest's copy is, while an invitation to score at the original's table lasts."""
        return any(
            each.role == SCORE and game.origin in each.table.book.games
            for each in self.model.invitations
            if not each.ended and each.table.book is not game.book
        )

    def note_turn(self, browser, after=None, is_separate=False):
        """The browser has started the game on its page, or gone back to it."""
        device, table = self.devices[browser], self.table_of(browser.page)
        if after and after.table and after.book is not device.book and not is_separate:
            if not self.model.may_start_at(device, after.table):
                self.model.leave(device, after.table)
            elif after.table.current is after:
                assert table is after.table
        assert self.model.may_start_at(device, table)
        if is_separate:
            assert (table.book, table.current) == (device.book, None)
            assert not self.model.lasting_at(table)
        game = self.game_on(browser.page)
        game.book.take(game.origin, set())
        if table.current is not game:
            self.model.turn(table, game)
        self.model.sit(device, table)

    def note_hand_in(self, browser, copy, merged):
        """It goes to the sender's own book, or through an invitation to score, and nowhere else."""
        print(f"  {browser} hands in {copy.origin} with {len(copy.moves)}: {bool(merged)}")
        device = self.devices[browser]
        if merged is None:
            own = device.book.games.get(copy.origin)
            assert (own and own.deleted) or copy.book != device.book.id
            return
        game = self.game_on(merged)
        is_back = game not in [row.game for row in self.rows]
        if game.book is not device.book:
            assert self.model.role_at(device, self.table_of(merged)) == SCORE
            if is_back:
                game.shown_to |= device.visits & self.model.lasting_at(game.table)
            assert self.model.role_in(device, game) == SCORE
        elif copy.book != device.book.id and copy.table:
            original = self.model.books[copy.book].game(copy.origin)
            is_lost = not original.deleted and original not in [row.game for row in self.rows]
            assert not (is_lost and self.model.may_start_at(device, self.table_of(copy)))
        game.book.may_hold.setdefault(game.origin, set()).update(copy.moves)
        if not ("no-copy" in merged or merged.outcome):
            assert copy.moves <= merged.moves
            game.book.take(game.origin, copy.moves)
        if is_back and merged.table and game.table is not self.table_of(merged):
            game.table, game.shown_to = self.table_of(merged), set()
        if is_back:  # a copy does not tell who has seen it, so some of them may lose it
            invited = models.StoredGame.objects.get(id=merged.id).invited
            game.shown_to &= {
                *[i for i in self.model.invitations if i.table is game.table][:invited]
            }
        self.note_losses_and_returns()

    def note_losses_and_returns(self):
        """A table that loses its game, or gets one back, never goes to one that is private."""
        self.read_rows()
        rows = {row.id: row for row in self.rows}
        for id, current in models.Table.objects.values_list("id", "current"):
            table, row = self.model.tables.get(id), rows.get(current)
            game = row and row.game
            if table and game is not table.current:
                was_empty = table.current is None
                if row and row.moves and not was_empty:
                    assert self.model.lasting_at(table) <= game.shown_to
                if game:
                    game.book.take(game.origin, set())
                self.model.turn(table, game)

    # Playing.

    def score(self, browser, move=None):
        """On the page as it is, which may be long out of date."""
        page, device = browser.page, self.devices[browser]
        if not browser.secret:
            self.reload(browser)
            page = browser.page
        player, box = divmod(self.boxes_used[page.document["id"]], len(BOXES))
        if "finished" in page or "no-copy" in page or player > 1:
            return
        move = move or {"player": player + 1, "box": BOXES[box], "points": 0}
        move["id"] = secrets.token_hex(6)
        could_score = "draft" in page or self.model.role_in(device, self.game_on(page)) >= SCORE
        reply = browser.play(move)
        if reply.status_code != 200:
            is_frozen = reply.status_code == 403 and self.may_be_frozen(self.game_on(browser.page))
            assert not could_score or is_frozen or "finished" in browser.page, browser.page.outcome
            return
        page, device.secret = browser.page, browser.secret
        game = self.game_on(page)
        self.boxes_used[page.document["id"]] += 1
        assert self.model.role_in(device, game) >= SCORE
        is_new = game not in [row.game for row in self.rows]
        if is_new or ("stays" not in page and self.is_back_at_its_table(page)):
            self.note_turn(browser)
        self.model.score(game, {move["id"]}, "finished" in page)

    def is_back_at_its_table(self, page):
        is_current = models.Table.objects.filter(current=page.id).exists()
        return is_current and self.table_of(page).current is not self.game_on(page)

    def finish(self, browser):
        if browser.page.moves:
            self.score(browser, {"end": "true"})

    def rematch(self, browser):
        _device, game = self.reload(browser)
        if game:
            self.start(browser, browser.page.id, game, "rematch/")

    def rematch_of_a_past_game(self, browser):
        row = self.pick_a_game(self.reload(browser)[0])
        self.start(browser, row.id, row.game, "rematch/")

    def start_a_separate_table(self, browser):
        _device, game = self.reload(browser)
        if game:
            self.start(browser, browser.page.id, game, "rematch/", "separate")

    def start(self, browser, row_id, after, route, where="here"):
        fields = {"token": secrets.token_hex(16), "where": where}
        if reply := self.post(browser, row_id, after, route, SCORE, **fields):
            browser.open(reply.url)
            self.note_turn(browser, after, where == "separate")

    def start_at_another_games_address(self, browser):
        self.reload(browser)
        self.reload(browser, "/kniffel/")
        if "draft" in browser.page:
            self.score(browser)
        self.reload(browser)

    def go_back(self, browser):
        row = self.pick_a_game(self.reload(browser)[0])
        if reply := self.post(browser, row.id, row.game, "open/", SCORE):
            browser.open(reply.url)
            assert browser.page.id == row.id
            if row.game.table and row.game.table.current is row.game:
                self.model.sit(self.devices[browser], row.game.table)
            elif "stays" not in browser.page:
                self.note_turn(browser)

    def go_to_another_table(self, browser):
        device, _game = self.reload(browser)
        tables = list(self.model.tables.values())
        theirs = [each for each in tables if self.model.role_at(device, each)]
        table = self.random.choice(theirs * 4 + tables)
        reply = browser.client.post(f"/tables/{table.id}/sit/")
        assert reply.status_code == (302 if table in theirs else 404)
        if table in theirs:
            self.model.sit(device, table)
            assert self.reload(browser, reply.url)[1] is table.current

    def close_the_table(self, browser):
        device, game = self.reload(browser)
        if game and browser.client.post(f"/tables/{game.table.id}/close/").status_code == 302:
            assert game.book is device.book
            self.model.close(game.table)
            self.reload(browser)

    def delete(self, browser):
        row = self.pick_a_game(self.reload(browser)[0])
        is_own = row in self.rows and row.game.book is self.devices[browser].book
        reply = browser.client.post(f"/games/{row.id}/delete/")
        assert is_own or reply.status_code == 404
        if is_own:
            row.game.deleted = True
            self.note_losses_and_returns()
            self.reload(browser)

    def undelete(self, browser):
        device, _game = self.reload(browser)
        for row in [row for row in self.rows if row.is_deleted][-2:]:
            if browser.client.post(f"/games/{row.id}/undelete/").status_code == 302:
                assert row.game.book is device.book
                row.game.deleted, row.game.moves = False, row.game.moves & set(row.moves)
                self.note_losses_and_returns()
                self.reload(browser)

    # Guests.

    def invite(self, browser, guest=None):
        _device, game = self.reload(browser)
        role = SCORE if guest else self.random.choice([SCORE, SCORE, WATCH])
        fields = {"role": LINKS[role], "lasting": self.random.random() < 0.3}
        if game and (
            reply := self.post(browser, browser.page.id, game, "share/link/", OWN, **fields)
        ):
            link = re.search(r'value="(http.*?)"', reply.text)[1]
            invitation = self.model.invite(game.table, role, link, fields["lasting"])
            self.reload(browser)
            self.attempt(self.join, guest or self.random.choice(self.browsers), invitation)

    def join(self, browser, invitation=None):
        device, _game = self.reload(browser)
        invitation = invitation or self.random.choice(self.model.invitations[-4:])
        reply = browser.client.post("/join/", {"token": invitation.link})
        assert reply.status_code == (410 if invitation.ended else 302)
        if not invitation.ended:
            self.model.accept(device, invitation)
        self.reload(browser)

    def leave(self, browser):
        device, _game = self.reload(browser)
        if device.table and device.table.book is not device.book:
            browser.client.post(f"/tables/{device.table.id}/leave/")
            self.model.leave(device, device.table)
            self.reload(browser)

    def revoke(self, browser):
        _device, game = self.reload(browser)
        lasting = [i for i in self.model.invitations if game and i.table is game.table]
        if lasting := [each for each in lasting if not each.ended]:
            invitation = self.random.choice(lasting)
            fields = {"role": LINKS[invitation.role], "lasting": invitation.ends == inf}
            if self.post(browser, browser.page.id, game, "share/revoke/", OWN, **fields):
                self.model.end([invitation])

    # Devices.

    def add_a_device(self, browser, other=None):
        book = self.reload(browser)[0].book
        path, pattern = self.random.choice(
            [("/book/add/", r'value="(http.*?)"'), ("/book/recovery/", r">([\w-]+)</textarea>")]
        )
        page = browser.client.post(path, {"token": secrets.token_hex(16)})
        other = other or self.random.choice(self.browsers)
        self.attempt(self.join_book, other, book, re.search(pattern, page.text)[1])
        self.reload(browser)

    def join_book(self, browser, book, code):
        device, _game = self.reload(browser)
        bring = self.random.random() < 0.8
        fields = {"token": code} | ({"bring": "on"} if bring else {})
        reply = browser.client.post("/join/book/", fields)
        assert reply.url == ("/book/" if device.book is book else "/")
        if device.book is not book:
            self.model.join_book(device, book, bring)
            self.reload(browser)

    def remove_a_device(self, browser):
        device, _game = self.reload(browser)
        others = [each for each in self.model.devices if each.secret and each is not device]
        companions = [each for each in others if each.book is device.book]
        if others:
            other = self.random.choice(companions * 4 + others)
            reply = browser.client.post(f"/book/devices/{tokens.device_id(other.secret)}/remove/")
            assert reply.status_code == (302 if other in companions else 404)
            if other in companions:
                self.model.remove(other)

    def delete_my_data(self, browser):
        device, _game = self.reload(browser)
        assert browser.client.post("/past/erase/").status_code == 200
        self.model.delete_my_data(device)
        self.start_afresh(browser)

    # Losses, and time.

    def lose_something(self, browser):
        """Its cookies, or its storage. Either brings back the other."""
        lost = self.random.choice(["cookies", "cookies", "storage", "both"])
        if lost == "both" or not browser.secret:
            self.start_afresh(browser)
        elif lost == "cookies":
            browser.client.cookies.clear()
        else:
            self.reload(browser)
            browser.clear_storage()
            self.reload(browser)

    def fall_asleep(self, browser):
        self.asleep.add(browser)

    def look_at_past_games(self, browser):
        browser.hand_in_all()
        self.reload(browser)

    def wait(self, browser):
        self.asleep |= set(self.random.sample(self.browsers, self.random.choice([0, 3, 5])))
        self.tick(self.random.choice(JUMPS))

    def back_up(self, browser):
        self.backup_file.unlink(missing_ok=True)
        backups.write(self.backup_file)
        self.backup = self.model.back_up()

    def restore(self, browser):
        restoring.restore(self.backup_file)
        self.model.restore(self.backup)
        self.read_rows()
        for row in self.rows:
            if row.game.deleted and not row.is_deleted:  # it is back, for its book alone
                row.game.deleted, row.game.shown_to = False, set()
        self.note_losses_and_returns()

    # What must hold after each step.

    def check_the_live_page(self, browser):
        device, page = self.devices[browser], browser.page
        table = self.model.tables.get(page.table) if page.table else None
        if "stays" in page or "shared" not in page or browser.poll() == "gone":
            return
        assert not device.removed
        shown = self.game_on(browser.page)
        assert shown is None or self.model.role_in(device, shown)
        if table and self.model.role_at(device, table) and table.current:
            assert shown is table.current, browser
        elif device.table and device.table.current:
            assert shown is device.table.current, browser

    def check_the_tables(self):
        games = {row.id: row.game for row in self.read_rows()}
        for stored in models.Table.objects.all():
            book = self.model.books[stored.book_id]
            table = self.model.tables.setdefault(stored.id, Table(book, stored.id))
            assert (games.get(stored.current_id), stored.closed) == (table.current, table.closed)

    def read_rows(self):
        self.rows = []
        games = models.StoredGame.objects.exclude(text="").order_by("started", "changed")
        for id, book, text, deleted in games.values_list("id", "book", "text", "deleted"):
            document = json.loads(text)
            game = self.model.books[book].game(origin_of(document))
            self.rows.append(Row(id, game, [m["id"] for m in document["moves"]], bool(deleted)))
        return self.rows

    def check_the_books(self):
        """Every confirmed score is in its book once, and no book has what it had no right to."""
        for table in self.model.tables.values():  # an invitation ends when it is next looked at
            if table.current:
                invitations.end_those_over(table.id)
        held = {row.game: row for row in self.read_rows()}
        assert len(held) == len(self.rows)
        for game, row in held.items():
            assert len(set(row.moves)) == len(row.moves)
            assert row.is_deleted == game.deleted
            assert set(row.moves) <= game.book.may_hold[game.origin]
        for book in self.model.books.values():
            for game in book.games.values():
                if game.moves and not game.deleted:
                    assert game.moves <= set(held[game].moves)

    def check_who_may_open_what(self):
        for device in self.model.devices:
            for row in self.rows if device.secret else ():
                opened = access.open_game(tokens.device_id(device.secret), row.id)
                role = opened.role if opened else NONE
                if role == WATCH and opened.is_own and self.may_be_frozen(row.game):
                    role = OWN
                assert role == self.model.role_in(device, row.game), row.game


@pytest.mark.parametrize("seed", range(RUNS))
def test_nobody_sees_more_every_page_follows_and_no_score_is_lost(folder, wait, tmp_path, seed):
    Households(seed, wait, tmp_path / "backup").run()
