"""Every route, tried by every kind of wrong person."""

import json
import re

import pytest
from django.db import transaction

from scoresheet.book import codes, tokens
from scoresheet.models import Book, Code, Device, Invitation, OwnSheet, StoredGame, Table
from scoresheet.urls import game_patterns
from tests import family_sheet, games
from tests.routes import addresses
from tests.visitor import HTMX, Visitor

GAME_ROUTES = {str(pattern.pattern) for pattern in game_patterns}
OPEN_TO_WATCHERS = {
    *("", "watch/", "more/", "rules/", "text/", "invitation/"),
    *("print/", "print/preview/", "sheet.pdf", "evening.pdf"),
}
CLOSED_TO_SCORERS = {
    "share/",
    "share/arrivals/",
    "share/link/",
    "share/revoke/",
    "delete/",
    "undelete/",
}
OUTSIDERS = ["stranger", "left", "revoked", "timed out", "removed", "another book", "gone to join"]
SHARED, PRIVATE = b"Ottoline", b"Quillon"  # who play in the shared game, and in the one before


@pytest.fixture
def host(visitor):
    """A book with all that there is to hide: a private game, an own sheet and its secrets."""
    visitor.change_setup(name_1=PRIVATE.decode())
    visitor.score("ones", 1)
    visitor.end_game()
    visitor.private = visitor.id
    visitor.upload(family_sheet.sheet_file(name=PRIVATE.decode()))
    form = visitor.setup_form() | {"name_1": SHARED.decode(), "token": "t" * 32}
    visitor.post("players/new/", form)
    visitor.look()
    visitor.score("ones", 3)
    visitor.look()
    assert visitor.id != visitor.private
    visitor.secrets = [visitor.secret, visitor.recovery_code(), visitor.device_link()[-32:]]
    return visitor


def outsider(kind, host, wait):
    person = host.companion() if kind in ("removed", "gone to join") else Visitor()
    if kind in ("left", "revoked", "timed out"):
        person.join(host.link("score"))
    if kind == "left":
        person.press("#leave")
    elif kind == "revoked":
        host.post("share/revoke/", {"role": "score"})
    elif kind == "timed out":
        wait(hours=13)
    elif kind == "removed":
        host.client.post(f"/book/devices/{tokens.device_id(person.secret)}/remove/")
        person.client.defaults["HTTP_SCORESHEET_DEVICE"] = person.secret
    elif kind == "gone to join":
        person.join_book(Visitor().device_link(), bring=False)
    elif kind == "another book":
        person.score("twos", 2)
        person = person.companion()
    host.secrets.append(host.link("watch")[-32:])
    host.score("twos", 2, id="after-they-went")
    return person


def kept_by(host):
    rows = [
        Book.objects.filter(id=host.book),
        Invitation.objects.filter(table__book=host.book),
        *(model.objects.filter(book=host.book) for model in (StoredGame, Device, Code, OwnSheet)),
    ]
    tables = Table.objects.filter(book=host.book).values("id", "number", "closed", "current")
    return [list(each.order_by("pk").values()) for each in rows], list(tables.order_by("id"))


def attempts(person, host, path, may_change=False):
    """The replies to a GET and a POST with whatever a route may want. Each starts afresh."""
    fields = {
        **dict.fromkeys(["id", "token", "deleted", "added", "code"], host.id),
        **dict.fromkeys(["person", "name"], PRIVATE.decode().lower()),
        **games.box("threes", 3),
        "table": host.table,
        "document": json.dumps(games.data(games.box("fours", 4, id="z")) | {"id": host.id}),
        "role": "score",
        "note": "x",
        "into": "x",
        "end_invitations": "on",
    }
    before, cookies, replies = kept_by(host), person.client.cookies, []
    for method in (person.client.get, person.client.post):
        person.client.cookies = type(cookies)(cookies)
        with transaction.atomic():
            reply = method(path, fields)
            assert may_change or kept_by(host) == before, path
            transaction.set_rollback(True)
        assert reply.status_code < 500, path
        assert not [each for each in host.secrets if each.encode() in reply.content], path
        assert PRIVATE not in reply.content, path
        replies += [reply] if reply.status_code != 405 else []
    person.client.cookies = cookies
    return replies


def statuses(person, host, url, route, **more):
    return {reply.status_code for reply in attempts(person, host, url + route, **more)}


def other_routes(host):
    """With the ids of the host's table, device and own sheet."""
    named = {
        f"/tables/{host.id}": f"/tables/{host.table}",
        f"/devices/{host.id}": f"/devices/{tokens.device_id(host.secret)}",
        "/own-sheets/yahtzee": f"/own-sheets/{OwnSheet.objects.get(book=host.book).kind}",
    }
    paths = [path for path in addresses(host.id) if not path.startswith("/games/")]
    return [re.sub("|".join(named), lambda found: named[found[0]], path) for path in paths]


def assert_shut(person, host, url):
    for route in GAME_ROUTES:
        sent_on = {302} if route in ("", "watch/") else set()
        assert statuses(person, host, url, route) <= {404, 410} | sent_on, route


@pytest.mark.slow
@pytest.mark.parametrize("kind", OUTSIDERS)
def test_no_route_gives_an_outsider_anything(host, wait, kind):
    person = outsider(kind, host, wait)
    assert_shut(person, host, host.url)
    has_a_copy = kind in ("left", "revoked", "timed out")
    for path in other_routes(host):
        for reply in attempts(person, host, path):
            assert b"after-they-went" not in reply.content, path
            assert has_a_copy or SHARED not in reply.content, path
            assert kind != "removed" or host.id.encode() not in reply.content, path


@pytest.mark.slow
def test_a_watcher_changes_nothing(host, stranger):
    stranger.join(host.link("watch"))
    host.secrets.append(host.link("score")[-32:])
    for route in GAME_ROUTES:
        expected = {200, 302} if route in OPEN_TO_WATCHERS else {403, 404}
        assert statuses(stranger, host, host.url, route) <= expected, route
    for path in other_routes(host):
        attempts(stranger, host, path)


def test_a_scoring_guest_can_only_play(host, stranger):
    stranger.join(host.link("score"))
    host.secrets.append(host.link("score", lasting="on")[-32:])
    for route in GAME_ROUTES - CLOSED_TO_SCORERS:
        assert 403 not in statuses(stranger, host, host.url, route, may_change=True), route
    for route in CLOSED_TO_SCORERS:
        assert statuses(stranger, host, host.url, route) <= {403, 404}, route
    for path in other_routes(host):
        attempts(stranger, host, path, may_change=path == "/restore/")


@pytest.mark.slow
@pytest.mark.parametrize("role", ["watch", "score"])
def test_no_route_gives_a_guest_the_game_before(host, stranger, role):
    stranger.join(host.link(role))
    assert_shut(stranger, host, f"/games/{host.private}/")


@pytest.mark.parametrize("path", ["/join/", "/join/book/"])
@pytest.mark.parametrize("kind", ["invitation", "device link", "typed", "recovery", "copy link"])
def test_a_secret_that_is_nearly_right_gives_nothing(visitor, stranger, kind, path):
    visitor.score("ones", 3)
    secret = {
        "invitation": lambda: visitor.link("score"),
        "device link": visitor.device_link,
        "typed": lambda: codes.for_a_device(visitor.book).typed,
        "recovery": visitor.recovery_code,
        "copy link": lambda: codes.for_a_copy(visitor.id),
    }[kind]()
    other = "3" if secret[-1] == "2" else "2"
    for wrong in (secret[:-1], secret[:-1] + other, secret + "2", "", "\0é#", "x" * 5000):
        assert stranger.client.post(path, {"token": wrong}).status_code == 404
    assert (stranger.totals, stranger.past) == ([0, 0], [])


def test_a_guests_secrets_add_no_device_and_ids_are_no_secrets(visitor, stranger):
    visitor.score("ones", 3)
    visitor.look()
    ids = [visitor.id, visitor.book, visitor.table, tokens.device_id(visitor.secret)]
    for token in (visitor.link("score"), codes.for_a_copy(visitor.id), *ids):
        assert stranger.client.post("/join/book/", {"token": token}).status_code == 404
    for id in ids:
        named = HTMX | {"Scoresheet-Device": id}
        assert stranger.client.get(visitor.url, headers=named).status_code in (400, 404)


@pytest.mark.parametrize(("sent", "status"), [("0" * 32, 404), ("", 400), ("G" * 32, 400)])
def test_a_wrong_device_secret_gets_no_help_from_the_cookies(visitor, sent, status):
    visitor.score("ones", 3)
    named = HTMX | {"Scoresheet-Device": sent}
    assert visitor.post("moves/", games.box("twos", 2), named).status_code == status
    assert visitor.totals == [3, 0]


def test_a_poll_with_what_a_page_once_showed_is_answered_only_until_that_changes(visitor, stranger):
    stranger.join(visitor.link("watch"))
    visitor.post("share/revoke/", {"role": "watch"})
    id, fingerprint, _stamp = stranger.shown.split()
    for shown in (stranger.shown, f"{id} {fingerprint} -"):
        reply = Visitor().client.get(visitor.url, headers=HTMX | {"Scoresheet-Shown": shown})
        assert reply.status_code == 404


def test_an_empty_seed_cookie_does_not_make_a_guessable_device(visitor, stranger):
    for browser in (visitor, stranger):
        browser.client.cookies["scoresheet_draft"] = ""
        browser.look()
    assert visitor.book != stranger.book
