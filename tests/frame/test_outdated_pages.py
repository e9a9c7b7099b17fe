"""A page that was left open over an upgrade."""

import json

import pytest

from tests.visitor import HTMX, parse

OUTDATED = [{"HX-Request": "true"}, HTMX | {"Scoresheet-Version": "0.0.1-0123abcd"}]
RELOAD = "#game meta[http-equiv=refresh]"
THREES = {"player": 1, "box": "threes", "points": 9}


def test_a_page_names_todays_version_and_is_left_alone(visitor):
    named = json.loads(visitor.look().body["hx-headers"])
    reply = visitor.post("moves/", THREES, {"HX-Request": "true"} | named)
    assert not parse(reply).select(RELOAD)
    assert not visitor.look().select(RELOAD)


@pytest.mark.parametrize("headers", OUTDATED)
def test_its_score_is_saved_and_the_reply_reloads_it(visitor, headers):
    assert parse(visitor.post("moves/", THREES, headers)).select(RELOAD)
    assert visitor.totals == [9, 0]


@pytest.mark.parametrize("headers", OUTDATED)
def test_its_copy_is_taken(visitor, stranger, headers):
    visitor.score("threes", 9)
    visitor.look()
    copy = {"token": "t" * 32, "document": json.dumps(visitor.document)}  # as a release sent it
    assert parse(stranger.client.post("/restore/", copy, headers=headers)).select(RELOAD)
    assert stranger.totals == [9, 0]


@pytest.mark.parametrize("route", ["players/", "a-route-that-is-gone/"])
@pytest.mark.parametrize("headers", OUTDATED)
def test_its_forms_are_not_taken_for_todays(visitor, headers, route):
    reply = visitor.post(route, visitor.setup_form() | {"name_1": "Ada"}, headers)
    assert reply["HX-Refresh"] == "true"
    assert visitor.names == ["Player 1", "Player 2"]
