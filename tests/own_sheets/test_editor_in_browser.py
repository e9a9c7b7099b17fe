"""Changing a sheet on a phone, and playing on it."""

import pytest
from playwright.sync_api import expect

from tests.browser.player import starting

pytestmark = pytest.mark.slow

COUNT_TAPS = """addEventListener("pointerdown", () => {
    sessionStorage.taps = Number(sessionStorage.taps ?? 0) + 1;
})"""


def open_editor(me):
    me.page.get_by_role("button", name=starting("More")).tap()
    follow(me, "Make your own sheet")


def follow(me, name):
    me.page.get_by_role("link", name=starting(name)).tap()


def field(me, label):
    return me.page.get_by_label(label, exact=True).last


def done(me, button="Done"):
    me.button(button).tap()
    expect(me.page.get_by_role("heading", name="Your own sheet")).to_be_visible()


@pytest.mark.both_builds
def test_a_full_house_of_30_takes_six_taps(arrive):
    me = arrive(script=COUNT_TAPS)
    open_editor(me)
    follow(me, "Full house")
    field(me, "Points").tap()
    me.page.keyboard.type("30")
    expect(me.page.locator("#preview")).to_contain_text("It can score 30.")
    me.page.reload()
    expect(field(me, "Points")).to_have_value("30")
    done(me)
    me.page.go_back()
    expect(field(me, "Points")).to_have_value("30")
    me.page.wait_for_load_state()
    me.page.go_forward()
    me.button("Save and play").tap()
    expect(me.box("Full house")).to_be_visible()
    assert me.page.evaluate("sessionStorage.taps") == "6"
    me.score("Full house", 30)
    me.expect_totals(30, 0)


def change(me, line, fields):
    """By keyboard, as taps this quick that land on one spot would count as a double tap."""
    me.page.get_by_role("link", name=starting(line)).press("Enter")
    for label, value in fields.items():
        field(me, label).fill(str(value))


def build_a_familys_yams(me):
    """A French family's sheet, from Yahtzee's. Rigole is four alike and the opposite face."""
    open_editor(me)
    for line, fields in {
        "Name of the sheet": {"Name": "Le Yams de Mamie"},
        "3 of a kind": {"Name": "Brelan"},
        "Small straight": {"Name": "Petite Suite", "Points": 25},
        "Large straight": {"Name": "Grande Suite", "Points": 35},
        "5 of a kind": {"Name": "Yams"},
        "The upper bonus": {"Bonus points": 30},
    }.items():
        change(me, line, fields)
        done(me)
    change(me, "Extras and the Joker", {"Points for each extra": 0})
    me.page.get_by_role("radio", name=starting("No Joker")).check()
    done(me)
    change(me, "Full house", {"Name": "Full", "Points": 30})
    put_after(me, "Sixes")
    change(me, "4 of a kind", {"Name": "Carré", "Points": 40})
    field(me, "Dice to add to the points").select_option(label="No dice")
    put_after(me, "Grande Suite")
    for name in ("Minus", "Plus"):
        change(me, "Add a box", {"Name": name, "Points": 0})
        field(me, "The dice must show").select_option(label="Any roll")
        field(me, "Dice to add to the points").select_option(label="All the dice")
        put_after(me, "Yams")
    change(me, "Add a box", {"Name": "Rigole", "Points": 50})
    field(me, "The dice must show").select_option(label="Exactly these dice…")
    for face in range(1, 7):
        if face > 1:
            me.button("Add another way to score").press("Enter")
            expect(me.page.get_by_label("Which dice").nth(face - 1)).to_be_focused()
        field(me, "Which dice").fill(f"{face}" * 4 + f"{7 - face}")
    last_way = me.page.get_by_role("group", name="Way 6")
    expect(last_way.get_by_role("img", name="dice 1 6 6 6 6")).to_be_visible()
    put_after(me, "Yams")


def put_after(me, box):
    me.page.get_by_text("Its place, and when it can score").press("Enter")
    field(me, "Place on the sheet").select_option(label=f"After {box}")
    done(me)


def test_a_familys_yams_is_built_in_the_editor_and_played(me):
    build_a_familys_yams(me)
    me.button("Save and play").tap()
    upper = {"Ones": 3, "Twos": 6, "Threes": 9, "Fours": 12, "Fives": 15, "Sixes": 24}
    lower = {"Full": 30, "Brelan": 21, "Petite Suite": 25, "Grande Suite": 35, "Carré": 40}
    last = {"Yams": 0, "Rigole": 50, "Plus": 26, "Minus": 11, "Chance": 18}
    card = upper | lower | last
    boxes = me.page.locator('button[aria-label*=", Player 1, empty"]')
    expect(boxes).to_have_count(16)
    labels = boxes.evaluate_all("all => all.map((box) => box.ariaLabel.split(',')[0])")
    assert labels == list(card)
    me.roll(2, 2, 5, 2, 2)
    me.choose("Rigole 50")
    for box, points in card.items():
        if box != "Rigole":
            me.score(box, points)
    me.expect_totals(69 + 30 + 151 + 105, 0)
