import pytest
from django.conf import settings
from django.utils import translation

from rules.games.own import kind_of
from scoresheet.models import StoredGame
from scoresheet.past import exporting, listing
from tests import family_sheet
from tests.games import FIFTY, archive, data
from tests.importing.files import card, workbook
from tests.importing.pages import TWO, look_at, news, send, shown, stored, take
from tests.visitor import fields_of, parse, words


def test_the_games_are_shown_first_and_stored_once(visitor):
    page = look_at(visitor, TWO)
    assert shown(page) == [
        "May 17, 2024 Yahtzee Ida 250 Max 199",
        "June 1, 2024 Yahtzee Ida 180 Max 301",
    ]
    assert stored() == []
    assert news(send(visitor, page, "#import-results")) == "2 games added."
    assert news(send(visitor, page, "#import-results")) == "0 games added. 2 were here already."
    assert stored() == [
        ("2024-05-17", "yahtzee", [("Ida", 250), ("Max", 199)]),
        ("2024-06-01", "yahtzee", [("Ida", 180), ("Max", 301)]),
    ]


def test_equal_games_are_two_and_a_grown_file_adds_its_new_rows(visitor, stranger):
    again = "2024-06-01,180,301\n"
    assert take(visitor, TWO + again) == "3 games added."
    assert take(visitor, TWO + again + again) == "1 game added. 3 were here already."
    assert take(stranger, TWO) == "2 games added."


def test_a_game_is_known_however_the_file_is_laid_out(visitor):
    take(visitor, TWO, {"#game": "kniffel"})
    page = look_at(visitor, "Datum;MAX;ida\n1.6.24;301;180\n17.5.24;199;250")
    page = send(visitor, page, "[value='replace=no']")
    assert news(page) == "0 new games. 2 are here already."
    assert not page.select("#import-results")


def test_a_deleted_result_comes_back(visitor):
    take(visitor, TWO)
    visitor.client.post(visitor.past[0].select_one(".danger")["formaction"])
    assert take(visitor, TWO) == "1 game added. 1 was here already."
    assert len(stored()) == 2


def test_a_corrected_result_is_still_known(visitor):
    take(visitor, TWO)
    address = f"/games/{StoredGame.objects.earliest('started').id}/result/"
    fields = fields_of(parse(visitor.client.get(address)).select_one("main form"))
    visitor.client.post(address, fields | {"total_1": 251})
    assert stored()[0][2] == [("Ida", 251), ("Max", 199)]
    assert news(look_at(visitor, TWO)) == "0 new games. 2 are here already."


def test_the_page_asks_for_the_order_of_day_and_month(visitor):
    page = look_at(visitor, "Date,Ida,Max\n04/05/2024,250,199")
    assert [words(b) for b in page.select(".question button")] == ["May 4, 2024", "April 5, 2024"]
    assert (words(page.select_one("td.asked")), page.select("#import-results")) == (
        "04/05/2024",
        [],
    )
    send(visitor, send(visitor, page, "[value='order=month-first']"), "#import-results")
    assert stored()[0][0] == "2024-04-05"


def test_the_page_asks_for_the_year_and_the_game_and_counts_undated_games(visitor):
    page = look_at(visitor, "Date,Ida,Max\n,180,301\n17 May,250,199")
    page = send(visitor, page, changes={"#answer": "2020"})
    page = send(visitor, page, changes={"#answered-1": "2021"})
    assert news(page).startswith("2 new games. 1 has no date.")
    assert "Which game is this?" in words(page.select_one("[for=game]"))
    send(visitor, page, "#import-results", {"#game": "yatzy"})
    assert [game[:2] for game in stored()] == [("None", "yatzy"), ("2021-05-17", "yatzy")]
    assert not look_at(visitor, TWO, "Kniffel.csv").select(".setting.asked")


def test_the_game_that_is_proposed_can_have_such_totals(visitor):
    assert shown(look_at(visitor, "Ida,Max\n10250,8000")) == ["No date Farkle Ida 10250 Max 8000"]


def test_people_are_counted_renamed_matched_and_left_out(visitor):
    take(visitor, "Date,Ida,Jürgen\n2020-01-20,111,222")
    text = "Date,I.,Jürgen,Guest\n2024-05-17,250,199,\n2024-06-01,180,301,144"
    page = look_at(visitor, text.encode("mac_roman"))
    counts = [words(count) for count in page.select(".someone > span")]
    assert counts == ["2 games new here", "2 games new here", "1 game new here"]
    assert [option["value"] for option in page.select("#known option")] == ["Ida", "Jürgen"]
    changes = {"[type=text][value='I.']": "Ida", "[type=text][value^=J]": "Jürgen"}
    send(visitor, page, "#import-results", changes | {"#person-3": None})
    assert stored()[2] == ("2024-06-01", "yahtzee", [("Ida", 180), ("Jürgen", 301)])


def test_the_cells_are_marked_and_a_tap_changes_a_row_a_column_or_the_direction(visitor):
    page = look_at(visitor, "Date,Ida,Max,<b>\n2024-05-17,250,199,1\nSum,250,199,1")
    marks = [[cell["class"][0] for cell in row.select("td")] for row in page.select("tbody tr")]
    assert marks == [
        ["as-label", "as-name", "as-name", "as-out"],
        ["as-date", "as-total", "as-total", "as-out"],
        ["as-out"] * 4,
    ]
    assert words(page.select_one("#left-out")) == 'Left out: Column D ("<b>"), Row 3 ("Sum")'
    assert shown(send(visitor, page, changes={"#line-C": "nothing"})) == [
        "May 17, 2024 Yahtzee Ida 250"
    ]
    assert len(shown(send(visitor, send(visitor, page, "#line-3"), ".question button"))) == 2
    page = look_at(visitor, "Note,Swan,Ship\nIda,250,180\nMax,199,301")
    swapped = send(visitor, page, "[value^=turn]")
    assert shown(swapped)[0].startswith("No date Yahtzee Ida 250 Max 199")
    assert shown(send(visitor, swapped, "[value^=turn]")) == shown(page)


def test_a_long_table_has_pages_and_opens_at_a_question(visitor):
    text = TWO + "2024-06-02,222,111\n" * 50
    assert words(send(visitor, look_at(visitor, text), "[name=show]").select("tbody th")[1]) == "31"
    page = look_at(visitor, text + "2024-06-03,2x,111")
    assert words(page.select_one("td.asked")) == "2x"
    assert news(send(visitor, page, ".question button")).startswith("52 new games.")


def test_tabs_are_ticked_and_viewed(visitor):
    tabs = {f"{n} May 2024": card({"Ida": 200 + n, "Max": 150}) for n in (1, 2)}
    page = look_at(visitor, workbook(tabs | {"Empty": []}), "ours.xlsx")
    assert news(page).startswith("2 new games.")
    for number, name in enumerate([*tabs, "Empty"]):
        assert words(send(visitor, page, f"[value='{number} 0']").select_one("#cells h2")) == name
    send(visitor, send(visitor, page, changes={"#tab-0": None}), "#import-results")
    assert stored() == [("2024-05-02", "yahtzee", [("Ida", 202), ("Max", 150)])]


def test_only_what_was_shown_is_imported(visitor):
    page = send(visitor, look_at(visitor, TWO), "#import-results", {"#line-C": "nothing"})
    assert (shown(page)[0], stored()) == ("May 17, 2024 Yahtzee Ida 250", [])


@pytest.mark.parametrize(
    "changes", [{"[name=file]": "x"}, {"#game": "chess"}, {"[name=answers]": "[1]"}]
)
def test_a_form_that_was_not_ours_imports_nothing(visitor, changes):
    page = send(visitor, look_at(visitor, TWO), "#import-results", changes)
    assert ("out of date" in news(page), stored()) == (True, [])


@pytest.mark.parametrize("language", dict(settings.LANGUAGES))
def test_our_export_adds_nothing_here_and_its_results_elsewhere(visitor, stranger, language):
    take(visitor, 'Date,=Ida,\'t Hart,May 1,Note\n2024-05-17,250,199,99,"-a; ""b""\nc"\n?,125,99,,')
    visitor.upload(
        data(FIFTY, {"end": True}, players=["", ""]), data(FIFTY) | {"hide_totals": True}
    )
    with translation.override(language):
        rows = StoredGame.objects.order_by("started").values_list(*listing.COLUMNS)
        export = exporting.results_as_csv(map(listing.describe, rows), language)
    assert news(look_at(visitor, export)) == "0 new games. 3 are here already."
    page = look_at(stranger, export)
    assert sorted(shown(page)) == [
        'May 17, 2024 Yahtzee =Ida 250 \'t Hart 199 May 1 99 -a; "b" c',
        "No date Yahtzee =Ida 125 't Hart 99",
    ]
    assert words(page.select_one(".left-out")) == "1 unfinished game is left out."
    assert take(stranger, export, {"#ended-early": "yes"}) == "3 games added."


@pytest.mark.parametrize(
    ("files", "fault"),
    [
        ([("a.xlsx", archive({"xl/workbook.xml": ""}))], "The workbook is damaged"),
        ([("a.csv", archive({"content.xml": ""}))], "save it as .xlsx"),
        ([("a.ods", b"")], "save it as .xlsx"),
        ([("a.xlsx", b"\xd0\xcf\x11\xe0")], "without a password"),
        ([("a.csv", b"Hello")], "a.csv: No totals of Yahtzee were found"),
        ([("a.csv", TWO.encode()), data(FIFTY)], "Import a spreadsheet by itself"),
        ([("a.csv", b"Ida,Max\n" + b"125,99\n135,98\n" * 5001)], "10,000 games"),
        ([("plays.json", b'{"plays": [' + b"1, " * 400_000)], "cannot read this kind of file"),
        ([("plays.db", b"SQLite format 3\0\x10\0\xff")], "cannot read this kind of file"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_names_its_cause_and_imports_nothing(visitor, files, fault):
    assert fault in visitor.upload(*files)
    assert stored() == []


@pytest.mark.parametrize("name", ["Yams 2", "Yatzy", "Chance", family_sheet.AWKWARD])
def test_results_on_an_own_sheet_come_back_once_that_sheet_is_here(visitor, stranger, name):
    visitor.upload(family_sheet.game_file(name=name))
    visitor.client.post(
        "/past/add/", {"token": "t" * 32, "kind": "yahtzee", "name_1": "Cy", "total_1": 200}
    )
    export = visitor.client.get("/past/results.csv").content
    assert b'"=' not in export
    page = look_at(stranger, export)
    assert "is left out, as that sheet is not here" in words(page.select_one(".left-out"))
    assert take(stranger, export) == "1 game added."
    stranger.upload(family_sheet.sheet(name=name))
    assert take(stranger, export) == "1 game added. 1 was here already."
    assert stored().count(("2025-03-01", kind_of(name), [("Ada", 42), ("Bo", 0)])) == 2


def test_a_total_from_an_earlier_edition_of_a_sheet_does_not_refuse_our_export(visitor, stranger):
    visitor.upload(family_sheet.game_file(full=500))
    visitor.upload(family_sheet.game_file(started="2025-04-01T20:00:00+00:00"))
    export = visitor.client.get("/past/results.csv").content
    assert news(look_at(visitor, export)) == "0 new games. 2 are here already."
    stranger.upload(family_sheet.sheet())
    assert take(stranger, export) == "1 game added."
