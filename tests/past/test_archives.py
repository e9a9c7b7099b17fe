"""Import takes any export that the app can write, and the static site knows its last copy."""

from datetime import date

import pytest

from rules import game_file
from rules.registry import GAMES
from rules.results import record
from scoresheet.book import own_sheets
from scoresheet.hosting import limits
from scoresheet.importing import uploads
from scoresheet.past import archiving
from tests import family_sheet
from tests.games import FIFTY, data
from tests.visitor import parse, words


def result(total):
    return record(
        GAMES["yahtzee"], date(2026, 3, 14), [("Ada", total), ("Bo", 100)], id=f"r{total}"
    )


def add_results(visitor, *totals):
    visitor.upload(*(game_file.to_data(result(total)) for total in totals))


def limit(monkeypatch, name, most):
    monkeypatch.setattr(limits, name, most)
    monkeypatch.setattr(uploads, name, most, raising=False)


def export(visitor, address="/past/games.zip"):
    """The one file, or else each of its parts."""
    reply = visitor.client.get(address)
    if reply["Content-Type"] == "application/zip":
        return [reply.content]
    return [visitor.client.get(a["href"]).content for a in parse(reply).select(".stack a")]


def carry(parts, receiver):
    for part in parts:
        assert "Nothing was imported" not in receiver.upload(("games.zip", part))


def contents(visitor):
    """Its games in their order, and its own sheets."""
    visitor.look()
    sheets = {kind: entry.edition for kind, entry in own_sheets.listed(visitor.book).items()}
    return visitor.client.get("/past/results.csv").text, sheets


def test_one_days_results_keep_their_order(visitor, stranger):
    add_results(visitor, 105, 3, 201, 99, 150, 7)
    carry(export(visitor), stranger)
    totals = [words(game.select_one(".scores")).split()[1] for game in stranger.past]
    assert totals == ["7", "150", "99", "201", "3", "105"]


def test_a_full_book_with_all_its_own_sheets_is_one_import(
    visitor, stranger, settings, monkeypatch
):
    assert settings.GAMES_PER_BROWSER + own_sheets.MOST <= limits.IMPORT_FILES
    settings.GAMES_PER_BROWSER = 4
    monkeypatch.setattr(own_sheets, "MOST", 2)
    limit(monkeypatch, "IMPORT_FILES", 6)
    add_results(visitor, 4, 1, 3, 2)
    visitor.upload(family_sheet.sheet(name="A"), family_sheet.sheet(name="B"))
    [whole] = export(visitor)
    assert stranger.upload(("games.zip", whole)).startswith("4 games added.")
    assert stranger.upload(("games.zip", whole)).startswith("0 games added. 4 were here already.")
    assert contents(stranger) == contents(visitor)


@pytest.mark.parametrize(
    ("name", "most"),
    [
        ("IMPORT_FILES", 4),
        ("IMPORT_BYTES", 2500),
        ("IMPORT_UNPACKED", 2500),
        ("IMPORT_EDITIONS", 2),
    ],
)
def test_a_larger_export_comes_in_parts_that_import_takes(
    visitor, stranger, monkeypatch, name, most
):
    visitor.upload(*(family_sheet.game_file(full=full) for full in (30, 35, 40)))
    visitor.upload(family_sheet.sheet(name="Unplayed"))
    add_results(visitor, 105, 3, 201, 99, 150, 7)
    [whole] = export(visitor)
    limit(monkeypatch, name, most)
    monkeypatch.setattr(archiving, "_ROOM", 1000)  # for the largest of these games
    assert "Nothing was imported" in stranger.upload(("games.zip", whole))
    carry(export(visitor), stranger)
    assert contents(stranger) == contents(visitor)


def what_the_copy_lacks(visitor):
    return words(parse(visitor.client.get("/book/")).select_one(".part p")).partition(".")[0]


def test_the_static_site_counts_the_games_that_its_copy_lacks(visitor, stranger, settings):
    settings.ON_DEVICE = True
    visitor.score("ones", 3)
    visitor.upload(data(FIFTY))
    assert what_the_copy_lacks(visitor) == "You have not saved a copy yet"
    save = parse(visitor.client.get("/book/")).find("a", string="Save a copy")["href"]
    carry(export(visitor, save), stranger)
    assert contents(stranger) == contents(visitor)
    assert what_the_copy_lacks(visitor) == "Your last copy lacks 0 games"
    visitor.score("twos", 4)
    visitor.new_game()  # a blank sheet is nothing to lose
    assert what_the_copy_lacks(visitor) == "Your last copy lacks 1 game"
    add_results(visitor, 200)
    assert what_the_copy_lacks(visitor) == "Your last copy lacks 2 games"
    past = parse(visitor.client.get("/past/"))
    export(visitor, past.find("a", string="Export all games")["href"])
    assert what_the_copy_lacks(visitor) == "Your last copy lacks 0 games"


def test_a_copy_in_parts_is_saved_with_its_last_part(visitor, settings, monkeypatch):
    settings.ON_DEVICE = True
    add_results(visitor, 1, 2, 3)
    limit(monkeypatch, "IMPORT_FILES", 2)
    first, last = parse(visitor.client.get("/past/copy.zip")).select(".stack a")
    visitor.client.get(first["href"])
    assert what_the_copy_lacks(visitor) == "You have not saved a copy yet"
    visitor.client.get(last["href"])
    assert what_the_copy_lacks(visitor) == "Your last copy lacks 0 games"


def test_the_static_sites_end_card_offers_a_copy_until_one_is_saved(visitor, settings):
    settings.ON_DEVICE = True
    add_results(visitor, *range(9))
    visitor.score("ones", 3)
    offer = parse(visitor.end_game()).select_one(".keep-safe a")
    assert (words(offer), len(export(visitor, offer["href"]))) == ("Save a copy", 1)
    assert not visitor.look().select(".keep-safe")
