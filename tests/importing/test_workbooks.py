import io
import zipfile
from datetime import date, datetime

import pytest

from rules.errors import Refusal
from scoresheet.importing.spreadsheets import workbooks
from tests.importing.files import card, workbook
from tests.importing.reading import opened

FIRST, SECOND = {"Ida": 250, "Max": 199}, {"Ida": 180, "Max": 301}


def games(spreadsheet):
    assert spreadsheet.questions == []
    return [(str(game.day), dict(game.scores)) for game in spreadsheet.games]


def with_part(content, name, change):
    changed = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(content)) as old,
        zipfile.ZipFile(changed, "w", zipfile.ZIP_DEFLATED) as new,
    ):
        for part in old.namelist():
            new.writestr(part, change(old.read(part)) if part == name else old.read(part))
    return changed.getvalue()


def test_a_cell_that_is_a_date_needs_no_order_and_letters_no_encoding():
    rows = [["", "Jürgen", "李"], [date(2024, 5, 4), 250.0, 199]]
    rows += [[datetime(2024, 6, 1, 23, 30), 180, 301], ["Ø", 215.125, 250]]  # noqa: DTZ001
    assert games(opened(workbook({"A": rows}))) == [
        ("2024-05-04", {"Jürgen": 250, "李": 199}),
        ("2024-06-01", {"Jürgen": 180, "李": 301}),
    ]


@pytest.mark.parametrize("name", ["2024-05-17", "17.5.24", "17052024 (2)", "Game 3, 17-05-2024"])
def test_a_tabs_name_gives_the_date(name):
    assert games(opened(workbook({name: card(FIRST)}))) == [("2024-05-17", FIRST)]


def test_tabs_that_sum_up_the_others_are_not_ticked_until_someone_says_so():
    tabs = {
        "List": [["Game", "Ida", "Max"], [1, 250, 199], [2, 180, 301]],
        "Records": [["", "Ida", "Max"], ["Top", 250, 301], ["Low", 180, 199]],
        "One": card(FIRST),
        "Two": card(SECOND),
        "Blank": card({"Ida": None, "Max": None}),
        "Old": card({"Ida": 111, "Max": 222}),
    }
    content = workbook(tabs, hidden=["Old"])
    assert [part.name for part in opened(content).ticked] == ["One", "Two"]
    chosen = opened(content, answers={"tab 2": "no", "tab 5": "yes"})
    assert games(chosen) == [("None", SECOND), ("None", {"Ida": 111, "Max": 222})]


def test_one_answer_goes_for_like_tabs():
    cards = [card(totals) for totals in (FIRST, SECOND)]
    for rows in cards:
        rows[-1][1:] = [total + 1 for total in rows[-1][1:]]  # they were added up wrongly
    content = workbook({"One": cards[0], "Two": cards[1]})
    [question] = opened(content).questions
    assert str(question.refusal).startswith('Tab "One", cell A16: ')
    assert len(games(opened(content, answers={question.about: "game"}))) == 2


SHEET = "xl/worksheets/sheet1.xml"
FAR_AND_EMPTY = b"<sheetData>" + b'<row><c r="XFD1"/></row>' * 200


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        (lambda xml: xml[:-40], "is damaged"),
        (lambda xml: xml + b" " * workbooks.MAX_UNPACKED, "30 MB once unpacked"),
        (lambda xml: xml.replace(b"<sheetData>", FAR_AND_EMPTY), "1,500,000 cells"),
    ],
)
def test_a_damaged_or_endless_workbook_is_refused(change, fault):
    with pytest.raises(Refusal, match=fault):
        opened(with_part(workbook({"A": card(FIRST)}), SHEET, change))
