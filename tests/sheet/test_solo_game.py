"""Someone who plays alone wins nothing, and is first of nobody."""

import pytest

from rules import consequences
from scoresheet.management import terminal
from tests import games
from tests.visitor import parse, words

KIM = {"players": ["Kim"]}


def test_no_page_names_a_winner(visitor):
    visitor.change_setup(seats="1", name_1="Kim")
    visitor.play_many(*games.best_boxes())
    assert words(visitor.look().select_one(".turn")) == "Kim has finished Game over"
    assert words(visitor.page.select_one(".margin")) == "Kim scores 375 points"
    assert "Played alone" in words(visitor.past[0])
    text = parse(visitor.get("text/")).textarea.string
    assert text.splitlines()[1:] == ["Kim has finished", "Kim: 375"]
    for page in (visitor.page, parse(visitor.get("print/preview/"))):
        assert "1st" not in words(page)
        assert not page.select(".winner, li.won, .trophy")


def test_nor_does_the_command():
    drawn = terminal.draw(games.document(*games.best_boxes(), **KIM))
    assert drawn.endswith("Game over: Kim has finished")


def test_nor_is_a_game_won_by_removing_the_other_player():
    before = games.sheet(*games.best_boxes())
    after = games.sheet(*games.best_boxes(), games.setup((1, "Ada")))
    assert [*map(str, consequences.upsets(before, after))] == ["This ends the game."]


@pytest.mark.parametrize(
    ("moves", "question"),
    [
        ([games.FIFTY, {"end": True}], ["This ends the game."]),
        ([*games.best_boxes(), games.clear("ones", 5)], ["This opens the game again."]),
        ([*games.best_boxes(), games.setup((1, "Jo"))], ["This moves the result from Kim to Jo."]),
        (games.best_boxes(), []),
    ],
)
def test_nor_does_a_question(moves, question):
    before, after = games.sheet(*moves[:-1], **KIM), games.sheet(*moves, **KIM)
    assert [*map(str, consequences.upsets(before, after))] == question
