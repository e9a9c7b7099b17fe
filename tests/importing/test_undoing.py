"""An import can be undone, and a corrected file replaces its earlier import."""

import json

import pytest

from scoresheet.book import imports
from scoresheet.importing import views
from scoresheet.models import Import, StoredGame
from tests.games import finished
from tests.importing.pages import TWO, look_at, news, send, stored, take
from tests.visitor import parse, words

CORRECTED = TWO.replace("301", "103")


def listed(visitor, page=1):
    return parse(visitor.client.get("/past/imports/", {"page": page})).select(".past-games li")


def undo(visitor, within=None):
    form = (within or listed(visitor)[0]).select_one("form[action$='/undo/']")
    return news(parse(visitor.client.post(form["action"], follow=True)))


def test_an_import_is_undone_at_once_and_can_be_made_again(visitor, monkeypatch):
    monkeypatch.setattr(imports, "_AT_ONCE", 1)
    done = send(visitor, look_at(visitor, TWO), "#import-results")
    assert [undo(visitor, done), undo(visitor, done)] == ["The import is undone."] * 2
    assert (stored(), listed(visitor)) == ([], [])
    assert take(visitor, TWO) == "2 games added."
    undo(visitor, done)
    assert len(stored()) == 2


def test_a_later_undo_takes_only_what_that_import_added(visitor):
    take(visitor, TWO)
    take(visitor, TWO + "2024-07-01,222,111")
    later, earlier = listed(visitor)
    assert (words(later.p), words(earlier.p)) == ("1 game", "2 games")
    undo(visitor, earlier)
    assert stored() == [("2024-07-01", "yahtzee", [("Ida", 222), ("Max", 111)])]


def test_a_browsers_copy_does_not_bring_an_undone_game_back(visitor):
    take(visitor, TWO)
    copies = [
        {"id": g.id, "table": "", "document": json.loads(g.text)} for g in StoredGame.objects.all()
    ]
    undo(visitor)
    for copy in copies:
        visitor.hand_in(copy, current=False)
    assert stored() == []
    take(visitor, TWO)
    for copy in copies:
        visitor.hand_in(copy, current=False)
    assert len(stored()) == 2
    undo(visitor)
    assert stored() == []


def test_only_the_books_own_devices_see_or_undo_an_import(visitor, stranger):
    take(visitor, TWO)
    address = listed(visitor)[0].form["action"]
    visitor.score("ones", 3)
    stranger.join(visitor.link("score"))
    assert (listed(stranger), stranger.client.post(address).status_code) == ([], 404)
    assert visitor.client.get(address).status_code == 405
    undo(visitor.companion())
    assert len(stored()) == 1


def test_imports_go_with_their_games_into_another_book_and_are_erased_with_them(visitor, stranger):
    take(stranger, TWO)
    stranger.join_book(visitor.device_link())
    assert Import.objects.count() == 1
    undo(visitor)
    assert stored() == []


def test_undoing_game_files_brings_back_the_result_that_a_sheet_replaced(visitor):
    fields = {"token": "t" * 32, "kind": "yahtzee", "date": "2026-03-14"}
    fields |= {"name_1": "Ada", "total_1": 375, "name_2": "Bo", "total_2": 0}
    visitor.client.post("/past/add/", fields)
    assert "replaced by its full sheet" in visitor.upload(finished(14, 1))
    undo(visitor)
    [game] = visitor.past
    assert "Correct it" in words(game)


@pytest.mark.parametrize(
    ("content", "changes"),
    [
        (CORRECTED, {}),
        (TWO.replace("2024", "2023"), {}),
        (TWO.replace("Max", "Maxi"), {}),
        (TWO, {"#game": "kniffel"}),
    ],
    ids=["a total", "the dates", "a name", "the game"],
)
def test_a_corrected_file_replaces_its_import_and_that_can_be_undone(visitor, content, changes):
    take(visitor, TWO)
    before = stored()
    page = send(visitor, look_at(visitor, content, "new.csv"), changes=changes)
    assert "much like “ours.csv”" in news(page)
    assert not page.select("#import-results")
    page = send(visitor, page, "[value='replace=yes']")
    assert "from the earlier import" in news(send(visitor, page, "#import-results"))
    send(visitor, page, "#import-results")
    assert len(stored()) == 2
    assert stored() != before
    assert [words(each.p) for each in listed(visitor)] == ["2 games"]
    undo(visitor)
    assert (stored(), words(listed(visitor)[0].bdi)) == (before, "ours.csv")


def test_both_can_be_kept_and_an_unlike_file_is_not_asked_about(visitor):
    take(visitor, TWO)
    page = send(visitor, look_at(visitor, CORRECTED), "[value='replace=no']")
    assert news(send(visitor, page, "#import-results")) == "1 game added. 1 was here already."
    assert take(visitor, "Date,Ida,Max\n2025-01-20,222,111") == "1 game added."


def test_an_import_past_the_books_limit_changes_nothing(visitor, settings):
    settings.GAMES_PER_BROWSER = 1
    assert "can hold 1 games" in words(send(visitor, look_at(visitor, TWO), "#import-results"))
    assert (stored(), listed(visitor)) == ([], [])


def test_the_list_has_pages(visitor, monkeypatch):
    monkeypatch.setattr(views, "IMPORTS_A_PAGE", 1)
    take(visitor, TWO)
    take(visitor, "Date,Ida,Max\n2025-01-20,222,111")
    assert [words(listed(visitor, page)[0].p) for page in (1, 2)] == ["1 game", "2 games"]
