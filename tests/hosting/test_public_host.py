"""Limits, health, logs and pruning."""

import logging
from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.db import OperationalError, connection
from django.utils import timezone

from scoresheet.book import devices
from scoresheet.coach import building
from scoresheet.coach.solutions import RuleSet
from scoresheet.hosting import limits, logs
from scoresheet.models import Book, Device, StoredGame
from tests import games
from tests.hosting.households import Phone, command
from tests.visitor import HTMX, Visitor, parse, words


@pytest.fixture(autouse=True)
def nothing_counted(monkeypatch):
    for name in ("games", "imports", "pdfs"):
        monkeypatch.setattr(limits, f"_{name}", limits.Rate(f"{name.upper()}_PER_HOUR"))


def test_a_visitor_who_enters_nothing_stores_nothing(visitor):
    visitor.look("/farkle/")
    for route in ("aids/", "coach/", "dice/", "draw/", "more/", "share/", "sheet.pdf"):
        assert visitor.get(route).status_code < 400
    for path in ("/past/", "/past/statistics/", "/restore/fingerprints/", "/book/", "/health/"):
        assert visitor.client.get(path).status_code == 200
    visitor.client.post("/preferences/", {"language": "de"})
    visitor.upload(("notes.txt", b"not a game"))
    assert (Book.objects.count(), Session.objects.count()) == (0, 0)


def test_too_many_new_games_are_refused_for_that_network_only(visitor, settings):
    settings.GAMES_PER_HOUR = 2
    visitor.score("ones", 1)
    visitor.new_game()
    refused = visitor.post("rematch/", {"token": "t" * 24})
    assert (refused.status_code, b"Try again in 30 min" in refused.content) == (429, True)
    assert 1700 < int(refused["Retry-After"]) <= 1801
    assert Visitor().score("ones", 1)["Scoresheet-Reply"] == "fault"  # so the tap is kept
    assert visitor.score("ones", 1).status_code == 200
    elsewhere = Visitor()
    elsewhere.client.defaults["REMOTE_ADDR"] = "192.0.2.7"
    assert elsewhere.score("ones", 1).status_code == 200


def test_an_allowance_comes_back(settings, monkeypatch):
    settings.PDFS_PER_HOUR, rate = 2, limits.Rate("PDFS_PER_HOUR")
    for now, waits in [(0, [0, 0, 1801]), (1800, [0, 1801]), (9000, [0, 0, 1801])]:
        monkeypatch.setattr(limits.time, "monotonic", lambda now=now: now)
        assert [rate.wait("me") for _ in waits] == waits


def test_a_deleted_game_does_not_come_back_into_a_full_book(visitor, settings):
    settings.GAMES_PER_BROWSER = 1
    visitor.upload(games.finished(1, winner=1))
    deleted = StoredGame.objects.get().id
    visitor.client.post(f"/games/{deleted}/delete/")
    visitor.upload(games.finished(2, winner=2))
    assert "can hold 1 games" in visitor.client.post(f"/games/{deleted}/undelete/").text
    assert "can hold 1 games" in visitor.upload(games.finished(1, winner=1))
    assert len(visitor.past) == 1


def test_a_book_holds_only_so_many_games(visitor, settings):
    settings.GAMES_PER_BROWSER = 1
    copy = {"id": "t" * 24, "table": "", "document": games.data() | {"id": "x"}}
    visitor.score("ones", 1)
    assert b"can hold 1 games" in visitor.post("rematch/", {"token": "t" * 24}).content
    assert visitor.hand_in(copy).status_code == 429
    assert "can hold 1 games" in visitor.upload(games.data())
    assert StoredGame.objects.count() == 1


def test_imports_are_limited(visitor, settings):
    settings.IMPORTS_PER_HOUR = 1
    assert "1 game added" in visitor.upload(games.data())
    assert "Too many games have been imported" in visitor.upload(games.data(game="yatzy"))


def test_past_the_limit_on_pdfs_the_browser_can_still_print(visitor, settings):
    settings.PDFS_PER_HOUR = 1
    assert visitor.get("sheet.pdf")["Content-Type"] == "application/pdf"
    refused = visitor.get("sheet.pdf")
    assert (refused.status_code, "Too many PDFs" in words(parse(refused))) == (429, True)
    assert parse(refused).select_one(".leaf table")


def test_table_builds_are_limited(settings, monkeypatch):
    settings.SOLUTIONS_PER_HOUR, spent = 1, limits.Rate("SOLUTIONS_PER_HOUR")
    spent.wait("")
    for name, value in [("_builds", spent), ("_builder", None)]:
        monkeypatch.setattr(building, name, value)
    assert "Try again in" in building.order(RuleSet.of(games.sheet())).fault


def test_a_large_request_is_refused_unread(visitor):
    refused = visitor.score("ones", 1, padding="x" * 70_000)
    assert (refused.status_code, "64.0\xa0KB" in refused.text) == (413, True)


def test_a_null_character_is_no_fault_of_the_servers(visitor):
    visitor.score("ones", 1)
    assert visitor.client.get("/past/?deleted=%00").status_code == 400


def test_health_follows_the_database(visitor):
    def away(*arguments):
        raise OperationalError

    assert visitor.client.get("/health/").content == b"ok\n"
    with connection.execute_wrapper(away):
        assert visitor.client.get("/health/").status_code == 503


def test_a_poll_is_one_query_until_there_is_news(visitor, stranger, django_assert_num_queries):
    def poll():
        shown = HTMX | {"Scoresheet-Shown": stranger.shown}
        reply = stranger.client.get(stranger.url, headers=shown)
        return reply["Scoresheet-Reply"]

    visitor.score("ones", 1)
    stranger.join(visitor.link("watch"))
    with django_assert_num_queries(1):
        assert poll() == "same"
    visitor.score("twos", 2)
    assert poll() == "sheet"
    stranger.look()
    visitor.post("share/revoke/", {"role": "watch"})
    assert poll() == "moved"


def test_a_fault_is_logged_without_anything_of_the_users(visitor, monkeypatch, caplog):
    def fail(opened, edit):
        raise ValueError(opened.text + opened.device)

    visitor.change_setup(name_1="Ottoline")
    visitor.look()
    monkeypatch.setattr("scoresheet.book.storage.change", fail)
    visitor.client.raise_request_exception = False
    visitor.score("ones", 1)
    [log] = [
        logs.ValueFreeFormatter().format(r) for r in caplog.records if r.levelno >= logging.ERROR
    ]
    assert all(part in log for part in ("ValueError", "moves/", "in fail"))
    assert not any(
        part in log for part in ("Ottoline", visitor.secret, Device.objects.get().id, visitor.id)
    )


def test_old_games_go_only_when_the_host_says_so(visitor, stranger, monkeypatch):
    def prune(*more):
        command("prune", "--days", 30, *more)
        return set(StoredGame.objects.values_list("id", flat=True))

    monkeypatch.setattr("scoresheet.hosting.database.prepare", lambda: None)
    for browser in (visitor, stranger):
        browser.score("ones", 1)
    StoredGame.objects.filter(id=visitor.id).update(changed=timezone.now() - timedelta(31))
    assert prune() == {visitor.id, stranger.id}
    assert prune("--yes") == {stranger.id}


def test_an_abandoned_book_goes_but_no_guest_and_no_memory(db, monkeypatch):
    monkeypatch.setattr("scoresheet.hosting.database.prepare", lambda: None)
    abandoned, host, tv, deleter, remover = (Phone() for _ in range(5))
    abandoned.start(), host.start()
    host.invite(tv)
    deleter.delete(deleter.start())
    devices.remove(remover.add(Phone()).device)
    staying = {phone.book for phone in (host, tv, deleter, remover)}
    long_ago = timezone.now() - timedelta(31)
    StoredGame.objects.exclude(book=host.book).update(changed=long_ago)
    Device.objects.update(added=long_ago)
    command("prune", "--days", 30, "--yes")
    assert staying <= set(Book.objects.values_list("id", flat=True))
    assert not Device.objects.filter(id=abandoned.id).exists()
