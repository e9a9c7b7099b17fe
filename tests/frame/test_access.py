"""Every route, against a stranger, a watcher and a guest who may score."""

import pytest

from scoresheet.models import Key, StoredGame
from scoresheet.urls import game_patterns, urlpatterns
from tests.visitor import Visitor

GAME_ROUTES = [str(pattern.pattern) for pattern in game_patterns]
OTHER_ROUTES = [
    f"/{p.pattern}".replace("<slug:key>", "yahtzee").replace("<slug:table_id>", "none")
    for p in urlpatterns
    if "game_id" not in str(p.pattern)
]
# Deleting, for a guest, only takes the game off their own list.
OPEN_TO_WATCHERS = {
    "",
    "watch/",
    "more/",
    "rules/",
    "print/",
    "print/preview/",
    "sheet.pdf",
    "evening.pdf",
    "text/",
    "delete/",
    "undelete/",
}
MISCHIEF = {
    "player": 1,
    "box": "twos",
    "points": 2,
    "note": "x",
    "token": "t" * 24,
    "role": "score",
    "id": "ab",
    "seats": "1",
    "joker": "off",
}


def stored(host):
    game = StoredGame.objects.filter(id=host.id)
    return list(game.values()), list(Key.objects.filter(game=host.id).values())


@pytest.fixture
def host(visitor):
    visitor.change_setup(name_1="Ottoline")
    visitor.score("ones", 3)
    visitor.links = {role: visitor.link(role) for role in ("score", "watch")}
    visitor.look()
    return visitor


def try_route(guest, host, route):
    before = stored(host)
    replies = [guest.client.get(host.url + route), guest.client.post(host.url + route, MISCHIEF)]
    assert stored(host) == before
    assert not any(host.token.encode() in reply.content for reply in replies)
    return {reply.status_code for reply in replies} - {405}


@pytest.mark.parametrize("route", GAME_ROUTES)
def test_knowing_a_games_id_gives_a_stranger_nothing(host, stranger, route):
    stranger.score("ones", 1)
    assert try_route(stranger, host, route) == {404}


@pytest.mark.parametrize("route", GAME_ROUTES)
def test_a_watcher_changes_nothing(host, stranger, route):
    stranger.join(host.links["watch"])
    statuses = try_route(stranger, host, route)
    assert statuses <= {200, 302} if route in OPEN_TO_WATCHERS else statuses == {403}


@pytest.mark.parametrize("route", ["share/", "share/link/", "share/revoke/", "delete/"])
def test_a_guest_cannot_share_the_game_or_delete_it_for_others(host, stranger, route):
    stranger.join(host.links["score"])
    assert try_route(stranger, host, route) == ({302} if route == "delete/" else {403})


@pytest.mark.parametrize("watches", [False, True])
@pytest.mark.parametrize("path", OTHER_ROUTES)
@pytest.mark.slow
def test_no_other_route_leaks_or_changes_the_game(host, path, watches):
    guest, before = Visitor(), stored(host)
    if watches:
        guest.join(host.links["watch"])
    asked = {"id": host.id, "token": host.id, "deleted": host.id}
    for reply in (guest.client.get(path, asked), guest.client.post(path, asked)):
        assert reply.status_code < 500
        assert host.token.encode() not in reply.content
        assert watches or b"Ottoline" not in reply.content
    assert stored(host) == before


def test_a_watchers_copy_adds_no_move(host, stranger):
    stranger.join(host.links["watch"])
    moves = [*host.document["moves"], {"id": "z", "player": 2, "box": "chance", "points": 30}]
    stranger.hand_in(stranger.token, host.document | {"moves": moves})
    assert host.totals == [3, 0]


def test_an_empty_draft_cookie_does_not_make_a_guessable_game(visitor, stranger):
    for browser in (visitor, stranger):
        browser.client.cookies["scoresheet_draft"] = ""
        browser.look()
    assert visitor.token != stranger.token
