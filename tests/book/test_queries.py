"""What the commonest requests cost the database."""

import secrets

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests import games
from tests.visitor import HTMX, Visitor, fields_of, parse


@pytest.fixture(params=["alone", "with a companion", "with a guest", "as a guest"])
def player(request, visitor):
    """In the middle of a game. Its requests name the device, as a script's do."""
    visitor.score("ones", 1)
    player = visitor
    if request.param == "with a companion":
        visitor.companion()
    elif request.param != "alone":
        guest = Visitor()
        guest.join(visitor.link("score"))
        player = guest if request.param == "as a guest" else visitor
    player.look()
    player.client.defaults["HTTP_SCORESHEET_DEVICE"] = player.secret
    player.score("twos", 2)
    player.look()
    return player


def queries(request):
    with CaptureQueriesContext(connection) as captured:
        assert request().status_code < 300
    return len(captured)


def test_a_score_takes_two_queries(player):
    assert queries(lambda: player.post("moves/", games.box("threes", 3), HTMX)) == 2


def test_a_poll_that_finds_nothing_takes_one(player):
    assert queries(player.poll) <= 1


@pytest.mark.parametrize("route", ["rematch/", "new/"])
def test_starting_a_game_takes_at_most_25(player, route):
    player.end_game()
    fields = fields_of(parse(player.get("new/")).select_one("main form"))
    fields["token"] = secrets.token_hex(16)
    assert queries(lambda: player.post(route, fields)) <= 25
    assert player.id != player.reload()


def test_healing_a_lost_cookie_reads_no_game(player):
    player.client.cookies.clear()
    with CaptureQueriesContext(connection) as captured:
        assert player.client.post("/restore/device/").json()["known"]
    assert [query for query in captured if "storedgame" in query["sql"]] == []
