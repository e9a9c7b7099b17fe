"""A guest learns nothing of a book but the games that were current while they were invited."""

import json

import pytest

from tests import games, pdfs
from tests.visitor import Visitor, parse, words


def evening_on_paper(browser):
    return " ".join(pdfs.pages(browser.get("evening.pdf").content))


@pytest.fixture
def private(visitor):
    """The address of a finished game with Ottoline, which Ada and Bo's has followed."""
    visitor.change_setup(name_1="Ada", name_2="Ottoline")
    visitor.score("ones", 1)
    visitor.end_game()
    url = visitor.url
    visitor.rematch()
    return url


def test_deleting_the_shared_game_gives_guests_a_blank_sheet_not_the_one_before(
    private, host, guest
):
    host.post("delete/", {})
    assert guest.follow() == host.reload()
    assert guest.url != private
    assert (guest.totals, guest.page.select(".bring-back button")) == ([0, 0], [])
    assert guest.client.post(private + "open/").status_code == 404


def test_an_earlier_games_address_leads_a_guest_to_the_tables_game(private, host, guest):
    assert guest.reload(private) == guest.reload(private + "watch/?stay") == host.id


def test_so_far_has_only_the_games_that_a_watcher_has_seen(private, host):
    tv = Visitor()
    tv.join(host.link("watch"))
    host.end_game()
    assert "Ottoline" in words(host.look().select_one(".so-far"))
    assert not tv.look().select(".so-far")
    host.rematch()
    host.score("twos", 2)
    host.end_game()
    assert tv.look().select(".so-far")
    assert "Ottoline" in evening_on_paper(host)
    shown = words(tv.page), tv.get("text/").text, evening_on_paper(tv)
    assert [text for text in shown if "Ottoline" in text or "Ada" not in text] == []


def test_records_show_only_on_the_books_own_devices(visitor, stranger):
    earlier = games.data(*games.scratched_boxes(), *games.scratched_boxes(player=2))
    visitor.upload(earlier | {"started": "2025-03-01T20:00:00+00:00"})
    visitor.change_setup(name_1="Ada", name_2="Bo")
    stranger.join(visitor.link("score"))
    visitor.play_many(*games.scratched_boxes()[1:], *games.scratched_boxes(player=2)[1:])
    stranger.score("ones", 2)
    reply = stranger.score("ones", 1, player=2)
    for note in ("A table record", "A personal best"):
        assert note in words(visitor.look())
        assert note not in reply.text + words(stranger.look()) + stranger.get("text/").text


def test_a_guest_is_offered_none_of_the_books_names(host, guest):
    host.upload(games.finished(1, winner=1, players=("Ada", "Ottoline")))
    assert "Ottoline" in host.get("new/").text
    pages = [guest.get(route) for route in ("", "new/", "players/", "names/", "more/")]
    pages += map(guest.client.get, ["/past/", "/past/statistics/", "/past/results.csv"])
    assert [page.request["PATH_INFO"] for page in pages if "Ottoline" in page.text] == []


def test_a_guests_browser_may_copy_only_the_games_that_they_can_score_in(private, host, guest):
    tv = Visitor()
    tv.join(host.link("watch"))
    asked = {"id": [private.split("/")[2], host.id]}
    for browser, expected in [(guest, [host.id]), (tv, [])]:
        copies = json.loads(browser.client.get("/restore/copies/", asked).content)["copies"]
        held = json.loads(browser.client.get("/restore/fingerprints/").content)["held"]
        assert [copy["id"] for copy in copies] == [id for id, _mark in held] == expected


def test_a_later_guest_does_not_get_the_games_of_an_earlier_one(host, guest):
    first, tv = host.url, Visitor()
    host.rematch()
    tv.join(host.link("watch"))
    assert [b.client.get(first + "rules/").status_code for b in (guest, tv)] == [200, 404]


def test_a_guests_other_device_is_no_guest(host, guest):
    assert guest.companion().client.get(host.url + "rules/").status_code == 404


def test_a_guest_does_not_learn_of_the_books_other_tables(host, guest):
    host.new_game(separate=True)
    assert not guest.look().select(".table-name")
    assert not parse(guest.get("more/")).select("#other-tables")
    assert guest.reload(f"/tables/{host.table}/") != host.id
