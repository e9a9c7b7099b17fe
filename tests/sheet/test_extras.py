"""The extra 5 of a kind in the picker and on paper, without JavaScript."""

import pytest

from scoresheet.management import terminal
from scoresheet.sheet import displays
from tests import games, pdfs
from tests.visitor import fields_of, parse, row, words


def picker(visitor, box):
    page = parse(visitor.get("pick/", cell=f"player=1&box={box}&column=1"))
    form = page.select_one("form.picker")
    return form, {words(button): button for button in form.select("button:not([hidden])")}


def press(visitor, box, label):
    form, buttons = picker(visitor, box)
    fields = fields_of(form) | {buttons[label]["name"]: buttons[label]["value"]}
    return visitor.post("moves/", fields, headers={})


@pytest.mark.parametrize(("label", "total"), [("25 +100", 175), ("Without the bonus: 25", 75)])
def test_the_picker_pays_the_extra_unless_told_not_to(visitor, label, total):
    assert "25" in picker(visitor, "fives")[1]
    visitor.score("five_of_a_kind", 50)
    assert "25" not in picker(visitor, "fives")[1]
    press(visitor, "fives", label)
    assert visitor.totals == [total, 0]


def test_a_lower_box_pays_once_the_joker_may_go_there(visitor):
    visitor.score("five_of_a_kind", 50)
    assert [label for label in picker(visitor, "chance")[1] if "30" in label] == ["30"]
    visitor.score("sixes", 12)
    press(visitor, "chance", "30 +100")
    assert visitor.totals == [192, 0]


def test_an_extra_just_counted_by_hand_is_asked_about(visitor):
    visitor.score("five_of_a_kind", 50)
    visitor.play(player=1, extra=1)
    question = parse(press(visitor, "fives", "25 +100"))
    visitor.post("moves/", fields_of(question.select_one(".stack form")), headers={})
    assert visitor.totals == [175, 0]


def test_several_extras_read_as_a_product(visitor):
    visitor.score("five_of_a_kind", 50)
    for box, dice in [("ones", "11111"), ("twos", "22222"), ("threes", "33333")]:
        visitor.play(player=1, box=box, dice=dice)
    assert row(visitor.look(), "Extra 5 of a kind") == ["300 3×100", ""]


def test_the_prompt_stays_on_the_screen(visitor):
    visitor.score("five_of_a_kind", 50)
    assert "add one?" in visitor.score("fours", 20).text
    assert "add one?" not in pdfs.pages(visitor.get("sheet.pdf").content)[0]
    assert "add one?" not in visitor.get("watch/").text
    assert "add one?" not in terminal.draw(games.document(games.FIFTY, games.box("fours", 20)))


def test_saved_rolls_are_offered_only_as_far_as_the_turn_allows():
    moves = [games.box("ones", 1), games.box("twos", 2), {"player": 1, "saved_rolls": 1}]
    cell = displays.grid_for(games.sheet(*moves, game="maxi_yatzy")).find("player=1")
    assert cell.offers == "-1 1"
