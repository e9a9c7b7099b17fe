import pytest
from playwright.sync_api import expect

from tests.browser.checks import check_axe
from tests.browser.player import Player

pytestmark = pytest.mark.slow


def bank(me, turn, points):
    me.box(f"Turn {turn}").click()
    me.page.keyboard.type(f"{points}\n")


def test_scores_wait_can_be_corrected_and_outlive_the_tab(me, shared_server):
    me.score("Ones", 1)
    context = me.page.context
    context.set_offline(True)
    for box, points in [("Threes", 9), ("Chance", 20), ("Threes", 6), ("Fours", 4)]:
        me.tap(box, points)
    me.button("Undo").click()
    me.expect_box("Threes", "6 is not saved yet")
    me.expect_box("Fours", "empty")
    expect(me.notices).to_contain_text("Offline")
    expect(me.button("Enter dice")).to_be_disabled()
    expect(me.page.locator(".status a")).to_have_attribute("inert", "")
    expect(me.page.get_by_text("Player 2’s turn", exact=True)).to_be_hidden()
    assert (
        me.page.evaluate("getComputedStyle(document.documentElement).overscrollBehaviorY") == "none"
    )
    check_axe(me)
    me.page.close()
    context.set_offline(False)
    context.clear_cookies()
    Player.on_new_tab(context, shared_server.url).expect_totals(27, 0)


def test_turns_build_on_a_waiting_undo(arrive, shared_server):
    me = arrive(shared_server.url + "farkle/")
    bank(me, 1, 600)
    me.expect_totals(600, 0)
    me.page.context.set_offline(True)
    me.button("Undo").click()
    me.expect_box("Turn 1", "– is not saved yet")
    expect(me.box("Turn 2")).to_be_hidden()
    for turn, points in enumerate([650, 100, 200], 1):
        bank(me, turn, points)
    me.page.context.set_offline(False)
    me.expect_totals(950, 0)
    expect(me.notices).to_be_empty()


def test_discarding_asks_first_and_spares_other_games(me, home):
    def fail(route):
        route.fulfill(status=503, headers={"Scoresheet-Reply": "fault"}, body="It is broken.")

    me.score("Ones", 1)
    me.page.route("**/moves/", fail)
    me.tap("Twos", 2)
    me.page.goto(home + "yatzy/")
    me.tap("Threes", 9)
    discard = me.button("Discard unsaved scores")
    expect(discard).to_have_count(2)
    discard.first.click()
    expect(me.notices).to_contain_text("Discard these unsaved scores? Twos, Player 1, 2.")
    me.button("No").click()
    expect(discard).to_have_count(2)
    discard.last.click()
    me.button("Yes, discard them").click()
    expect(me.notices.locator(".notice")).to_have_count(1)
    me.page.unroute("**/moves/")
    expect(me.notices).to_be_empty()
    me.expect_totals(9, 0)


def test_farkle_takes_turn_after_turn_offline(arrive, shared_server):
    me = arrive(shared_server.url + "farkle/")
    me.page.context.set_offline(True)
    for turn in range(1, 13):
        bank(me, turn, 500)
    me.page.context.set_offline(False)
    me.expect_totals(6000, 0)


def test_forced_order_goes_on_offline(arrive, shared_server):
    me = arrive(shared_server.url + "yatzy/")
    me.button("Players and rules").click()
    me.dialog.get_by_role("checkbox", name="Forced order").check()
    me.choose("Save")
    expect(me.box("Twos")).to_be_hidden()
    me.page.context.set_offline(True)
    for box, points in [("Ones", 1), ("Twos", 2), ("Threes", 3)]:
        me.tap(box, points)
    expect(me.box("Fives")).to_be_hidden()
    me.page.context.set_offline(False)
    me.expect_totals(6, 0)


def test_a_waiting_score_that_is_refused_is_shown_with_the_reason(me, arrive):
    guest = arrive(me.share("For scoring"))
    guest.expect_totals(0, 0)
    guest.page.wait_for_load_state()
    guest.page.context.set_offline(True)
    guest.tap("Threes", 6)
    guest.tap("Ones", 1)
    me.score("Threes", 9)
    guest.page.context.set_offline(False)
    me.expect_totals(10, 0)
    guest.page.reload()
    expect(guest.notices).to_contain_text(
        "Not saved: Threes, Player 1, 6. Player 1’s Threes box already holds 9."
    )


def test_later_farkle_turns_wait_behind_a_refused_one(arrive, shared_server):
    me = arrive(shared_server.url + "farkle/")
    me.page.context.set_offline(True)
    for turn, points in enumerate([525, 600, 700], 1):
        bank(me, turn, points)
    me.page.context.set_offline(False)
    expect(me.notices).to_contain_text("No dice score 525")
    me.expect_box("Turn 3", "saving 700")
    bank(me, 1, 550)
    me.expect_totals(1850, 0)
    expect(me.notices).to_be_empty()


def test_a_die_tapped_in_a_network_cut_shows_and_is_counted_afterwards(arrive, shared_server):
    me = arrive(shared_server.url + "farkle/")
    me.roll(6, 6, 6)
    expect(me.button("Bank 600")).to_be_enabled()
    me.page.context.set_offline(True)
    me.tap_faces(1)
    expect(me.dialog).to_contain_text("cannot be reached")
    expect(me.dialog.get_by_label("The dice so far")).to_have_text("6661")
    me.page.context.set_offline(False)
    expect(me.dialog).not_to_contain_text("cannot be reached")
    me.button("Bank 700").click()
    me.expect_totals(700, 0)


def test_an_offline_undo_holds_although_another_phone_gets_between(me, arrive):
    guest = arrive(me.share("For scoring"))
    guest.expect_totals(0, 0)
    guest.page.wait_for_load_state()
    guest.score("Large straight", 40)
    guest.page.context.set_offline(True)
    guest.button("Undo").click()
    guest.tap("Ones", 1)
    me.score("Twos", 2, "Player 2")
    guest.page.context.set_offline(False)
    me.expect_totals(1, 2)
    guest.expect_totals(1, 2)
    expect(guest.notices).to_be_empty()


def test_a_refused_undo_is_named_and_past_games_does_not_wait_for_it(me, arrive, home):
    guest = arrive(me.share("For scoring"))
    guest.expect_totals(0, 0)
    guest.page.wait_for_load_state()
    guest.score("Threes", 9)
    me.expect_totals(9, 0)
    guest.page.context.set_offline(True)
    guest.button("Undo").click()
    me.score("Threes", 6)
    guest.page.context.set_offline(False)
    expect(guest.notices).to_contain_text("Not saved: Undo. ")
    with guest.page.expect_request("**/restore/fingerprints/"):
        guest.page.goto(home + "past/")
    expect(guest.page.get_by_text("not saved yet")).to_be_hidden()


def test_paper_and_past_games_say_that_scores_are_waiting(me, home):
    me.score("Ones", 1)
    me.page.route("**/moves/", lambda route: route.abort())
    me.tap("Threes", 9)
    me.page.emulate_media(media="print")
    expect(me.page.get_by_text("not in the totals: Threes, Player 1, 9.")).to_be_visible()
    me.page.goto(home + "past/")
    expect(me.page.get_by_text("not saved yet")).to_be_visible()
