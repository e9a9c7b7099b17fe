"""Keeping, offering and handing on a family's own sheets."""

import io
import json
import zipfile
from datetime import timedelta

import pytest
from django.utils import timezone

from rules.games.own import kind_of
from scoresheet.book import deleting, own_sheets
from scoresheet.hosting import limits
from scoresheet.models import OwnSheet, StoredGame
from tests import pdfs
from tests.family_sheet import AWKWARD, game_file, sheet, sheet_file
from tests.visitor import Visitor, parse, words

NAME = "Gran’s dice"
KIND = kind_of(NAME)
HERE = f"/own-sheets/{KIND}/"


def offered(visitor):
    page = parse(visitor.get("new/"))
    return [words(radio.parent.b) for radio in page.select(".games [value^=own-]")]


def full_house(visitor, kind=KIND):
    """What a full house scores in a new game on the sheet."""
    visitor.new_game(game=kind)
    return visitor.document["sheet"]["boxes"][1]["ways"][0]["points"]


def finish(visitor, full=30):
    for player, box, points in [
        (1, "full", full),
        (2, "full", 0),
        (1, "sixes", 6),
        (2, "sixes", 0),
    ]:
        assert visitor.score(box, points, player).status_code == 200


def rematch(visitor):
    visitor.post("rematch/", {"token": visitor.id})
    return visitor.look()


def rules_of(visitor, page):
    return words(parse(visitor.client.get(page.select_one("[aria-label='How to play']")["href"])))


def change(visitor, **changes):
    """As the editor does, which replaces the sheet of the same name."""
    own_sheets.keep(visitor.book, own_sheets.read_sheet(sheet(**changes)))


@pytest.fixture
def family(visitor):
    visitor.upload(sheet_file())
    visitor.new_game(game=KIND)
    return visitor


@pytest.mark.parametrize("file", [sheet_file(), sheet()], ids=["sheet file", "bare"])
def test_a_sheet_that_is_handed_over_joins_new_game_once(visitor, stranger, file):
    assert visitor.upload(file) == "The sheet “Gran’s dice” is now offered under New game."
    assert visitor.upload(file) == "1 sheet was here already."
    assert (offered(visitor), offered(stranger), StoredGame.objects.count()) == ([NAME], [], 0)
    assert full_house(visitor) == 30
    assert stranger.post("another/", {"token": "t" * 32, "game": KIND}).status_code == 400
    for route in ("sheet.json", "sheet.pdf"):
        assert stranger.client.get(HERE + route).status_code == 404


def test_a_bad_sheet_is_refused_by_its_box_and_nothing_is_imported(visitor):
    bad = sheet(name="Other")
    bad["boxes"][1]["ways"][0]["alike"] = [4, 2]
    said = visitor.upload(sheet_file(), bad)
    assert ("Full" in said, said.endswith("Nothing was imported.")) == (True, True)
    assert offered(visitor) == []


def test_a_clash_of_names_keeps_both_sheets(visitor):
    visitor.upload(sheet_file())
    assert "“GRAN’S DICE (2)”" in visitor.upload(sheet_file(name="GRAN’S DICE", full=35))
    assert visitor.upload(sheet_file(name="GRAN’S DICE", full=35)) == "1 sheet was here already."
    assert (full_house(visitor), full_house(visitor, kind_of(f"{NAME} (2)"))) == (30, 35)


def test_an_own_sheet_has_an_address_that_can_be_reloaded(family, stranger):
    family.score("full", 30)
    assert family.post("open/", {}).headers["HX-Redirect"] == "/own/"
    assert (family.look("/own/").h1.string, family.totals) == (NAME, [30, 0])
    assert stranger.client.get("/own/").url == "/"


def test_a_change_rescores_no_game_and_a_rematch_does_not_undo_it(family):
    finish(family)
    change(family, full=35)
    assert family.totals == [36, 0]
    page = rematch(family)
    assert family.document["sheet"] == sheet_of_game(30)
    assert "30" in rules_of(family, page)
    assert "35" not in rules_of(family, page)
    assert (offered(family), full_house(family)) == ([NAME], 35)


def sheet_of_game(full):
    return own_sheets.write_sheet(own_sheets.read_sheet(sheet(full=full)))


@pytest.mark.parametrize("role", ["score", "watch"])
def test_guests_follow_to_an_own_sheet_and_read_its_rules(visitor, stranger, role):
    visitor.score("ones", 3)
    stranger.join(visitor.link(role))
    visitor.upload(sheet_file(full=37))
    visitor.new_game(game=KIND)
    page = stranger.look(stranger.url)
    assert (stranger.id, page.h1.string) == (visitor.id, NAME)
    assert "37" in rules_of(stranger, page)
    finish(visitor, full=37)
    kept = stranger.client.get(HERE + "sheet.json")  # it comes with a scorer's copy of the game
    assert kept.status_code == {"score": 200, "watch": 404}[role]


def test_a_guests_unplayed_sheet_of_the_same_name_is_neither_lost_nor_forced_on_the_host(
    family, stranger
):
    stranger.upload(sheet_file(full=99))
    family.score("full", 30)
    stranger.join(family.link("score"))
    assert full_house(stranger) == 30
    assert json.loads(stranger.client.get(HERE + "sheet.json").content)["sheet"] == sheet_of_game(
        99
    )


def test_the_latest_edition_that_was_played_is_offered(visitor):
    visitor.upload(game_file(full=35, started="2025-04-01T20:00:00+00:00"), game_file())
    assert (offered(visitor), full_house(visitor)) == ([NAME], 35)


def test_a_later_edition_from_a_game_replaces_one_that_was_kept_and_played(family):
    finish(family)
    family.upload(game_file(full=35, started=timezone.now().isoformat()))
    assert full_house(family) == 35


def test_an_emptied_server_gets_the_sheet_back_with_a_copy(family):
    family.score("full", 30)
    family.look()
    deleting.remove(StoredGame.objects.all())
    OwnSheet.objects.all().delete()
    anew = Visitor()
    anew.hand_in(family.copy)
    assert (anew.totals, offered(anew)) == ([30, 0], [NAME])


def test_removing_a_sheet_keeps_its_games_and_has_a_way_back(family):
    finish(family)
    family.new_game(game="yatzy")
    for _repeat in range(2):
        page = parse(family.client.post(HERE + "remove/", follow=True))
        assert "is removed" in words(page.select_one(".undo-row"))
    assert offered(family) == []
    assert NAME in words(family.past[1])
    for _repeat in range(2):
        family.client.post(HERE + "bring-back/")
    assert offered(family) == [NAME]


def test_a_book_keeps_only_so_many(visitor, monkeypatch):
    monkeypatch.setattr(own_sheets, "MOST", 2)
    visitor.upload(sheet(name="A"))
    assert "can keep 2 own sheets" in visitor.upload(sheet(name="B"), sheet(name="C"), game_file())
    assert (offered(visitor), StoredGame.objects.count()) == (["A"], 0)


def test_an_import_holds_only_so_many_editions(visitor, monkeypatch):
    monkeypatch.setattr(limits, "IMPORT_EDITIONS", 2)
    assert "up to 2 different sheets" in visitor.upload(*(game_file(full=n) for n in (1, 2, 3)))


def test_delete_my_data_takes_the_sheets(family, stranger):
    stranger.upload(sheet(name="Theirs"))
    assert "your 1 own sheet" in words(parse(family.client.get("/past/erase/")))
    family.client.post("/past/erase/")
    assert list(OwnSheet.objects.values_list("name", flat=True)) == ["Theirs"]


def test_pruning_takes_only_the_old_sheets_of_books_without_games(family, stranger):
    stranger.upload(sheet(name="Theirs"))
    deleting.remove_abandoned_books(30)
    assert OwnSheet.objects.count() == 2
    OwnSheet.objects.update(changed=timezone.now() - timedelta(31))
    deleting.remove_abandoned_books(30)
    assert list(OwnSheet.objects.values_list("name", flat=True)) == [NAME]


def test_the_archive_carries_unplayed_sheets_and_the_latest_edition(family, stranger):
    finish(family)
    change(family, full=35)
    family.upload(sheet(name="Gran’s, dice"))
    archive = family.client.get("/past/games.zip").content
    assert len(set(zipfile.ZipFile(io.BytesIO(archive)).namelist())) == 3
    assert stranger.upload(("all.zip", archive)).startswith("1 game added.")
    assert stranger.upload(("all.zip", archive)) == "0 games added. 1 was here already."
    assert (sorted(offered(stranger)), full_house(stranger)) == ([NAME, "Gran’s, dice"], 35)


def test_each_name_has_its_own_standings_person_page_and_filter(visitor):
    visitor.upload(game_file(), game_file(18, full=35), game_file(name="Yatzy"))
    page = parse(visitor.client.get("/past/statistics/"))
    chips = [words(link) for link in page.select("[aria-labelledby=kinds] a")]
    assert chips == [NAME, "Yatzy (own sheet)", "All games"]
    assert " 95 " in words(page.select_one("tbody tr")) + " "
    person = parse(visitor.client.get("/past/statistics/person/", {"person": "Ada", "game": KIND}))
    assert "Full" in words(person)
    listed = parse(visitor.client.get("/past/", {"game": KIND}))
    assert (
        words(listed.select_one("#filter-game [selected]")),
        words(listed.select_one(".found span")),
    ) == (NAME, "2 games")


def test_so_far_keeps_a_sheet_apart_from_a_shipped_game_of_its_name(visitor):
    visitor.score("ones", 3)
    visitor.end_game()
    visitor.upload(sheet(name="Yahtzee"))
    visitor.new_game(game=kind_of("Yahtzee"))
    finish(visitor)
    heads = [words(head) for head in visitor.look().select(".so-far thead th")]
    assert heads[-2:] == ["Yahtzee", "Yahtzee (own sheet)"]


def test_a_result_can_be_added_on_an_own_sheet(visitor):
    visitor.upload(sheet())
    fields = {"token": "t" * 32, "kind": KIND, "name_1": "Ada", "total_1": 61}
    assert "60 at most" in words(parse(visitor.client.post("/past/add/", fields)))
    visitor.client.post("/past/add/", fields | {"total_1": 60})
    assert [words(game.select_one(".verdict bdi")) for game in visitor.past] == [NAME]


def test_more_names_another_table_that_plays_an_own_sheet(family):
    family.score("full", 30)
    family.new_game(game="yatzy", separate=True)
    assert f"Table 1: {NAME}" in words(parse(family.get("more/")))


def test_names_stay_text_in_every_page_and_file_name(visitor):
    kind = kind_of(AWKWARD)
    assert AWKWARD in visitor.upload(sheet(name=AWKWARD, box=AWKWARD))
    visitor.new_game(game=kind)
    finish(visitor)
    pages = [
        "/own/",
        "/past/",
        "/past/statistics/",
        "/past/add/",
        "/own-sheets/",
        f"/rules/{kind}/",
    ]
    pages += [visitor.url + route for route in ("new/", "rules/", "watch/", "text/")]
    pages += ["/past/statistics/person/?person=seat+1", "/rules/farkle/"]
    for path in pages:
        reply = visitor.client.get(path)
        assert (AWKWARD in parse(reply).get_text(), '<i>"Ø' in reply.text) == (True, False), path
        assert "<i>&quot;Ø" not in reply.text, path
    disposition = visitor.client.get(f"/own-sheets/{kind}/sheet.json")["Content-Disposition"]
    assert disposition == "attachment; filename*=utf-8''i%C3%B8-100xs-a.sheet.json"
    assert "''i%C3%B8-100xs-a-20" in visitor.get("game.json")["Content-Disposition"]


@pytest.mark.slow
def test_a_sheet_that_was_never_played_prints_blank(visitor):
    visitor.upload(sheet(name=AWKWARD, box="<b>Full</b>"))
    reply = visitor.client.get(f"/own-sheets/{kind_of(AWKWARD)}/sheet.pdf")
    [text] = pdfs.pages(reply.content)
    assert (AWKWARD in text, "<b>Full</b>" in text) == (True, True)
    assert reply["Content-Disposition"].endswith('100xs-a-blank.pdf"')
