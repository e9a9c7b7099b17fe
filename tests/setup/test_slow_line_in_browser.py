"""No reply takes back what was typed or ticked while its request was under way."""

import pytest
from playwright.sync_api import expect

from tests.waiting import until

pytestmark = pytest.mark.slow


class HeldReplies:
    def __init__(self, page, address):
        self.page, self.held = page, []
        page.route(address, lambda route: self.held.append(route))

    def release(self):
        until(lambda: self.held, self.page)
        with self.page.expect_request_finished():
            self.held.pop(0).continue_()


def test_players_are_added_and_named_before_any_reply(me):
    me.button("Players and rules").click()
    replies = HeldReplies(me.page, "**/rearrange/")
    me.choose("Add a player")
    me.page.keyboard.type("Carl")
    me.dialog.get_by_role("checkbox", name="100-point bonus").uncheck()
    me.choose("Add a player")
    me.page.keyboard.type("Do")
    replies.release()
    expect(me.dialog.locator("#starts-3")).to_be_attached()
    me.page.keyboard.type("r")
    replies.release()
    expect(me.dialog.locator("#starts-4")).to_be_attached()
    me.page.keyboard.type("a\n")
    expect(me.page.get_by_role("columnheader")).to_contain_text(["Player 2", "Carl", "Dora"])
    expect(me.page.locator(".house-rules")).to_have_text("Rolling five alike again earns no bonus.")


def test_new_game_takes_names_at_once_and_keeps_ticks_over_a_reply(me):
    me.button("New game").click()
    replies = HeldReplies(me.page, "**/new/name/")
    name = me.dialog.get_by_label("Someone new")
    name.press_sequentially("Cy\nCY\n" + "x" * 31 + "\n")
    me.dialog.get_by_role("checkbox", name="Player 1").uncheck()
    me.dialog.get_by_role("radio", name="A short game").check()
    name.fill("Di")
    name.press_sequentially("\nEv")
    replies.release()
    expect(me.dialog.locator(".error")).to_be_visible()
    me.page.keyboard.type("e")
    me.choose("Start a new game")
    heads = me.page.get_by_role("columnheader")
    expect(heads).to_contain_text(["Short game", "Player 2", "Cy", "Di", "Eve"])
    expect(heads).to_have_count(5)
