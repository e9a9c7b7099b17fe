"""Pages tell by a fingerprint whether the server holds the same moves as they do."""

from importlib import import_module

import pytest
from django.apps import apps

from scoresheet.book import tables
from scoresheet.models import StoredGame
from tests import games
from tests.visitor import HTMX


def fingerprint(visitor):
    return visitor.look().select_one("#game")["data-fingerprint"]


@pytest.mark.parametrize("quickly", [True, False])
def test_a_poll_notices_other_moves_of_the_same_number(visitor, monkeypatch, quickly):
    def poll(shown):
        reply = visitor.client.get(visitor.url, headers=HTMX | {"Scoresheet-Shown": shown})
        return reply["Scoresheet-Reply"]

    if not quickly:
        monkeypatch.setattr(tables, "is_unchanged", lambda *shown: False)
    visitor.score("ones", 1)
    backup = StoredGame.objects.get()
    visitor.score("sixes", 24)
    visitor.look()
    assert poll(visitor.shown) == "same"
    backup.save()
    visitor.score("twos", 2)
    assert poll(visitor.shown) == "sheet"


def test_a_poll_by_fingerprint_is_one_query(visitor, django_assert_num_queries):
    visitor.score("ones", 1)
    visitor.look()
    headers = {"Scoresheet-Shown": visitor.shown}
    with django_assert_num_queries(1):
        assert visitor.client.get(visitor.url, headers=headers)["Scoresheet-Reply"] == "same"


def test_the_list_of_copies_has_the_fingerprint_that_the_sheet_has(visitor):
    visitor.score("ones", 1)
    visitor.score("twos", 2)
    shown = fingerprint(visitor)
    assert visitor.client.get("/restore/fingerprints/").json()["held"] == [[visitor.id, shown]]
    [copy] = visitor.client.get("/restore/copies/", {"id": visitor.id}).json()["copies"]
    assert copy == {
        "id": visitor.id,
        "book": visitor.book,
        "table": visitor.table,
        "fingerprint": shown,
        "text": StoredGame.objects.get().text,
    }


def test_games_stored_by_version_1_get_their_fingerprints(visitor):
    visitor.score("ones", 1)
    visitor.upload(games.data(games.box("twos", 2), games.box("threes", 3)), games.data())
    before = dict(StoredGame.objects.values_list("id", "fingerprint"))
    StoredGame.objects.update(fingerprint="")
    import_module("scoresheet.migrations.0002_fingerprint").take_fingerprints(apps, None)
    assert dict(StoredGame.objects.values_list("id", "fingerprint")) == before
    assert len(set(before.values())) == 3
