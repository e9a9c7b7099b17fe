import pytest
from django.conf import settings
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import translation

from rules.games.own import kind_of
from scoresheet.models import StoredGame
from scoresheet.past import exporting, listing
from tests import family_sheet
from tests.games import FIFTY, archive, data
from tests.visitor import fields_of, parse, words

TWO = "Date,Ida,Max\n2024-05-17,250,199\n2024-06-01,180,301\n"


def look_at(visitor, content, name="ours.csv"):
    file = SimpleUploadedFile(name, content if isinstance(content, bytes) else content.encode())
    return parse(visitor.client.post("/past/import/", {"files": file}, follow=True))


def send(visitor, page, button=None, **changes):
    form = page.select_one("form.spreadsheet")
    fields = fields_of(form)
    fields |= {s["name"]: s.select_one("[selected]")["value"] for s in form.select("select")}
    if button:
        fields[form.select_one(button)["name"]] = form.select_one(button)["value"]
    return parse(visitor.client.post(form["action"], fields | changes, follow=True))


def news(page):
    return words(page.select_one(".error, .cheer:not([hidden])"))


def shown(page):
    return [words(game) for game in page.select(".read-games li")]


def take(visitor, content, **changes):
    page = send(visitor, look_at(visitor, content), **changes)
    return news(send(visitor, page, "#import-results"))


def stored():
    rows = StoredGame.objects.order_by("started", "summary__date")
    games = (listing.describe((row.id, row.kind, row.summary, None)) for row in rows)
    return [(str(g.date), g.kind, [(r.name, r.total) for r in g.results]) for g in games]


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
    take(visitor, TWO, game="kniffel")
    page = look_at(visitor, "Datum;MAX;ida\n17.5.24;199;250")
    assert news(page) == "0 new games. 1 is here already."
    assert not page.select("#import-results")


def test_a_deleted_result_comes_back(visitor):
    take(visitor, TWO)
    visitor.client.post(visitor.past[0].select_one(".danger")["formaction"])
    assert take(visitor, TWO) == "1 game added. 1 was here already."
    assert StoredGame.objects.count() == 2


def test_a_corrected_result_is_still_known(visitor):
    take(visitor, TWO)
    address = f"/games/{StoredGame.objects.earliest('started').id}/result/"
    fields = fields_of(parse(visitor.client.get(address)).select_one("main form"))
    visitor.client.post(address, fields | {"total_1": 251})
    assert stored()[0][2] == [("Ida", 251), ("Max", 199)]
    assert news(look_at(visitor, TWO)) == "0 new games. 2 are here already."


def test_the_page_asks_for_the_order_of_day_and_month(visitor):
    page = look_at(visitor, "Date,Ida,Max\n04/05/2024,250,199")
    assert [words(b) for b in page.select("[name=order]")] == ["4 May 2024", "5 April 2024"]
    assert not page.select("#import-results")
    send(visitor, send(visitor, page, "[value=month-first]"), "#import-results")
    assert stored()[0][0] == "2024-04-05"


def test_the_columns_and_the_game_can_be_put_right(visitor):
    page = look_at(visitor, "Ida,Max,Pot\n10250,8000,5")
    assert 'column 3, "Pot"' in news(page)
    page = send(visitor, page, column_2="nothing")
    assert 'Row 2: "10250" cannot be imported' in news(page)
    send(visitor, send(visitor, page, game="farkle"), "#import-results")
    assert stored() == [("None", "farkle", [("Ida", 10250), ("Max", 8000)])]


def test_only_what_was_shown_is_imported(visitor):
    page = send(visitor, look_at(visitor, TWO), "#import-results", column_2="nothing")
    assert (shown(page)[0], stored()) == ("May 17, 2024 Yahtzee Ida 250", [])


@pytest.mark.parametrize("changes", [{"file": "x"}, {"game": "chess"}, {"column_1": ""}])
def test_a_form_that_was_not_ours_imports_nothing(visitor, changes):
    page = send(visitor, look_at(visitor, TWO), "#import-results", **changes)
    assert ("out of date" in news(page), stored()) == (True, [])


@pytest.mark.parametrize("language", dict(settings.LANGUAGES))
def test_our_export_adds_nothing_here_and_its_results_elsewhere(visitor, stranger, language):
    take(visitor, 'Date,=Ida,\'t Hart,May 1,Note\n2024-05-17,250,199,99,"-a; ""b""\nc"\n,25,99,,')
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
        "No date Yahtzee =Ida 25 't Hart 99",
    ]
    assert words(page.select_one(".left-out")) == "1 unfinished game is left out."
    assert take(stranger, export, ended_early="on") == "3 games added."


@pytest.mark.parametrize(
    ("files", "fault"),
    [
        ([("a.xlsx", archive({"xl/workbook.xml": ""}))], "save it as CSV"),
        ([("a.csv", archive({"xl/workbook.xml": ""}))], "save it as CSV"),
        ([("a.ods", b"")], "save it as CSV"),
        ([("a.csv", b"\xd0\xcf\x11\xe0")], "save it as CSV"),
        ([("a.csv", b"Hello")], "a.csv: No results were found"),
        ([("a.csv", TWO.encode()), data(FIFTY)], "Import a CSV file by itself"),
        ([("a.csv", (TWO + "2024-06-02,2x,99").encode())], 'Row 4: The total of "Ida" is "2x"'),
        ([("a.csv", b"Ida,Max\n" + b"25,99\n" * 10_001)], "10,000 games"),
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
