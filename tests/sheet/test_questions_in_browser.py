"""A question from the server stays until it is answered."""

import json

import pytest
from playwright.sync_api import expect

from tests import games
from tests.browser.checks import check_axe

pytestmark = pytest.mark.slow


@pytest.fixture
def finished(me, home):
    """Ada has won by 30 to 20. Her Chance was the last entry, but for Bo's."""
    moves = [
        games.box(move["box"], points if move["box"] == "chance" else 0, player)
        for move in sorted(games.best_boxes(), key=lambda move: move["box"] == "chance")
        for player, points in [(1, 30), (2, 20)]
    ]
    file = {"name": "game.json", "mimeType": "application/json"}
    file["buffer"] = json.dumps(games.data(*moves)).encode()
    me.page.goto(home + "past/")
    me.page.locator("#files").set_input_files(file)
    me.button("Import").click()
    me.open_past_game()
    me.page.get_by_role("link", name="View").click()
    me.button("Back to scoring").click()
    expect(me.page.get_by_text("Ada wins!")).to_be_visible()
    me.page.wait_for_load_state()
    return me


def test_a_question_and_its_roll_outlast_time_and_other_scores(me):
    me.score("5 of a kind", 50)
    me.tap("Extra 5 of a kind", "Add one")
    me.expect_totals(150, 0)
    me.roll(6, 6, 6, 6, 6)
    me.dialog.get_by_label("Rolled by").select_option("1")
    me.choose("Sixes")
    expect(me.notices).to_contain_text("for this roll?")
    me.page.evaluate("{ const now = Date.now; Date.now = () => now() + 3_600_000 }")
    me.score("Ones", 1, "Player 2")
    me.page.reload()
    me.notices.get_by_role("button").first.click()
    me.expect_box("Sixes", 30)


def test_nobody_wins_while_a_question_is_open(finished):
    me = finished
    me.tap("Chance", 10, "Ada")
    expect(me.button("Yes, go ahead")).to_be_in_viewport()
    me.page.reload()
    expect(me.button("Yes, go ahead")).to_be_in_viewport()
    expect(me.page.get_by_text("Ada wins!")).to_be_hidden()
    expect(me.button("Rematch")).to_be_hidden()
    check_axe(me)
    me.button("Yes, go ahead").click()
    expect(me.page.get_by_text("Bo wins!")).to_be_visible()
    expect(me.button("Rematch")).to_be_visible()


def test_moves_that_build_on_a_questioned_undo_wait_for_the_answer(finished):
    me = finished
    me.page.context.set_offline(True)
    me.button("Undo").click()
    me.button("Undo").click()
    me.expect_box("Chance", "– is not saved yet", "Ada")
    me.tap("Chance", 11, "Ada")
    me.page.context.set_offline(False)
    expect(me.notices.locator(".notice")).to_have_count(1)
    me.button("Yes, go ahead").click()
    me.expect_totals(11, 0)
    expect(me.notices).to_be_empty()


def test_undo_takes_back_the_question_and_leaves_the_other_players_score(finished):
    me = finished
    me.tap("Chance", 10, "Ada")
    expect(me.button("Yes, go ahead")).to_be_visible()
    me.button("Undo").click()
    expect(me.notices).to_be_empty()
    expect(me.page.get_by_text("Ada wins!")).to_be_visible()
    me.expect_box("Chance", 20, "Bo")


def test_farkles_buttons_rest_while_a_question_about_a_slip_is_open(arrive, home):
    me = arrive(home + "farkle/")
    for turn, player in [(1, 1), (1, 2), (2, 1)]:
        me.box(f"Turn {turn}", f"Player {player}").click()
        me.page.keyboard.type("1000\n")
        me.expect_box(f"Turn {turn}", 1000, f"Player {player}")
    me.box("Turn 1").click()
    me.page.keyboard.type("10000\n")
    expect(me.notices).to_contain_text("Turn 1, Player 1, 10000: This ends the game")
    expect(me.page.locator(".next-turn")).to_have_attribute("inert", "")
    me.button("No").click()
    me.button("Farkle").click()
    me.expect_box("Turn 2", "farkle", "Player 2")


def test_a_later_score_can_be_undone_while_an_undo_is_asked_about(me):
    me.score("5 of a kind", 50)
    me.tap("Extra 5 of a kind", "Add one")
    me.button("Players and rules").click()
    me.dialog.get_by_label("100-point bonus").uncheck()
    me.choose("Save")
    me.choose("Yes, save")
    me.expect_totals(50, 0)
    me.button("Undo").click()
    expect(me.notices).to_contain_text("Undo: Player 1’s total goes from 50 to 150.")
    me.score("Sixes", 18, "Player 2")
    me.button("Undo").click()
    me.expect_totals(50, 0)
    me.button("Yes, go ahead").click()
    me.expect_totals(150, 0)
