"""A shared sheet is drawn once for its table, and each device still gets what is its own."""

import pytest

from scoresheet.frame import preferences
from tests.visitor import HTMX, Visitor, parse, row, words


@pytest.fixture
def guest(visitor, stranger):
    visitor.score("ones", 3)
    stranger.join(visitor.link("score"))
    return stranger


def update(browser):
    pickers = browser.look().select_one("#pickers")["data-version"]
    return browser.client.get(browser.url, headers=HTMX | {"Scoresheet-Pickers": pickers})


def drew_the_board(response):
    return "sheet/board.html" in [template.name for template in response.templates]


def test_the_second_device_gets_the_same_board_with_its_own_secret(visitor, guest):
    replies = [update(visitor), update(guest)]
    assert [drew_the_board(reply) for reply in replies] == [True, False]
    pages = [parse(reply) for reply in replies]
    assert [row(page, "Ones") for page in pages] == [["3", ""], ["3", ""]]
    assert [page.div["data-device"] for page in pages] == [visitor.secret, guest.secret]
    assert visitor.secret not in replies[1].text


def test_a_score_shows_at_once(visitor, guest):
    update(guest)
    visitor.score("ones", 2, player=2)
    assert row(parse(update(guest)), "Ones") == ["3", "2"]


def test_each_device_keeps_its_language(visitor, guest):
    guest.client.cookies[preferences.LANGUAGE_COOKIE] = "de"
    undo = [words(parse(update(one)).select_one("#undo span")) for one in (visitor, guest)]
    assert undo[0] == "Undo" != undo[1]


def test_each_device_keeps_its_print_size(visitor, guest):
    guest.client.cookies[preferences.LARGE_COOKIE] = "1"
    assert [parse(update(one)).table["data-per-page"] for one in (visitor, guest)] == ["6", "4"]


def test_a_watcher_never_gets_a_board_that_can_be_tapped(visitor, guest):
    watcher = Visitor()
    watcher.join(visitor.link("watch"))
    assert parse(update(guest)).select("td button")
    assert not parse(update(watcher)).select("td button")
