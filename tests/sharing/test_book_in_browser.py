"""A household's devices, as they are used."""

import re

import pytest
from playwright.sync_api import expect

from tests import pdfs
from tests.browser.checks import check_axe

ANDROID = "Mozilla/5.0 (Linux; Android 14)"


def open_the_book(me):
    me.page.get_by_role("button", name="More").click()
    me.page.get_by_role("link", name="Your score book").click()


def add(me, other):
    open_the_book(me)
    me.button("Add a device").click()
    other.page.goto(me.page.get_by_label("Link", exact=True).input_value())
    other.button("Join").click()
    me.page.get_by_role("link", name="Back to the sheet").click()


def test_a_second_phone_joins_with_its_games_and_both_play_one_game(me, arrive, home):
    me.seat("Ada", "Bo")
    other = arrive()
    other.score("Ones", 2)
    add(me, other)
    other.score("Threes", 9, "Bo")
    me.expect_totals(0, 9)
    me.button("New game").click()
    me.choose("Start a new game")
    me.choose("At this table")
    other.expect_totals(0, 0)
    me.page.goto(home + "past/")
    expect(me.page.get_by_text("Player 1 2")).to_be_visible()
    expect(me.page.locator("main > .past-evening li")).to_have_count(3)


@pytest.mark.slow
def test_a_lost_phone_is_replaced_by_the_recovery_code_and_removed(arrive):
    lost = arrive(user_agent=ANDROID)
    lost.score("Threes", 9)
    open_the_book(lost)
    lost.button("Recovery code").click()
    code = lost.page.get_by_label("Code", exact=True).input_value()
    fields = lost.page.evaluate("Object.fromEntries(new FormData(document.forms[0]))")
    printed = lost.page.request.post(lost.page.url + "print/", form=fields)
    [page] = pdfs.pages(printed.body())
    assert code in page
    lost.page.get_by_role("link", name="Back to the sheet").click()

    new = arrive()
    open_the_book(new)
    new.page.get_by_label("Type a code").fill(code.lower().replace("-", " "))
    new.button("Continue").click()
    expect(new.button("Join")).to_be_visible()
    check_axe(new)
    new.button("Join").click()
    new.score("Ones", 1)
    lost.page.reload()
    lost.expect_totals(10, 0)

    open_the_book(new)
    expect(new.page.get_by_role("listitem")).to_have_count(2)
    check_axe(new)
    new.page.get_by_role("link", name="Remove Android").click()
    expect(new.button("Remove")).to_be_visible()
    check_axe(new)
    new.button("Remove").click()
    expect(new.page.get_by_label("Code", exact=True)).not_to_have_value(code)
    expect(lost.notices).to_contain_text("has been removed")
    lost.expect_totals(0, 0)
    assert not lost.page.evaluate("Object.keys(localStorage).some((key) => key.includes(':game:'))")


@pytest.mark.slow
def test_a_tab_stays_at_its_table(me):
    me.score("Threes", 9)
    second = me.second_tab()
    second.button("New game").click()
    second.unfold("More choices")
    second.choose("A separate table")
    expect(second.page.locator(".status")).to_contain_text("Table 2")
    expect(me.page).to_have_url(re.compile("/tables/"))
    me.page.reload()
    expect(me.page.locator(".status")).to_contain_text("Table 1")
    me.expect_totals(9, 0)


@pytest.mark.slow
def test_the_static_site_saves_a_copy_and_counts_what_it_lacks(arrive, shared_site):
    me = arrive(shared_site.url)
    me.score("Threes", 9)
    open_the_book(me)
    expect(me.button("Add a device")).to_have_count(0)
    with me.page.expect_download():
        me.page.get_by_role("link", name="Save a copy").click()
    me.page.get_by_role("link", name="Back to the sheet").click()
    me.score("Ones", 1)
    open_the_book(me)
    expect(me.page.get_by_text("Your last copy lacks 1 game.")).to_be_visible()
