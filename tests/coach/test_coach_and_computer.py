import json
import random
from collections import Counter

import pytest

from scoresheet.coach import building, throwing
from scoresheet.coach.solutions import RuleSet
from tests import games
from tests.visitor import fields_of, parse, words


@pytest.fixture(autouse=True)
def table():
    building.build(RuleSet.of(games.sheet()))


@pytest.fixture
def seeded(monkeypatch):
    monkeypatch.setattr(throwing.secrets, "choice", random.Random(1).choice)


def ask_for(visitor, **aids):
    assert visitor.post("aids/", aids).status_code == 204
    visitor.look()


def throws(visitor):
    visitor.look()
    return [move for move in visitor.document["moves"] if "thrown" in move]


def computer_form(visitor):
    return fields_of(visitor.look().select_one("#computer"))


def test_a_table_that_only_keeps_score_gets_none_of_it(visitor):
    visitor.score("ones", 3)
    replies = [visitor.client.get("/"), visitor.get("players/"), visitor.get("roll/", dice="12346")]
    assert not any(b"coach" in reply.content.lower() for reply in replies)
    assert b"aids" not in replies[0].content


def test_the_coach_gives_the_best_play_and_what_the_others_cost(visitor):
    ask_for(visitor, coach="on")
    advice = words(parse(visitor.get("roll/", dice="12346", left=2)).select_one("#advice"))
    assert advice.startswith("Keep the 1-2-3-4 and roll again Best")
    assert "Keep the 2-3-4 and roll again 0.7 points worse" in advice
    assert "highest average, not for the win" in advice
    last = parse(visitor.get("roll/", dice="12346", left=0)).select_one("#advice li")
    assert words(last) == "Write 30 in Small straight Best"


def test_expected_scores_are_shown_unless_totals_are_hidden(visitor):
    visitor.score("five_of_a_kind", 50)
    lines = [words(line) for line in parse(visitor.get("coach/")).select(".line")]
    assert lines == ["Player 1 321", "Player 2 255"]
    visitor.change_setup(hide_totals="on")
    assert not parse(visitor.get("coach/")).select(".line")


def test_afterwards_it_names_the_costliest_choices(visitor):
    visitor.play(player=1, box="chance", dice="12345")
    visitor.play(player=1, box="five_of_a_kind", dice="66666")
    visitor.score("ones", 3, player=2)
    visitor.end_game()
    page = parse(visitor.get("coach/"))
    [slip] = map(words, page.select(".slip"))
    assert "Played: Write 15 in Chance Better: Write 40 in Large straight" in slip
    assert "could judge no turn" in words(page)


def test_farkle_is_reviewed_from_the_dice_set_aside(visitor):
    visitor.new_game(game="farkle")
    visitor.play(player=1, kept="6666,1,5")
    visitor.end_game()
    assert "Better: Set aside the 1 and bank 1100" in words(parse(visitor.get("coach/")))


@pytest.mark.parametrize("game", ["maxi_yatzy", "triple_yahtzee"])
def test_a_game_without_a_coach_says_so_and_seats_no_computer(visitor, game):
    ask_for(visitor, coach="on", seat_2="best")
    visitor.new_game(game=game)
    assert visitor.names == ["Player 1"]
    assert "has no coach" in words(parse(visitor.get("aids/")))
    assert visitor.post("aids/", {"coach": "on"}).status_code == 422


def test_changing_players_and_rules_keeps_the_aids(visitor):
    ask_for(visitor, screen_dice="on", seat_2="gentle")
    visitor.change_setup(name_1="Ada")
    assert visitor.names == ["Ada", "Computer"]
    assert visitor.page.select_one("#pick-up")


def test_a_repeat_or_a_reload_throws_nothing_and_three_rolls_are_all(visitor):
    for was in (0, 0, 1, 1, 2):
        visitor.post("dice/", {"player": 1, "was": was, "held": [0, 1] * bool(was)})
        visitor.get("dice/")
    assert b"no roll left" in visitor.post("dice/", {"player": 1, "was": 3}).content
    first, second, third = throws(visitor)
    assert first["thrown"][:2] == second["held"] == third["held"]


def test_dice_cannot_be_chosen_or_thrown_out_of_turn(visitor):
    visitor.play(player=1, thrown="66666")
    visitor.post("dice/", {"player": 2, "was": 0})
    assert throws(visitor) == []


def test_every_face_is_as_likely(seeded):
    assert all(900 < count < 1100 for count in Counter(throwing.fair(6000)).values())
    assert set(throwing.fair(600)) == {1, 2, 3, 4, 5, 6}


def test_the_roll_for_who_starts_is_made_once(visitor):
    first, second = (words(parse(visitor.post("draw/", {}))) for _ in range(2))
    assert first == second
    assert first.split(" starts")[0] in words(visitor.look().select_one(".turn"))


def test_the_computers_move_is_made_once_however_many_ask(visitor, stranger):
    ask_for(visitor, seat_2="best")
    visitor.score("ones", 3)
    stranger.join(visitor.link("score"))
    asked = [(device, computer_form(device)) for device in (visitor, stranger)]
    for device, _fields in asked:
        device.post("computer/", json.loads(device.page.select_one("[hx-trigger]")["hx-vals"]))
    assert len(throws(visitor)) == 1
    visitor.score("twos", 6)  # out of order, so that the computer is next again
    for device, fields in asked:
        device.post("computer/skip/", fields)
    visitor.look()
    assert sum(move.get("player") == 2 and "box" in move for move in visitor.document["moves"]) == 1


def test_after_undo_the_computer_waits_and_keeps_its_dice(visitor):
    ask_for(visitor, seat_2="gentle")
    visitor.score("ones", 3)
    visitor.post("computer/skip/", computer_form(visitor))
    totals = visitor.totals
    visitor.play(**fields_of(visitor.page.select_one("#undo-form")))
    assert not visitor.look().select("[hx-trigger]")
    visitor.post("computer/", computer_form(visitor))
    assert visitor.totals == totals
    for _ in range(2):
        visitor.play(**fields_of(visitor.look().select_one("#undo-form")))
    assert visitor.totals == [0, 0]


def test_a_whole_roll_with_nothing_in_it_is_called_a_farkle(visitor):
    visitor.new_game(game="farkle")
    ask_for(visitor, coach="on")
    assert "Nothing scores: a farkle." in words(parse(visitor.get("roll/", dice="223346")))


def test_saving_the_aids_keeps_what_another_device_has_changed_meanwhile(visitor):
    def panel():
        return fields_of(parse(visitor.get("aids/")).select_one("main form"))

    opened_earlier = panel()
    ask_for(visitor, screen_dice="on", seat_2="gentle")
    ask_for(visitor, **opened_earlier | {"coach": "on"})
    now = panel()
    assert (now["coach"], now["screen_dice"], now["seat_2"]) == ("on", "on", "gentle")
    del now["coach"]
    ask_for(visitor, **now)
    assert "coach" not in panel()
