"""The coach beyond Yahtzee: first rolls, an instant win, own sheets, and rules that have none."""

import pytest

from rules.moves import Throw
from scoresheet.coach import building, hindsight, opponent, solutions
from scoresheet.coach.solutions import RuleSet
from scoresheet.device import bridge
from tests import games
from tests.coach import solo
from tests.coach.own import ANY, own_data, own_sheet
from tests.visitor import HTMX, fields_of, parse, words

BOXES = [{"key": "any", "name": "<b>100%s</b>", "ways": ANY}, {"key": "sixes", "face": 6}]


@pytest.fixture(autouse=True)
def table():
    building.build(RuleSet.of(games.sheet(game="generala")))


@pytest.fixture
def generala(visitor):
    visitor.new_game(game="generala")
    visitor.post("aids/", {"coach": "on"})
    return visitor


def bring(visitor, game):
    visitor.upload(game)
    visitor.look(visitor.past[0].select_one("a[href^='/g']")["href"])


def advice(visitor, dice, left):
    page = parse(visitor.get("roll/", dice=dice, left=left))
    return [words(tip) for tip in page.select("#advice li")]


def test_only_the_first_roll_is_advised_at_its_higher_value(generala):
    assert advice(generala, "12345", 2)[0] == "Write 25 in Straight Best"
    assert advice(generala, "12345", 1)[0] == "Write 20 in Straight Best"


@pytest.mark.parametrize(("left", "marked"), [(2, "Straight First roll 25"), (0, "Straight 20")])
def test_only_one_of_a_boxs_two_values_is_marked(generala, left, marked):
    page = parse(generala.get("roll/", dice="12345", left=left))
    assert [words(button) for button in page.select(".advised")] == [marked]


def test_the_coach_takes_an_instant_win_and_says_that_its_averages_leave_it_out(generala):
    assert advice(generala, "22222", 2) == ["Write 50 in Generala Wins the game"]
    [advised] = parse(generala.get("roll/", dice="22222", left=2)).select(".advised")
    assert "wins the game" in words(advised)
    assert advice(generala, "22222", 1)[0] == "Write 50 in Generala Best"
    said = words(parse(generala.get("coach/")))
    assert "averages 151.9 points" in said
    assert "its averages leave that out" in said
    generala.change_setup(first_roll_wins=None)
    assert "leave that out" not in words(parse(generala.get("coach/")))


@pytest.mark.parametrize("points", [0, 50])
def test_a_first_roll_wins_for_the_coach_as_on_the_sheet_with_its_box_filled(generala, points):
    generala.score("five_of_a_kind", points)
    page = parse(generala.get("roll/", player=1, dice="22222", left=2))
    [tip] = page.select("#advice li")
    assert words(tip) == "Write 45 in 4 of a kind Wins the game"
    assert "wins the game" in words(page.select_one(".advised"))


def test_a_game_that_is_won_at_once_is_not_set_against_the_average(visitor):
    win = games.box("five_of_a_kind", "22222", first_roll=True)
    bring(visitor, games.data(win, game="generala"))
    said = words(parse(visitor.get("coach/")))
    assert "It found no slip in what it saw" in said
    assert "below the average" not in said


def test_the_look_back_counts_a_win_that_was_given_up():
    move = games.box("twos", "22222", first_roll=True)
    [turn] = hindsight.judged_turns(games.document(move, game="generala"))
    [choice] = turn.choices
    assert choice.best == "Write 50 in Generala"
    assert 100 < choice.cost < 260


@pytest.mark.parametrize("level", ["best", "gentle"])
def test_the_computer_takes_what_a_first_roll_gives(level):
    def after(roll):
        sheet = solo.start("generala", level).apply(Throw(player=1, held=(), thrown=roll, was=0))
        return sheet.apply(opponent.next_move(sheet, sheet.next_player, None))

    assert after((1, 2, 3, 4, 5)).total(1) == 25
    assert after((1, 1, 1, 1, 1)).won_outright


@pytest.mark.parametrize(
    ("game", "options", "reason"),
    [
        ("yams", {"columns": 3}, "several columns"),
        ("yams", {"plus_minus": True}, "count as their difference"),
        ("yamb", {}, "several columns"),
        ("maxi_yatzy", {}, "saved rolls"),
    ],
)
def test_rules_without_a_coach_say_why(visitor, game, options, reason):
    visitor.new_game(game=game)
    visitor.change_setup(**options)
    for route in ("aids/", "coach/"):
        assert reason in words(parse(visitor.get(route)).select_one(".warning"))
    assert visitor.post("aids/", {"coach": "on"}).status_code == 422


def test_a_change_to_such_rules_asks_first_and_keeps_the_computers_scores(visitor):
    visitor.new_game(game="yams")
    visitor.post("aids/", {"seat_2": "gentle"})
    visitor.score("ones", 3)
    visitor.score("twos", 4, player=2)
    asked = parse(visitor.change_setup(plus_minus="on"))
    assert "difference. The computer’s seat keeps its scores" in words(asked)
    assert visitor.names == ["Player 1", "Computer"]
    yes = asked.select_one("[name=agreed]")["value"]
    visitor.post("players/", fields_of(asked.select_one("form.setup")) | {"agreed": yes})
    assert (visitor.names, visitor.totals) == (["Player 1", "Player 2"], [3, 4])


def test_an_own_sheets_table_is_ordered_only_once_the_coach_is_asked_for(visitor, monkeypatch):
    ordered = []
    monkeypatch.setattr(building, "order", lambda r: ordered.append(r) or solutions.NotReady())
    bring(visitor, own_data(BOXES, [games.box("sixes", 6, player=2)]))
    visitor.get("aids/")
    visitor.post("aids/", {"seat_2": "gentle"})
    visitor.look(visitor.url)
    assert ordered == []
    visitor.post("aids/", {"coach": "on"})
    visitor.look(visitor.url)
    building.build(ordered[0])
    assert advice(visitor, "55554", 0)[0] == "Write 24 in <b>100%s</b> Best"


def test_the_device_says_why_an_own_sheet_has_no_best_play():
    assert "only a server" in bridge.fetch_solution(RuleSet.of(own_sheet(BOXES))).fault


def test_new_game_warns_where_the_rules_last_used_seat_no_computer(visitor):
    visitor.new_game(game="yams")
    visitor.change_setup(columns=3)
    visitor.new_game(game="yacht")
    visitor.post("aids/", {"seat_2": "gentle"})
    page = parse(visitor.get("new/"))
    offers = {each["value"]: each.parent for each in page.select("input[name=game]")}
    about = {game: page.find(id=f"about-{game}") or label for game, label in offers.items()}
    warned = {game for game, text in about.items() if "Without the computer" in words(text)}
    assert warned == {"yams", "yamb", "maxi_yatzy", "triple_yahtzee"}
    visitor.new_game(game="yams")
    assert visitor.names == ["Player 1"]


@pytest.mark.parametrize(
    ("game", "offered"),
    [
        (own_data(BOXES), True),
        (own_data(BOXES, columns=[{}, {}]), False),
        (games.data(game="yams"), True),
        (games.data(game="yams") | {"options": {"plus_minus": True}}, False),
    ],
)
def test_past_games_offers_the_coach_just_where_there_is_one(visitor, game, offered):
    bring(visitor, game | {"moves": [games.box("sixes", 6), {"end": True}]})
    assert ("What the coach says" in words(visitor.past[0])) == offered


def test_advice_that_was_waited_for_brings_the_mark_on_its_box(generala):
    address, waited = generala.url + "roll/?dice=33322", {"HX-Trigger": "advice"}
    page = parse(generala.client.get(address, headers=HTMX | waited))
    assert words(page.select_one("[hx-swap-oob] .advised")) == "Full house First roll 35"
    page = parse(generala.client.get(address, headers=HTMX))
    assert not page.select(".choices[hx-swap-oob]")
