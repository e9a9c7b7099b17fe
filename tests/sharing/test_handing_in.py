"""A browser hands in its copy of a game."""

import json

import pytest

from scoresheet.book import deleting
from scoresheet.models import Book, StoredGame
from tests import games
from tests.visitor import HTMX, Visitor, parse


def with_moves(copy, *moves):
    return copy | {"document": copy["document"] | {"moves": list(moves)}}


def lose(*ids):
    deleting.remove(StoredGame.objects.filter(id__in=ids))


def test_a_copy_brings_back_a_game_that_the_server_lost(host):
    lose(host.id)
    seen = HTMX | {"Scoresheet-Seen": host.document["moves"][-1]["id"]}
    assert host.post("moves/", games.box("twos", 2), seen)["Scoresheet-Reply"] == "restore"
    host.hand_in(host.copy)
    assert (host.tab().id, host.totals) == (host.id, [3, 0])


def test_a_lost_game_is_not_mixed_into_the_one_that_took_its_place(host, companion, wait):
    lose(host.id)
    wait(hours=1)
    host.look()
    host.score("twos", 2)
    for _time in range(2):
        companion.hand_in(companion.copy)
    assert (host.id, host.totals, len(host.past)) == (companion.id, [2, 0], 2)


def test_a_page_that_is_ahead_of_the_server_must_hand_in_its_copy(host):
    response = host.client.get(host.url, headers={"Scoresheet-Seen": "later"})
    assert response["Scoresheet-Reply"] == "restore"


def test_an_old_copy_never_replaces_a_newer_game_or_revives_an_undone_score(host):
    host.play(undo=host.document["moves"][-1]["id"])
    host.score("ones", 2)
    host.hand_in(host.copy)
    assert host.totals == [2, 0]


@pytest.mark.parametrize("is_lost", [False, True])
def test_a_copy_does_not_push_aside_a_later_game(host, wait, is_lost):
    old = host.copy
    wait(minutes=20)
    host.rematch()
    if is_lost:
        lose(old["id"])
    host.hand_in(old)
    assert (host.totals, len(host.past)) == ([0, 0], 2)


def test_a_lost_sheet_that_was_left_blank_is_not_listed(host, wait):
    host.rematch()
    blank = host.copy
    wait(minutes=20)
    host.new_game(game="farkle")
    lose(blank["id"])
    host.hand_in(blank, current=False)
    assert len(host.past) == 2


def test_a_clash_is_reported_and_the_rest_merged(host):
    moves = [games.box("ones", 2, id="b"), games.box("twos", 2, id="c")]
    response = host.hand_in(with_moves(host.copy, host.document["moves"][0], *moves))
    said = json.loads(parse(response).select_one("#outcome").string)["text"]
    assert said.startswith("Yahtzee, ")
    assert "Left out: “Ada: 2 in Ones”. Ada’s Ones box already holds 3." in said
    assert host.totals == [5, 0]


@pytest.mark.parametrize("is_lost", [False, True])
def test_someone_elses_copy_goes_to_the_senders_own_book(host, stranger, is_lost):
    if is_lost:
        lose(host.id)
    stranger.hand_in(with_moves(host.copy, games.box("ones", 5, id="z")))
    assert stranger.client.get(host.url).status_code == 404
    host.hand_in(host.copy)
    assert (len(stranger.past), host.totals, host.table) == (1, [3, 0], host.copy["table"])


def test_a_watchers_copy_goes_to_their_own_book(host, stranger):
    stranger.join(host.link("watch"))
    more = with_moves(host.copy, *host.document["moves"], games.box("chance", 30, id="z"))
    stranger.hand_in(more)
    stranger.hand_in(more | {"id": "other", "document": more["document"] | {"id": "other"}})
    assert (host.totals, len(host.past), len(stranger.past)) == ([3, 0], 1, 2)


@pytest.mark.parametrize("days", [0, 31])
def test_no_copy_brings_back_a_deleted_game(host, companion, wait, days):
    host.post("delete/", {})
    wait(days=days)
    deleting.erase_expired()
    for copy in (companion.copy, companion.copy | {"id": "other"}):
        assert companion.hand_in(copy)["Scoresheet-Reply"] == "gone"
    assert json.loads(companion.client.get("/restore/fingerprints/").content) == {
        "held": [],
        "gone": [companion.id],
    }


@pytest.mark.parametrize("has_gone_on", [False, True])
def test_a_pruned_game_comes_back_unseen_by_later_guests(host, stranger, wait, has_gone_on):
    first = host.id
    wait(minutes=20)
    host.rematch()
    host.score("twos", 2)
    host.look()
    old = host.copy
    lose(old["id"])
    wait(days=300)
    host.look(host.client.post(f"/games/{first}/open/").url)
    if has_gone_on:
        host.rematch()
    stranger.join(host.link("score"))
    host.hand_in(old)
    assert stranger.client.get(f"/games/{old['id']}/rules/").status_code == 404
    assert stranger.follow() == host.id


def test_a_device_that_the_server_does_not_know_gets_a_new_book_from_its_copies(host, companion):
    Book.objects.all().delete()
    named = HTMX | {"Scoresheet-Device": companion.secret}
    met = companion.client.post("/restore/device/", {"companions": "true"}, headers=named)
    assert json.loads(met.content) == {"known": False, "device": companion.secret}
    assert "Add your other devices again" in companion.hand_in(companion.copy).text
    assert "Add your other devices again" not in host.hand_in(host.copy).text
    assert host.totals == companion.totals == [3, 0]
    companion.join_book(host.device_link())
    assert (companion.id, len(companion.past)) == (host.id, 1)


def test_a_guests_copy_outlives_the_servers_data(host, guest):
    Book.objects.all().delete()
    guest.hand_in(guest.copy)
    assert guest.totals == [3, 0]


@pytest.mark.parametrize(
    "change",
    [{"moves": [games.box("chance", 3, id="b")]}, {"moves": [games.FIFTY]}, {"id": "other"}],
)
def test_a_copy_is_checked_like_any_input(host, change):
    assert host.hand_in(host.copy | {"document": host.document | change}).status_code == 422
    assert host.totals == [3, 0]


@pytest.mark.parametrize("field", ["id", "table"])
def test_a_copy_whose_place_is_damaged_is_refused(host, field):
    assert Visitor().hand_in(host.copy | {field: "../" + "x" * 40}).status_code == 422


def test_a_full_book_takes_no_copy(host, stranger, settings):
    stranger.score("ones", 1)
    settings.GAMES_PER_BROWSER = 1
    assert stranger.hand_in(host.copy)["Scoresheet-Reply"] == "fault"
