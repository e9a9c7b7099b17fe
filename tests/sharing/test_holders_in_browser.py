import pytest
from playwright.sync_api import expect

from tests.browser.checks import check_axe

pytestmark = pytest.mark.slow

COUNT_BUZZES = "window.buzzes = 0; navigator.vibrate = () => { window.buzzes += 1; };"


def answer(device, name):
    question = device.page.get_by_role("group", name="Which one are you?")
    question.get_by_role("button", name=name).click()
    expect(question).to_be_hidden()


def test_two_phones_know_whose_they_are(me, arrive):
    me.seat("Ada", "Bo")
    me.page.get_by_role("button", name="More").click()
    for step in ("Share", "For scoring"):
        me.choose(step)
    bo = arrive(me.dialog.get_by_label("Link", exact=True).input_value(), COUNT_BUZZES)
    check_axe(bo)
    answer(bo, "Bo")
    expect(me.dialog.locator(".here")).to_have_text("Bo has joined")
    me.choose("Close")
    answer(me, "Ada")
    expect(me.page).to_have_title("Your turn · Yahtzee · Scoresheet")

    bo.page.get_by_role("button", name="More").click()
    bo.choose("Which one are you?")
    bo.dialog.get_by_role("checkbox", name="Buzz").check()
    check_axe(bo)
    bo.choose("Save")
    expect(bo.page.locator("#game")).to_have_attribute("data-signals", "buzz")
    me.score("Ones", 3, "Ada")
    expect(bo.page.locator(".turn strong")).to_have_text("Your turn")
    expect(me.page).to_have_title("Yahtzee · Scoresheet")
    assert bo.page.evaluate("buzzes") == 2  # the first was a sample

    bo.score("Ones", 2, "Bo")
    me.score("Twos", 4, "Ada")
    bo.score("Twos", 6, "Bo")
    me.expect_totals(7, 8)
    me.page.route("**/moves/", lambda route: route.abort())
    for box in ("Twos", "Ones"):
        me.button("Undo").press("Enter")
        expect(me.box(box, "Ada")).to_have_attribute("data-waiting", "–")
    expect(me.page).to_have_title("Yahtzee · Scoresheet")
    me.page.unroute("**/moves/")
    bo.expect_totals(0, 8)
    for total in (3, 7):
        me.button("Put it back").press("Enter")
        me.expect_totals(total, 8)
