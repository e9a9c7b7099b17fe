import pytest
from playwright.sync_api import expect

from tests.browser.checks import check_axe, expect_the_whole_sheet, scrolling
from tests.browser.chromium import PHONE, launch_options
from tests.browser.player import Player

pytestmark = pytest.mark.slow


def test_two_browsers_share_a_table(me, playwright):
    with playwright.chromium.launch(**launch_options()) as other_browser:
        link, requests = me.share("For scoring"), []
        context = other_browser.new_context(**PHONE | {"viewport": {"width": 360, "height": 500}})
        context.on("request", lambda r: requests.append(r.url + r.headers.get("referer", "")))
        guest = Player.on_new_tab(context, link)
        guest.box("Chance", "Player 2").click()
        guest.dialog.get_by_role("button", name="20").focus()
        scrolled = guest.page.evaluate("document.querySelector('#scroller').scrollTop")

        me.score("Threes", 9)
        expect(guest.page.locator("tfoot td")).to_have_text(["9", "0"])
        expect(guest.dialog.get_by_role("button", name="20")).to_be_focused()
        assert guest.page.evaluate("document.querySelector('#scroller').scrollTop") == scrolled > 0
        guest.choose(20)
        me.expect_totals(9, 20)
        me.button("Undo").click()
        expect(guest.page.get_by_role("status")).to_contain_text(
            "Took back “Player 2: 20 in Chance”"
        )

        guest.button("New game").click()
        guest.choose("Start a new game")
        me.expect_totals(0, 0)
        assert not any(link.split("#")[1] in request for request in requests)


def test_a_phone_that_slept_catches_up(me, arrive):
    guest = arrive(me.share("For scoring"))
    guest.score("Ones", 1)
    sleep = (
        "hidden => Object.defineProperty(document, 'hidden', {value: hidden, configurable: true})"
    )
    guest.page.evaluate(sleep, True)
    me.score("Threes", 9)
    guest.page.evaluate(sleep, False)
    guest.expect_totals(10, 0)


def test_a_revoked_guest_is_told(me, arrive):
    guest = arrive(me.share("For scoring"))
    guest.score("Ones", 1)
    me.page.get_by_role("button", name="More").click()
    check_axe(me)
    for step in ("Share", "For scoring"):
        me.choose(step)
    expect(me.button("Copy")).to_be_visible()
    check_axe(me)
    me.choose("Revoke this link")
    expect(guest.notices).to_contain_text("The invitation to that table has ended")


@pytest.mark.parametrize("game", ["yahtzee", "maxi_yatzy", "triple_yahtzee"])
def test_a_tv_shows_the_whole_sheet_live(arrive, shared_server, game):
    me = arrive(f"{shared_server.url}{game}/")
    me.seat("Ada", "Bo", "Cy", "Di")
    tv = arrive(
        me.share("For watching only"), viewport={"width": 1920, "height": 1080}, is_mobile=False
    )
    tv.expect_totals(0, 0, 0, 0)
    tv.page.context.clear_cookies()
    me.box("Threes", "Bo").first.click()
    me.choose(9)
    tv.expect_totals(0, 9, 0, 0)
    expect(tv.page.get_by_role("listitem").first).to_have_text("1st Bo 9")
    expect(tv.page.get_by_role("button")).to_have_count(0)
    expect_the_whole_sheet(tv)
    check_axe(tv)


def test_a_tv_has_room_for_names_beside_five_digits(arrive, shared_server):
    me = arrive(shared_server.url + "farkle/", viewport={"width": 360, "height": 640})
    me.seat("Margaret", "Jean-François", "Cy", "Di")
    me.box("Turn 1", "Margaret").click()
    me.page.keyboard.type("10050\n")
    me.expect_totals(10050, 0, 0, 0)
    assert not scrolling(me.row("Total").first)
    link = me.share("For watching only")
    tv = arrive(link, viewport={"width": 1280, "height": 800}, is_mobile=False)
    expect(tv.page.locator(".leaders bdi")).to_have_count(4)
    assert not any(scrolling(name) for name in tv.page.locator(".leaders bdi").all())


def test_a_tv_window_follows_and_a_guest_who_leaves_does_not(me, arrive):
    me.score("Ones", 1)
    tv = me.second_tab()
    tv.page.get_by_role("button", name="More").click()
    tv.page.get_by_role("link", name="Large view for a TV").click()
    me.button("New game").click()
    me.choose("Start a new game")
    tv.expect_totals(0, 0)

    guest = arrive(me.share("For scoring"))
    guest.score("Twos", 2)
    guest.page.get_by_role("button", name="More").click()
    expect(guest.button("Leave this table")).to_be_visible()
    check_axe(guest)
    guest.button("Leave this table").click()
    guest.expect_totals(0, 0)
    guest.score("Threes", 9)
    guest.expect_totals(9, 0)
    tv.expect_totals(2, 0)


def test_a_score_that_waits_when_the_invitation_ends_goes_into_the_guests_own_copy(
    me, arrive, home
):
    guest = arrive(me.share("For scoring"))
    guest.score("Ones", 1)
    guest.page.context.set_offline(True)
    guest.tap("Twos", 4)
    me.page.get_by_role("button", name="More").click()
    for step in ("Share", "For scoring", "Revoke this link"):
        me.choose(step)
    expect(me.dialog).to_contain_text("no longer works")
    guest.page.context.set_offline(False)
    expect(guest.notices).to_contain_text("in your own copy")
    guest.expect_totals(5, 0)
    guest.page.goto(home + "past/")
    expect(guest.page.locator("main > .past-evening li")).to_have_count(1)
    expect(guest.page.get_by_text("Player 1 5")).to_be_visible()
    me.page.reload()
    me.expect_totals(1, 0)
