import json

import pytest

from tests import games
from tests.visitor import fields_of, parse, words


def outcome(response):
    return json.loads(parse(response).select_one("#outcome").string)


def heading(visitor):
    return words(visitor.look().select_one(".news"))


@pytest.fixture
def finished(visitor):
    """Bo has won by a point."""
    ada, bo = (games.best_boxes(player=player)[:-1] for player in (1, 2))
    moves = [*ada, *bo, games.box("chance", 6), games.box("chance", 7, 2)]
    numbered = [move | {"id": f"m{n}"} for n, move in enumerate(moves)]
    visitor.hand_in({"document": games.data(*numbered) | {"id": "g"}})
    visitor.look()
    return visitor


def test_a_new_winner_waits_for_a_yes(finished):
    asked = outcome(finished.score("chance", 29, was=6, id="a"))
    assert (asked["text"], finished.totals) == ("This moves the win from Bo to Ada.", [351, 352])
    for _repeat in range(2):
        reply = finished.score("chance", 29, was=6, id="a", **asked["answers"][0]["adds"])
        assert (reply.status_code, finished.totals) == (200, [374, 352])


def test_a_yes_does_not_cover_another_outcome(finished):
    [yes] = outcome(finished.score("chance", 29, was=6))["answers"]
    assert finished.score("chance", 7, was=6, **yes["adds"]).status_code == 409


def test_the_question_works_without_javascript(finished):
    page = parse(finished.post("moves/", fields_of(finished.page.select_one("#undo-form")), {}))
    assert "This opens the game again" in words(page.main)
    finished.post("moves/", fields_of(page.select_one("main form")), {})
    assert finished.totals == [351, 345]


def test_typing_over_the_winners_name_asks(finished):
    page = parse(finished.change_setup(name_2="Eve"))
    assert words(page.select_one("#if-corrected")).startswith("This moves the win from Bo to Eve.")
    assert finished.names == ["Ada", "Bo"]
    finished.post("players/", fields_of(page) | {"agreed": page.select_one("#save-setup")["value"]})
    assert finished.names == ["Ada", "Eve"]


def test_new_rules_say_that_they_count_from_now_on(visitor):
    assert "from now on" not in words(parse(visitor.get("players/")))
    visitor.score("ones", 3)
    assert "Earlier turns and rolls are not scored again" in words(parse(visitor.get("players/")))
    assert visitor.change_setup(joker="off").status_code == 204
    assert heading(visitor).startswith("The new rules count from now on")


def test_undo_says_what_it_took_back_and_puts_it_back_once(visitor):
    visitor.score("five_of_a_kind", 50)
    visitor.play(player=1, box="fours", dice="44444", id="roll")
    visitor.play(undo="roll")
    assert heading(visitor).startswith("Took back “Player 1: 20 in Fours, and 100 extra”")
    again = fields_of(visitor.page.select_one("#redo-form"))
    assert [visitor.play(**again | {"id": id}).status_code for id in "ab"] == [200, 200]
    assert visitor.totals == [170, 0]
    assert visitor.page.select_one("#redo-form").has_attr("hidden")


def test_only_what_was_undone_can_be_put_back(visitor):
    visitor.score("five_of_a_kind", 50)
    visitor.play(player=1, extra=1, id="standing")
    assert outcome(visitor.play(redo="standing"))["text"] == "There is nothing to put back."


def test_a_form_whose_reply_was_lost_can_be_edited_and_saved_again(visitor):
    form = visitor.setup_form()
    for name in ("Ada", "Adele", "Adele", "Ada"):
        assert visitor.post("players/", form | {"name_1": name}).status_code == 204
        assert visitor.names[0] == name
    assert len(visitor.document["moves"]) == 3


@pytest.mark.parametrize(
    ("choice", "turn"),
    [({}, "Player 3’s turn Catching up: 2 turns"), ({"last_3": "on"}, "1’s turn Round 3 of 13")],
)
def test_a_latecomer_is_explained(visitor, choice, turn):
    for player in (1, 2):
        visitor.score("ones", 1, player)
        visitor.score("twos", 2, player)
    page = parse(visitor.post("players/rearrange/", visitor.setup_form() | {"rearrange": "add"}))
    assert "Has missed 2 turns" in words(page.select_one("#seat-3"))
    visitor.post("players/", fields_of(page) | choice)
    assert heading(visitor).endswith(turn)


def test_the_button_that_ends_a_game_asks_first(visitor):
    visitor.score("ones", 3)
    fields = fields_of(parse(visitor.get("new/")).select_one("[data-move]"))
    asked = outcome(visitor.play(**fields, end="true"))
    assert asked["text"] == "This ends the game, and the win goes to Player 1."
    assert visitor.play(**fields, end="true", sure="true").status_code == 409
    assert visitor.play(**fields, end="true", **asked["answers"][0]["adds"]).status_code == 200


def test_the_answer_to_a_doubt_is_no_yes_to_what_follows(visitor):
    visitor.score("five_of_a_kind", 50)
    visitor.play(player=1, box="fours", dice="44444")
    for box, points in [("five_of_a_kind", 50), ("large_straight", 40)]:
        visitor.score(box, points, player=2)
    visitor.play(player=2, box="sixes", dice="66666")
    visitor.end_game()
    [answer] = outcome(visitor.play(player=1, extra=1))["answers"]
    asked = outcome(visitor.play(player=1, extra=1, **answer["adds"]))
    assert asked["text"] == "This moves the win from Player 2 to Player 1."
