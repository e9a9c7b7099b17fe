"""The games on offer: a few in view, and the rest folded away."""

import pytest

from rules.registry import GAMES
from tests.family_sheet import sheet
from tests.visitor import fields_of, parse, words


def lists(visitor, language="en", route="new/"):
    reply = visitor.client.get(visitor.url + route, headers={"Accept-Language": language})
    choices = parse(reply).select("[name=game]")
    in_view = [choice["value"] for choice in choices if not choice.find_parent("details")]
    return in_view, [choice["value"] for choice in choices if choice.find_parent("details")]


def test_every_game_is_offered_once_and_few_are_in_view(visitor):
    in_view, folded = lists(visitor)
    assert sorted(in_view + folded) == sorted(GAMES)
    assert (in_view[0], "farkle" in in_view, len(in_view) <= 6) == ("yahtzee", True, True)


@pytest.mark.parametrize(("language", "game"), [("de", "kniffel"), ("sv", "yatzy")])
def test_the_languages_game_comes_next_to_the_current_one(visitor, language, game):
    assert lists(visitor, language)[0][:2] == ["yahtzee", game]
    assert lists(visitor, language, "another/")[0][0] == game


def test_the_games_played_lately_come_first(visitor):
    for game in ("triple_yahtzee", "kniffel", "maxi_yatzy"):
        visitor.new_game(game=game)
    assert lists(visitor)[0][:3] == ["maxi_yatzy", "kniffel", "triple_yahtzee"]


def test_many_own_sheets_leave_room_for_the_languages_game(visitor):
    visitor.upload(*(sheet(name=f"Ours {number}") for number in range(9)))
    in_view, folded = lists(visitor, "de")
    assert in_view[-1] == "short"
    assert (len(in_view), "kniffel" in in_view, len(folded)) == (6, True, len(GAMES) + 3)


def test_a_folded_game_stays_chosen_and_in_sight_when_a_name_is_added(visitor):
    fields = fields_of(parse(visitor.get("new/")).select_one("form.new-game"))
    page = parse(visitor.post("new/name/", fields | {"game": "yamb", "name": "Cy"}))
    assert page.select_one("details[open] [name=game][checked]")["value"] == "yamb"


def test_a_game_says_what_else_it_is_called(visitor):
    for reply in (visitor.get("new/"), visitor.get("another/"), visitor.client.get("/rules/")):
        assert "Also called Zilch, 10,000" in words(parse(reply))
