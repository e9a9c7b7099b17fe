"""Dates, paper and spreadsheets follow the browser's region."""

import pytest

from scoresheet.device import bundle
from scoresheet.frame import regions
from scoresheet.past import exporting
from scoresheet.printing import paper_size
from tests import games, pdfs


@pytest.fixture
def player(visitor):
    visitor.upload(games.finished(14, 1), games.finished(15, 2))
    moves = [games.FIFTY | {"id": "m"}]
    visitor.hand_in({"document": games.data(*moves) | {"id": "g", "started": "2026-03-14"}})
    visitor.look()
    return visitor


@pytest.mark.parametrize(
    ("header", "date"),
    [
        *((header, "March 14, 2026") for header in ("", "*", "en", "en-US,en;q=0.9", "en-CA")),
        *((header, "14 Mar 2026") for header in ("en-GB,en", "en-nz", "en-IN", "nl,en-US;q=0.5")),
        ("de-AT", "14. März 2026"),
        ("fr-CA", "14 mars 2026"),
        *((header, "14 de marzo de 2026") for header in ("es", "es-US")),
    ],
)
def test_dates_on_pages(player, header, date):
    for path in ("/past/", "/past/statistics/person/?person=ada"):
        assert date in player.client.get(path, headers={"Accept-Language": header}).text


def test_dates_on_paper(player):
    made = player.client.get(player.url + "sheet.pdf", headers={"Accept-Language": "en-GB"})
    assert "14 Mar 2026" in pdfs.pages(made.content)[0]


def test_english_by_choice_keeps_the_regions_dates(player):
    player.client.post("/preferences/", {"language": "en"})
    assert "14 Mar 2026" in player.client.get("/past/", headers={"Accept-Language": "de"}).text


@pytest.mark.parametrize("locale", ["django/conf/locale/en_GB", "scoresheet/locale/es_419"])
def test_the_device_gets_the_formats_of_regions(locale):
    assert f"{locale}/formats.py" in dict(bundle._app_files())


@pytest.mark.parametrize(
    ("name", "paper", "is_day_first"),
    [
        ("English_Canada", "letter", False),
        ("French_Canada.1252", "letter", False),
        ("Spanish_Mexico", "letter", True),
        ("English_United Kingdom", "a4", True),
        ("en_GB.UTF-8", "a4", True),
        ("es-Latn-MX", "letter", True),
        ("en-GB,en-US;q=0.8", "a4", True),
        ("C.UTF-8", "a4", False),
    ],
)
def test_a_locale_in_any_spelling(name, paper, is_day_first):
    assert paper_size.for_locale(name) == paper
    assert regions.named(name).puts_the_day_first == is_day_first


@pytest.mark.parametrize(
    ("header", "delimiter"),
    [("es-419,es", ","), ("es-PE", ","), ("es-AR", ";"), ("es", ";"), ("fil", ","), ("DE", ";")],
)
def test_what_comes_between_cells(header, delimiter):
    assert f'"Number"{delimiter}' in exporting.results_as_csv([], header).decode()


@pytest.mark.parametrize(
    "name",
    ["May 1", "Jan-5", "Okt. 26", "März 2026", "sept1", "mei 3", "WAHR", "Faux", "#N/A", "kr 5"],
)
def test_a_name_that_a_spreadsheet_would_convert_is_marked_as_text(name):
    assert exporting.as_text(name) == f"'{name}"


@pytest.mark.parametrize(
    "name", ["May", "Player 1", "Martin 2", "Julia 2", "Sandy", "May 1st prize"]
)
def test_other_names_are_left_alone(name):
    assert exporting.as_text(name) == name
