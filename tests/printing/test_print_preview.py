"""What Print lays out. None of this needs a PDF."""

import pytest

from scoresheet.printing import pdf
from tests import games
from tests.visitor import parse, row, words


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
    ],
)
def test_a_refusal_names_its_cause_and_keeps_the_choices(visitor, choices, cause):
    assert cause in words(preview(visitor, **choices).select_one("#problem"))
    response = visitor.get("sheet.pdf", paper="letter", **choices)
    assert response.status_code == 400
    assert cause in words(parse(response).select_one(".error"))
    assert parse(response).select_one("[name=paper][checked]")["value"] == "letter"


def test_two_cards_on_a_page_have_a_number_each(visitor):
    shown = preview(visitor, layout="cards", copies=2, numbered="on", page=2)
    assert [words(number) for number in shown.select(".above")] == ["No. 3", "No. 4"]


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
