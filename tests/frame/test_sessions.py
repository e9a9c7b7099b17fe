"""A device's secret is in its session and in localStorage. Either brings back the other."""

import pytest
from django.contrib.sessions.models import Session
from django.test import Client

from scoresheet.book import tokens
from scoresheet.models import Book, Device, StoredGame
from tests import games
from tests.visitor import HTMX, Visitor

# {"browser": "released-browser"}, as the first release's own session backend signed it.
SECRET = "a secret for the session of the first release, 0123456789"
SIGNED = (
    "eyJicm93c2VyIjoicmVsZWFzZWQtYnJvd3NlciJ9:1xh7O6:G6OWAnyIdrO_VysEChSkIDcEkPyW4nRyQ_Of_i9UcQg"
)


@pytest.fixture
def played(visitor):
    visitor.score("threes", 9)
    visitor.look()
    return visitor


def introduce(browser, secret):
    return browser.client.post("/restore/device/", headers=HTMX | {"Scoresheet-Device": secret})


def test_a_session_of_the_first_release_still_opens_its_games(played, settings):
    Device.objects.update(id=tokens.device_id("released-browser"))
    assert played.get("").status_code == 404

    settings.SECRET_KEY = SECRET
    Session.objects.update(session_data=SIGNED)
    assert b"Threes, Player 1, 9" in played.get("").content


def test_looking_stores_nothing(visitor):
    for path in ("/farkle/", "/past/", "/book/", "/past/erase/", "/restore/fingerprints/"):
        assert visitor.client.get(path).status_code == 200
    assert [model.objects.count() for model in (Book, Device, Session)] == [0, 0, 0]


def test_the_first_change_gives_the_page_its_secret_and_later_pages_have_it_too(visitor):
    assert visitor.secret == ""
    reply = visitor.score("threes", 9)
    assert f'data-device="{visitor.tab().secret}"' in reply.text
    assert "score book" not in visitor.look().main.get_text().lower()


@pytest.mark.parametrize("loss", ["cookies", "400 days", "the server's secret"])
def test_a_lost_cookie_is_healed_in_one_request(played, wait, settings, loss):
    played.upload(*(games.data(games.FIFTY) | {"id": f"g{number}"} for number in range(5)))
    if loss == "cookies":
        played.client.cookies.clear()
    elif loss == "400 days":
        wait(days=401)
    else:
        settings.SECRET_KEY = "another secret " * 4
    assert played.past == []
    assert introduce(played, played.secret).json() == {"known": True, "device": played.secret}
    assert (len(played.past), played.totals, Book.objects.count()) == (6, [9, 0], 1)


def test_a_page_that_is_open_scores_without_any_cookie(played):
    played.client = Client(SERVER_NAME="localhost", enforce_csrf_checks=True)
    assert played.score("ones", 1).status_code == 403
    named = HTMX | {"Scoresheet-Device": played.secret}
    assert played.post("moves/", games.box("ones", 1), named).status_code == 200
    assert played.totals == [10, 0]


def test_a_guest_whose_cookie_is_lost_is_still_a_guest(played, stranger):
    stranger.join(played.link("watch"))
    stranger.client.cookies.clear()
    introduce(stranger, stranger.secret)
    assert stranger.reload() == played.id


def test_what_was_done_while_the_cookie_was_lost_is_taken_over(played, stranger):
    secret = played.secret
    played.client.cookies.clear()
    played.look("/farkle/")
    played.play(player=1, points=500)
    played.join(stranger.link("watch"))
    introduce(played, secret)
    assert (played.reload(), played.secret, len(played.past)) == (stranger.id, secret, 2)


def test_a_stored_secret_that_the_server_does_not_know_gives_way_to_the_cookie(played):
    assert introduce(played, "0" * 32).json() == {"known": False, "device": played.secret}
    assert played.totals == [9, 0]


def test_a_second_server_on_another_port_has_a_cookie_of_its_own(db):
    browser = Visitor()
    for port, points in [(7776, 3), (7777, 6)]:
        browser.client.defaults["HTTP_HOST"] = f"localhost:{port}"
        browser.look()
        browser.score("threes", points)
    browser.client.post("/past/erase/")
    browser.client.defaults["HTTP_HOST"] = "localhost:7776"
    assert browser.totals == [3, 0]


def test_two_first_changes_at_once_are_of_one_book(visitor):
    cookies = {name: morsel.value for name, morsel in visitor.client.cookies.items()}
    for _tab in range(2):
        visitor.client = Client(SERVER_NAME="localhost")
        visitor.client.cookies.load(cookies)
        visitor.upload(games.data(games.FIFTY) | {"id": "g"})
    assert (len(visitor.past), StoredGame.objects.count()) == (1, 1)


def test_the_secret_is_in_no_file_and_not_among_the_games(played):
    files = [played.get("game.json"), played.client.get("/past/results.csv")]
    stored = [str(list(model.objects.values())) for model in (Book, Device, StoredGame)]
    assert played.secret not in "".join([*stored, *(file.text for file in files)])
