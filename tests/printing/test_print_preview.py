"""What Print lays out. None of this needs a PDF."""

import pytest
from django.utils import translation

from rules.registry import GAMES
from scoresheet.printing import pdf
from scoresheet.printing.choices import Choices
from scoresheet.printing.forms import PrintForm
from scoresheet.printing.layouts import lay_out
from tests import games
from tests.visitor import fields_of, parse, row, words


@pytest.fixture(autouse=True)
def no_pdf_maker(monkeypatch, tmp_path):
    monkeypatch.setattr(pdf, "renderer", pdf.Renderer([str(tmp_path / "absent")]))


def open_game(visitor, *moves, **setup):
    numbered = [move | {"id": f"m{n}"} for n, move in enumerate(moves)]
    visitor.hand_in({"document": games.data(*numbered, **setup) | {"id": "g"}})
    visitor.look()


def preview(visitor, **choices):
    return parse(visitor.get("print/preview/", **choices))


def test_the_preview_is_the_page_that_is_printed(visitor):
    open_game(visitor, games.box("threes", 9))
    choices = {"title": "<b>Cup", "copies": 3, "numbered": "on", "paper": "letter"}
    shown = preview(visitor, page=2, **choices)
    assert words(shown.select_one("#caption")) == "Page 2 of 3"
    assert words(shown.select_one(".paper-title")) == "<b>Cup"
    assert row(shown, "Threes") == ["9", ""]
    printed = parse(visitor.get("sheet.pdf", **choices)).select(".leaf")
    assert (len(printed), printed[1]) == (3, shown.select_one(".leaf"))


@pytest.mark.parametrize(("page", "caption"), [("9", "Page 2 of 2"), ("x", "Page 1 of 2")])
def test_a_page_that_is_not_there_gives_the_nearest(visitor, page, caption):
    assert words(preview(visitor, copies=2, page=page).select_one("#caption")) == caption


@pytest.mark.parametrize(
    ("choices", "cause"),
    [
        ({"copies": 51}, "51 pages, and 50 is the most"),
        ({"copies": 26, "layout": "named"}, "copies to 25 or fewer"),
        ({"copies": 10**30}, "50 pages"),
        ({"copies": 0}, "whole number"),
        ({"copies": ""}, "whole number"),
        ({"copies": "two"}, "whole number"),
        ({"title": "x" * 61}, "60 characters"),
        ({"layout": "card", "per_page": 3}, "1, 2 or 4 cards"),
    ],
)
def test_a_refusal_names_its_cause_and_keeps_the_choices(visitor, choices, cause):
    assert cause in words(preview(visitor, **choices).select_one("#problem"))
    response = visitor.get("sheet.pdf", paper="letter", **choices)
    assert response.status_code == 400
    assert cause in words(parse(response).select_one(".error"))
    assert parse(response).select_one("[name=paper][checked]")["value"] == "letter"


@pytest.mark.parametrize(
    ("choices", "numbers"),
    [
        ({"layout": "cards", "copies": 2}, [1, 2, 3, 4]),
        ({"layout": "named", "copies": 2}, [1, 2, 3, 4]),
        ({"layout": "named", "per_page": 4}, [1, 2, 3, 4]),
        ({"layout": "names", "copies": 2}, [1, 2]),
    ],
)
def test_every_card_and_sheet_has_its_own_number(visitor, choices, numbers):
    printed = parse(visitor.get("sheet.pdf", numbered="on", **choices))
    assert [words(number) for number in printed.select(".above")] == [f"No. {n}" for n in numbers]


@pytest.mark.parametrize("game", ["yahtzee", "yamb", "farkle"])
def test_a_sheet_with_nothing_on_it_prints_blank_with_its_names(visitor, game):
    open_game(visitor, game=game)
    printed = parse(visitor.get("sheet.pdf")).select_one(".leaf")
    assert printed == preview(visitor, layout="names").select_one(".leaf")
    assert {words(cell) for cell in printed.select("td")} == {""}
    assert "Ada Bo" in words(printed.thead)
    assert words(visitor.page.select_one(".paper-line")) == "Date"


def test_a_scratch_is_something_on_the_sheet(visitor):
    open_game(visitor, games.box("ones", 0))
    assert row(preview(visitor), "Total") == ["0", "0"]
    assert not visitor.page.select(".untouched")


@pytest.mark.parametrize(
    ("layout", "ticked"), [("current", [1, 0]), ("blank", [0] * 6), ("cards", [0] * 12)]
)
def test_extras_have_tick_boxes(visitor, layout, ticked):
    open_game(visitor, games.FIFTY, {"player": 1, "box": "fours", "dice": [4] * 5})
    cells = preview(visitor, layout=layout).select(".ticks")
    assert [len(cell.select(".ticked")) for cell in cells] == ticked
    assert {len(cell.select("i")) for cell in cells} == {3}


def test_a_pasted_list_fills_pages_of_cards_and_leaves_the_rest_nameless(visitor):
    fields = fields_of(parse(visitor.get("print/")).select_one("form.print"))
    fields |= {"layout": "card", "per_page": 4, "named": "on", "names": "A\nB\nC\nD\n<b>E"}
    shown = preview(visitor, page=2, **fields)
    assert words(shown.select_one("#caption")) == "5 names · Page 2 of 2"
    assert [words(line) for line in shown.select(".paper-line")] == ["Name <b>E"] + ["Name"] * 3


def test_a_refused_list_is_still_in_its_field(visitor):
    names = "\n".join(f"Guest {number}" for number in range(1, 52))
    page = parse(visitor.get("sheet.pdf", layout="named", names=names))
    assert "51 names" in words(page.select_one(".name-list .error"))
    assert page.textarea.string.strip() == names
    assert fields_of(page.select_one("form.print")).items() >= {("layout", "card"), ("named", "on")}


@pytest.mark.parametrize(
    ("fields", "choices"),
    [
        ({"layout": "names"}, Choices("blank", "a4", ("Ada", "Bo"))),
        ({"layout": "named"}, Choices("card", "a4", ("Ada", "Bo"))),
        ({"layout": "cards"}, Choices("card", "a4", per_page=2)),
        ({"layout": "card", "names": "x" * 99, "no_note": "on"}, Choices("card", "a4")),
        ({"layout": "blank", "per_page": "4"}, Choices("blank", "a4")),
        ({"named": "on", "names": "x" * 99}, Choices("current", "a4")),
    ],
)
def test_what_is_printed_is_one_value_without_the_choices_that_do_not_apply(fields, choices):
    form = PrintForm(games.document(), fields | {"paper": "a4"})
    assert form.is_valid()
    assert form.printout.choices == choices


def largest_sheet():
    ways = [{"total": n, "points": n, "first_roll": n} for n in range(10, 22)]
    boxes = [{"key": f"box{n}", "name": f"Box {n}", "ways": ways} for n in range(30)]
    return {"name": "Ours", "dice": 6, "boxes": boxes}


def test_boxes_that_take_long_to_explain_still_share_a_page(visitor):
    open_game(visitor, game=largest_sheet())
    shown = preview(visitor)
    assert (len(shown.select("tr.box")), shown.select(".hint")) == (30, [])


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("per_page", [2, 4])
def test_every_games_cards_fit_a_page_in_german(game, per_page):
    with translation.override("de"):
        choices = Choices("card", "letter", per_page=per_page)
        assert lay_out(games.document(game=game), choices).per_page == per_page


@pytest.mark.parametrize(
    ("game", "large", "cause"), [(largest_sheet(), "", "many boxes"), ("yahtzee", "on", "large")]
)
def test_cards_that_would_not_fit_are_fewer_to_a_page_and_say_so(visitor, game, large, cause):
    open_game(visitor, game=game)
    shown = preview(visitor, layout="card", per_page=4, large=large)
    assert cause in words(shown.select_one("#remark"))
    assert len(shown.select(".part")) < 4
    assert shown.select_one("#caption")["data-pages"] == "1"


@pytest.mark.parametrize(
    ("choices", "notes"), [({}, 1), ({"no_note": "on"}, 0), ({"layout": "names"}, 0)]
)
def test_the_note_goes_with_the_scores_unless_left_out(visitor, choices, notes):
    open_game(visitor, {"note": "Tea"})
    assert len(preview(visitor, **choices).select(".paper-note")) == notes


def test_a_note_that_cannot_fit_is_said_to_have_its_own_page(visitor):
    open_game(visitor, {"note": "W" * 500}, game="maxi_yatzy")
    shown = preview(visitor, large="on", paper="letter", page=2)
    assert "a page of its own" in words(shown.select_one("#remark"))
    assert (words(shown.select_one(".paper-note")), shown.table) == ("W" * 500, None)


@pytest.mark.parametrize("large", ["", "on"])
def test_a_long_game_of_farkle_has_every_round_once_and_the_totals_last(visitor, large):
    turns = [games.bank(500, player) for _ in range(70) for player in (1, 2)]
    open_game(visitor, *turns, game="farkle", target=100_000)
    leaves = parse(visitor.get("sheet.pdf", large=large)).select(".leaf")
    rounds = [words(name) for leaf in leaves for name in leaf.select("tbody th")]
    assert rounds == [str(number) for number in range(1, 71)]
    assert [leaf for leaf in leaves if leaf.select(".total")] == leaves[-1:]


def test_a_stranger_gets_no_preview(visitor, client):
    visitor.score("threes", 9)
    response = client.get(visitor.url + "print/preview/", SERVER_NAME="localhost")
    assert response.status_code in (403, 404)
