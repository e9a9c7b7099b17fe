import pytest
from playwright.sync_api import expect

from tests.browser.checks import check_axe
from tests.browser.player import starting


def value(me, points):
    return me.dialog.get_by_role("button", name=starting(points))


def type_in(me, box, *keys):
    me.box(box).click()
    for key in keys:
        me.page.keyboard.press(key)


@pytest.mark.both_builds
def test_two_taps_or_the_keyboard_pay_the_extra(me):
    me.score("5 of a kind", 50)
    me.box("Fours").click()
    expect(value(me, 20)).to_have_accessible_name("20 +100")
    check_axe(me)
    me.choose(20)
    me.expect_totals(170, 0)
    type_in(me, "4 of a kind", "2", "0", "Enter")
    me.expect_totals(290, 0)
    me.tap("Fives", "Without the bonus")
    me.expect_totals(315, 0)


def test_the_extra_follows_scores_that_are_still_waiting(me):
    me.score("Ones", 1)
    me.page.context.set_offline(True)
    me.tap("5 of a kind", 50)
    for box, player in [("Chance", "Player 1"), ("Sixes", "Player 2")]:
        me.box(box, player).click()
        expect(value(me, 30)).to_have_accessible_name("30")
        me.choose("Close")
    me.tap("Sixes", 30)
    me.expect_box("Sixes", "30 is not saved yet")
    me.tap("Chance", 30)
    me.page.context.set_offline(False)
    me.expect_totals(311, 0)


def test_a_wrong_number_is_refused_whole(me):
    type_in(me, "Full house", "3", "0", "Enter")
    expect(me.dialog).to_contain_text("30 is not a value for this box.")
    for key in ("2", "5", "Enter"):
        me.page.keyboard.press(key)
    me.expect_box("Full house", 25)


def test_held_dice_stay_held_over_a_reload(me):
    me.ask_for("On-screen dice")
    me.button("Roll").click()
    expect(me.dialog.locator("[data-started]:not([inert])")).to_be_attached()
    me.dialog.locator(".hand label").nth(1).click()
    me.page.reload()
    me.page.locator("#aids .primary").click()
    expect(me.dialog.get_by_role("checkbox").nth(1)).to_be_checked()
    expect(me.dialog.get_by_role("checkbox", checked=True)).to_have_count(1)
