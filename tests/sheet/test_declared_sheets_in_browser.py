"""Four columns on a small phone, and what a first roll adds."""

import pytest
from playwright.sync_api import expect

from tests.browser.checks import check_axe

pytestmark = pytest.mark.slow

SMALL_PHONE = {"viewport": {"width": 360, "height": 640}}


def box(me, name, column, player="Player 1"):
    return me.page.locator(f'button[data-title="{name}, {player}, column {column}"]')


def test_part_of_a_yamb_on_a_small_phone_and_without_the_server(arrive, home):
    me = arrive(home + "yamb/", **SMALL_PHONE)
    box(me, "Ones", "Down").click()
    me.choose(3)
    me.expect_totals(3, 0)
    for name, column in [("Ones", "Down"), ("Yamb", "Up"), ("Max", "Free"), ("Ones", "Announced")]:
        cell = box(me, name, column, "Player 2")
        expect(cell).to_be_in_viewport(ratio=0.98)
        assert cell.bounding_box()["width"] >= 44
        assert cell.bounding_box()["height"] >= 30
    expect(me.page.get_by_role("rowheader", name="Ones")).to_be_in_viewport(ratio=1)
    expect(me.page.locator(".leaders li").first).to_have_text("1st Player 1 3")
    expect(me.page.locator(".leaders li").last).to_be_in_viewport(ratio=1)
    check_axe(me)

    me.page.route("**/moves/", lambda route: route.abort())
    expect(box(me, "4 of a kind", "Up")).to_be_hidden()
    box(me, "Yamb", "Up").click()
    me.choose(80)
    expect(box(me, "Full house", "Up")).to_be_hidden()
    box(me, "4 of a kind", "Up").click()
    me.choose(44)
    me.page.unroute("**/moves/")
    me.expect_totals(127, 0)


def test_part_of_a_generala_up_to_an_outright_win(arrive, home):
    me = arrive(home + "generala/", **SMALL_PHONE)
    me.button("Players and rules").click()
    me.dialog.get_by_role("checkbox", name="Double Generala").check()
    me.choose("Save")
    me.box("Double").click()
    expect(me.dialog).to_contain_text("can only be scratched")
    expect(me.dialog.locator(".values")).to_have_count(0)
    me.choose("Close")

    me.page.route("**/moves/", lambda route: route.abort())
    me.box("Generala").click()
    me.dialog.get_by_role("button", name="50", exact=True).click()
    me.box("Double").click()
    me.dialog.get_by_role("button", name="100", exact=True).click()
    me.tap("Straight", 25)
    me.page.unroute("**/moves/")
    me.expect_totals(175, 0)

    me.roll(2, 2, 2, 5, 5)
    me.button("Full house First roll 35").click()
    me.expect_totals(175, 35)
    me.tap("Generala", "50 First roll: wins the game", "Player 2")
    expect(me.page.locator(".margin")).to_contain_text("Player 2 wins outright")
    check_axe(me)
