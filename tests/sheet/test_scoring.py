import gzip
import json

import pytest
from django.db import OperationalError

from scoresheet.book import storage
from scoresheet.hosting import database
from scoresheet.models import StoredGame
from tests import games
from tests.visitor import HTMX, fields_of, parse, row


def outcome(response):
    return json.loads(parse(response).select_one("#outcome").string)


def test_a_score_is_saved_summed_and_announced(visitor):
    page = parse(visitor.score("threes", 9))
    assert row(page, "Bonus") == ["54 to go", "63 to go"]
    news = " ".join(page.select_one("[role=status]").get_text().split())
    assert news == "Player 1: 9 in Threes Player 2’s turn Round 1 of 13"
    assert visitor.totals == [9, 0]


@pytest.mark.parametrize(
    "fields",
    [{"points": 10}, {"points": "nine"}, {"points": "9" * 30}, {"dice": "12x45"}, {}],
)
def test_the_server_checks_every_value(visitor, fields):
    response = visitor.play(player=1, box="threes", **fields)
    assert response.status_code == 422
    assert outcome(response)["text"]
    assert visitor.totals == [0, 0]


def test_a_repeat_counts_once_even_if_the_first_reply_was_lost(visitor):
    cookies = visitor.client.cookies.copy()
    visitor.score("threes", 9, id="a")
    visitor.client.cookies.clear()
    visitor.client.cookies.update(cookies)
    assert visitor.score("threes", 9, id="a").status_code == 200
    assert (visitor.totals, StoredGame.objects.get().revision) == ([9, 0], 1)


def test_a_stale_tab_is_told_and_overwrites_nothing(visitor):
    visitor.score("threes", 9)
    response = visitor.score("threes", 6)
    assert response.status_code == 409
    assert outcome(response)["text"] == "Player 1’s Threes box already holds 9."
    assert row(parse(response), "Threes") == ["9", ""]


def test_a_write_that_loses_a_race_is_applied_to_the_winner(visitor):
    visitor.score("ones", 1)
    stale = storage.as_stored(StoredGame.objects.get())
    visitor.score("twos", 2)
    storage.change(stale, lambda doc: doc.play(games.move(games.box("threes", 3), doc.sheet)))
    assert visitor.totals == [6, 0]


def test_a_likely_slip_is_asked_about_before_it_counts(visitor):
    visitor.score("five_of_a_kind", 50)
    visitor.play(player=1, box="fours", dice="44444")
    [answer] = outcome(visitor.play(player=1, extra=1))["answers"]
    assert visitor.totals == [170, 0]
    visitor.play(player=1, extra=1, **answer["adds"])
    assert visitor.totals == [270, 0]


def test_the_fifty_warns_about_its_extras(visitor):
    visitor.score("five_of_a_kind", 50)
    cell = parse(visitor.play(player=1, extra=1)).select_one("[data-picker=box-five_of_a_kind]")
    assert "stops counting" in cell["data-warning"]


def test_the_roll_panel_offers_what_the_joker_allows(visitor):
    visitor.score("five_of_a_kind", 50)
    page = parse(visitor.get("roll/", player=1, alike=1, face=4))
    assert [button.get_text() for button in page.select(".choices button")] == ["Fours 20"]
    assert "must go there" in page.get_text()


def test_plain_forms_score_and_undo(visitor):
    cell = visitor.page.select_one('[aria-label^="Threes, Player 2"]')
    fields = fields_of(parse(visitor.get("pick/", cell=cell["value"])).form)
    assert visitor.post("moves/", fields | {"points": 9}, headers={}).url == "/yahtzee/"
    assert visitor.totals == [0, 9]
    visitor.post("moves/", fields_of(visitor.page.select_one("#undo-form")), headers={})
    assert visitor.totals == [0, 0]


@pytest.mark.parametrize(("players", "moves"), [("A", 1), ("ABCDEF", 70)])
def test_a_score_takes_three_queries(visitor, django_assert_num_queries, players, moves):
    boxes = [m for p in range(1, 7) for m in games.best_boxes(player=p)[1:]][:moves]
    numbered = [move | {"id": f"m{n}"} for n, move in enumerate(boxes)]
    visitor.hand_in({"document": games.data(*numbered, players=players) | {"id": "g"}})
    visitor.look()
    # The first in a minute also notes that the device has scored.
    with django_assert_num_queries(3):
        named = HTMX | {"Scoresheet-Device": visitor.secret}
        fields = {"player": 1, "box": "ones", "points": 3}
        assert visitor.post("moves/", fields, named).status_code == 200
    with django_assert_num_queries(3):  # and one without a script reads its session
        assert visitor.score("ones", 4, was=3).status_code == 200


def test_a_database_fault_is_named_and_never_looks_saved(visitor, monkeypatch):
    def full(*args):
        raise OperationalError("database or disk is full")

    monkeypatch.setattr(storage, "change", full)
    response = visitor.score("ones", 1)
    assert (response.status_code, response["Scoresheet-Reply"]) == (503, "fault")
    assert (b"disk is full" if database.is_sqlite() else b"its database") in response.content


def test_a_move_needs_post_and_a_csrf_token(visitor):
    assert visitor.get("moves/").status_code == 405
    visitor.client.handler.enforce_csrf_checks = True
    response = visitor.post("moves/", {"player": 1, "box": "ones", "points": 1}, headers={})
    assert (response.status_code, parse(response).h1.string) == (403, "That was not saved")


def test_a_value_that_can_only_be_five_alike_earns_the_bonus_once(visitor):
    visitor.score("five_of_a_kind", 50)
    assert row(parse(visitor.score("fours", 20)), "Extra 5 of a kind") == ["100", ""]
    assert visitor.play(player=1, extra=1).status_code == 409


def test_a_late_move_for_an_earlier_game_leaves_the_current_one(visitor):
    visitor.score("ones", 1)
    earlier = visitor.url
    visitor.new_game()
    visitor.client.post(
        earlier + "moves/", {"id": "late", "player": 1, "box": "twos", "points": 2}, headers=HTMX
    )
    assert visitor.totals == [0, 0]


def test_the_reply_to_a_tap_is_compressed(visitor):
    fields = {"player": 1, "box": "ones", "points": 3}
    response = visitor.post("moves/", fields, headers=HTMX | {"Accept-Encoding": "gzip, br"})
    assert int(response["Content-Length"]) == len(response.content)
    assert b"Player 1: 3 in Ones" in gzip.decompress(response.content)


def test_a_scores_reply_has_the_whole_sheet_and_its_document(visitor):
    visitor.change_setup(name_1="Åsa </script> 🎲")
    fields = {"player": 1, "box": "chance", "points": 20}
    reply = parse(visitor.post("moves/", fields))
    page = visitor.look()
    assert reply.select_one("table") == page.select_one("table")
    assert json.loads(reply.select_one("#document").string) == visitor.document
    assert visitor.document["moves"][0]["setup"]["players"][0]["name"] == "Åsa </script> 🎲"
