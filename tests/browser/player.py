"""Does to a page what a player does, by the names that a screen reader would use."""

import re

from playwright.sync_api import expect

# A whole game of Yahtzee, worth 240.
GAME = {
    "Ones": 3,
    "Twos": 6,
    "Threes": 9,
    "Fours": 12,
    "Fives": 15,
    "Sixes": 18,
    "3 of a kind": 18,
    "4 of a kind": 0,
    "Full house": 25,
    "Small straight": 30,
    "Large straight": 40,
    "5 of a kind": 0,
    "Chance": 29,
}


def starting(text):
    return re.compile(rf"^{re.escape(str(text))}(\W|$)")


class Player:
    def __init__(self, page):
        self.page = page

    @classmethod
    def on_new_tab(cls, context, url, *, at_once=False):
        """Unless `at_once`, a first visit to the static site waits until its Python answers."""
        page = context.new_page()
        page.goto(url)
        page.locator("main:not(:has(progress, #join))").wait_for(
            timeout=60_000
        )  # past any page that leads on
        page.wait_for_load_state()
        if not at_once and page.locator("#ready-made").count():
            page.locator("html:not([data-starting])").wait_for(state="attached", timeout=60_000)
        return cls(page)

    def second_tab(self):
        return self.on_new_tab(self.page.context, self.page.url)

    @property
    def notices(self):
        return self.page.locator("#notices")

    def open_past_game(self):
        """The first line of Past games, which has its actions behind it."""
        self.page.locator(".past-evening summary").first.click()

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def box(self, box, player="Player 1"):
        return self.page.get_by_role("button", name=starting(f"{box}, {player}"))

    @property
    def dialog(self):
        return self.page.get_by_role("dialog")

    def choose(self, name):
        self.dialog.get_by_role("button", name=starting(name)).click()

    def unfold(self, name):
        self.dialog.locator("summary", has_text=name).click()

    def tap(self, box, value, player="Player 1"):
        self.box(box, player).click()
        self.choose(value or "Scratch")

    def score(self, box, value, player="Player 1"):
        self.tap(box, value, player)
        self.expect_box(box, value or "scratched", player)

    def expect_box(self, box, state, player="Player 1"):
        expect(self.box(box, player)).to_have_accessible_name(starting(f"{box}, {player}, {state}"))

    def roll(self, *faces):
        self.button("Enter dice").click()
        self.tap_faces(*faces)

    def tap_faces(self, *faces):
        for face in faces:
            self.dialog.locator(".faces").get_by_role("button", name=str(face)).click()

    def share(self, role):
        self.page.get_by_role("button", name="More").click()
        self.choose("Share")
        self.choose(role)
        link = self.dialog.get_by_label("Link", exact=True).input_value()
        self.choose("Close")
        return link

    def ask_for(self, *aids, computer=None):
        self.page.get_by_role("button", name="More").click()
        self.choose("Coach, dice")
        for aid in aids:
            self.dialog.get_by_role("checkbox", name=aid, exact=True).check()
        if computer:
            self.dialog.get_by_role("combobox").last.select_option(computer)
        self.choose("Save")
        expect(self.page.locator("#aids")).to_be_visible()

    def row(self, name):
        header = self.page.get_by_role("rowheader", name=starting(name))
        return self.page.get_by_role("row").filter(has=header).get_by_role("cell")

    def expect_totals(self, *totals):
        expect(self.row("Total")).to_have_text([str(total) for total in totals])

    def seat(self, *names):
        self.button("Players and rules").click()
        fields = self.dialog.get_by_role("textbox", name=starting("Name of"))
        expect(fields.first).to_be_visible()
        for index, name in enumerate(names):
            if index >= fields.count():
                self.choose("Add a player")
            fields.nth(index).fill(name)
        self.choose("Save")
        expect(self.page.get_by_role("columnheader").nth(len(names))).to_contain_text(names[-1])
