"""The extra 5 of a kind in the picker and on paper, without JavaScript."""

import pytest

from scoresheet.management import terminal
from scoresheet.sheet import displays
from tests import games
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


def answer(visitor, label):
    forms = {words(form.button): form for form in visitor.look().select(".question form")}
    visitor.post("moves/", fields_of(forms[label]), headers={})


def test_the_answer_without_the_bonus_is_remembered(visitor):
    visitor.score("five_of_a_kind", 50)
    press(visitor, "fives", "Without the bonus: 25")
    assert not visitor.look().select(".question")


@pytest.mark.parametrize(("label", "total"), [("Move it to Sixes", 180), ("Leave it as it is", 80)])
def test_a_value_that_the_joker_rule_forbids_is_asked_about(visitor, label, total):
    visitor.score("five_of_a_kind", 50)
    visitor.score("four_of_a_kind", 30)
    assert "Sixes is open, so it must go there" in words(visitor.look().select_one(".question"))
    assert not parse(visitor.get("watch/")).select(".question")
    answer(visitor, label)
    assert (visitor.totals, visitor.page.select(".question")) == ([total, 0], [])


@pytest.mark.parametrize(("label", "winner"), [("Yes, add 100", "Ada wins"), ("No", "Bo wins")])
def test_the_winner_waits_for_an_answer_that_could_change_it(visitor, label, winner):
    bos = [games.box("large_straight", 40, 2), games.box("chance", 29, 2), games.box("ones", 3, 2)]
    moves = [games.FIFTY, games.box("fours", 20), *bos, {"end": True}]
    numbered = [move | {"id": f"m{number}"} for number, move in enumerate(moves)]
    visitor.hand_in({"id": "", "table": "", "document": games.data(*numbered) | {"id": "g"}})
    for page in (visitor.look(), parse(visitor.get("watch/"))):
        assert "One question first" in words(page.select_one(".turn"))
        assert "Was Ada’s 20 in Fours another 5 of a kind?" in words(page.select_one(".question"))
        assert not page.select(".winner, .margin, #rematch")
    assert "wins" not in words(visitor.past[0])
    assert "wins" not in terminal.draw(games.document(*moves))
    answer(visitor, label)
    assert winner in words(visitor.look().select_one(".margin"))


def test_move_shows_the_extra_that_an_entry_would_earn(visitor):
    visitor.score("five_of_a_kind", 50)
    visitor.score("fives", 25, player=2)
    page = parse(visitor.get("move/", cell="player=2&box=fives&column=1"))
    form = page.select_one(".choices form")
    assert words(form.button) == "Player 1 25 +100"
    visitor.post("moves/", fields_of(form), headers={})
    assert visitor.totals == [175, 0]


@pytest.mark.parametrize("generala", [0, 50])
def test_with_its_box_filled_every_box_offers_the_first_roll_win(visitor, generala):
    visitor.look("/generala/")
    visitor.score("five_of_a_kind", generala)
    assert "Another 5 of a kind" in picker(visitor, "four_of_a_kind")[1]
    forms = parse(visitor.get("roll/", player=1, dice="66666")).select(".choices form")
    first_rolls = [words(form.button) for form in forms if "first_roll" in fields_of(form)]
    assert len(first_rolls) == 9
    assert all("wins the game" in label for label in first_rolls)


def test_saved_rolls_are_offered_only_as_far_as_the_turn_allows():
    moves = [games.box("ones", 1), games.box("twos", 2), {"player": 1, "saved_rolls": 1}]
    cell = displays.grid_for(games.sheet(*moves, game="maxi_yatzy")).find("player=1")
    assert cell.offers == "-1 1"
