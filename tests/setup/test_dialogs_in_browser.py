"""Naming the players, whose turn it is, moving a score, and what fits on a small phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.checks import scrolling

pytestmark = pytest.mark.slow

SMALL = {"viewport": {"width": 360, "height": 640}}


def expect_no_scroll(me):
    assert not scrolling(me.dialog)


def test_enter_goes_from_name_to_name_and_saves_on_the_last(me):
    me.button("Players and rules").click()
    me.dialog.locator("[data-started]").wait_for()
    me.choose("Add a player")
    expect(me.dialog.get_by_role("textbox", name="Name of Player 3")).to_be_focused()
    me.dialog.get_by_role("textbox", name="Name of Player 1").focus()
    me.page.keyboard.type("Ada\nBo\nCy\n")
    expect(me.page.get_by_role("columnheader")).to_contain_text(["Ada", "Bo", "Cy"])


def test_a_tapped_name_is_selected_so_that_typing_replaces_it(me):
    me.seat("Ada", "Bo")
    me.page.get_by_role("columnheader", name="Bo").get_by_role("button").click()
    expect(me.dialog.get_by_role("textbox", name="Name of Player 2")).to_be_focused()
    me.page.keyboard.type("Cy\n")
    expect(me.page.get_by_role("columnheader")).to_contain_text(["Ada", "Cy"])


def test_players_and_rules_opens_short_and_its_folds_stay_as_they_are(arrive):
    me = arrive(**SMALL)
    me.seat("Ada", "Bo", "Cy", "Di")
    me.button("Players and rules").click()
    expect(me.dialog.get_by_role("checkbox", name="100-point bonus")).to_be_in_viewport()
    expect_no_scroll(me)
    me.unfold("More rules")
    me.choose("Move Bo up")
    expect(me.dialog.get_by_role("textbox").first).to_have_value("Bo")
    expect(me.dialog.locator("details[open] summary")).to_have_text(["More rules"])


def test_the_picker_says_whose_turn_it_is_also_while_scores_wait(me):
    me.score("Ones", 1)
    me.page.context.set_offline(True)
    me.box("Twos").click()
    expect(me.dialog).to_contain_text("It is Player 2’s turn.")
    me.choose("Close")
    me.tap("Ones", 2, "Player 2")
    me.box("Threes", "Player 2").click()
    expect(me.dialog).to_contain_text("It is Player 1’s turn.")
    me.choose("Close")
    me.box("Twos").click()
    expect(me.dialog).not_to_contain_text("’s turn")


@pytest.mark.both_builds
def test_a_score_is_moved_and_one_undo_takes_that_back(me):
    me.tap("Fours", 12)
    me.box("Fours").click()
    me.choose("Move")
    me.choose("Player 2")
    me.expect_totals(0, 12)
    me.expect_box("Fours", "empty")
    me.button("Undo").click()
    me.expect_totals(12, 0)


def test_the_longest_picker_needs_no_scroll_on_a_small_phone(arrive):
    me = arrive(**SMALL)
    me.score("5 of a kind", 50)
    me.score("Sixes", 6)
    me.box("Chance").click()
    expect(me.button("Without the bonus: 30")).to_be_in_viewport(ratio=1)
    expect_no_scroll(me)
