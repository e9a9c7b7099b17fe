import shutil

import pytest
from playwright.sync_api import expect

from tests.waiting import until

pytestmark = pytest.mark.slow

BLOCKED = "Object.defineProperty(window, 'localStorage', {get() { throw new Error('blocked') }})"
FULL = "Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError') }"
# Answers each poll in the page itself, so that none is under way when the next is due.
COUNT_POLLS = """() => {
    const same = { status: 200, headers: new Map([["Scoresheet-Reply", "same"]]), text: () => "" };
    window.fetch = () => (window.polls += 1) && same;
}"""


@pytest.mark.parametrize(
    ("loss", "reload"),
    [("cookies", True), ("cookies", False), ("data", True), ("data while running", False)],
)
def test_the_game_comes_back_from_the_browser(arrive, own_server, loss, reload):
    me = arrive(own_server.url)
    me.score("Threes", 9)
    if loss == "cookies":
        me.page.context.clear_cookies()
    elif loss == "data":
        own_server.kill()
        shutil.rmtree(own_server.data)
        own_server.start()
    else:
        shutil.rmtree(own_server.data)
    if reload:
        me.page.reload()
        me.expect_totals(9, 0)
    me.score("Ones", 2)
    own_server.kill()
    own_server.start()
    me.page.evaluate("localStorage.clear()")
    me.page.reload()
    me.expect_totals(11, 0)


def test_a_form_outlives_a_lost_cookie(me):
    me.score("Threes", 9)
    me.button("Players and rules").click()
    me.dialog.get_by_label("Name of Player 1").fill("Ada")
    me.page.context.clear_cookies()
    me.choose("Save")
    me.expect_box("Threes", 9, "Ada")


def test_a_failed_request_says_so_at_the_box_and_is_sent_later(arrive, own_server):
    me = arrive(own_server.url)
    own_server.kill()
    me.tap("Threes", 9)
    me.expect_box("Threes", "9 is not saved yet")
    me.expect_totals(0, 0)
    own_server.start()
    me.expect_totals(9, 0)
    expect(me.notices).to_be_empty()


@pytest.mark.parametrize("target", ["box", "value"])
@pytest.mark.both_builds
def test_a_double_tap_does_one_thing(me, target):
    me.score("Ones", 1)
    if target == "value":
        me.box("Chance").click()
    area = (me.button("Scratch (0)") if target == "value" else me.box("Chance")).bounding_box()
    for _ in range(2):  # under "Scratch" lies Undo, and over Chance opens a value
        me.page.touchscreen.tap(area["x"] + 20, area["y"] + area["height"] - 8)
    if target == "box":
        me.choose("Scratch")
    me.expect_box("Chance", "scratched")
    expect(me.dialog).to_be_hidden()
    assert (
        me.page.evaluate("JSON.parse(document.querySelector('#document').text).moves.length") == 2
    )


def test_quick_taps_all_count_while_replies_are_slow(me):
    held = []
    me.page.route("**/moves/", lambda route: held.append(route))
    for box, points in [("Ones", 1), ("Twos", 2), ("Threes", 3), ("Twos", 4), ("Fours", 4)]:
        me.tap(box, points)
    me.button("Undo").click()
    me.expect_box("Twos", "saving 4")
    held[0].continue_()
    me.page.unroute("**/moves/")
    me.expect_totals(8, 0)
    me.expect_box("Fours", "empty")


@pytest.mark.both_builds
def test_two_tabs_share_a_game_and_never_overwrite_each_other(me):
    other = me.second_tab()
    other.box("Threes").click()
    me.score("Threes", 9)
    other.choose("6")
    expect(other.notices).to_contain_text("already holds 9")
    other.score("Ones", 1)
    me.expect_totals(10, 0)
    other.button("Dismiss").click()
    expect(other.notices).to_be_empty()


@pytest.mark.parametrize("script", [BLOCKED, FULL])
def test_blocked_or_full_storage_does_not_break_the_sheet(arrive, script):
    me = arrive(script=script)
    me.score("Threes", 9)
    me.page.reload()
    me.score("Ones", 1)
    me.expect_totals(10, 0)


@pytest.mark.parametrize(
    "junk",
    [
        "'{broken'",
        "localStorage[key].replace('\"points\":9', '\"points\":10')",
        "localStorage[key].replace('\"moves\":[', '\"moves\":[null,')",
    ],
)
@pytest.mark.parametrize("cookie_kept", [True, False])
def test_corrupt_storage_does_not_break_the_sheet(me, junk, cookie_kept):
    me.score("Threes", 9)
    me.page.evaluate(f"for (const key of Object.keys(localStorage)) localStorage[key] = {junk}")
    me.page.evaluate("localStorage['scoresheet:move:1:x'] = '{\"fields\": 3}'")
    if not cookie_kept:
        me.page.evaluate("localStorage.removeItem('scoresheet:device')")
        me.page.context.clear_cookies()
    me.page.reload()
    me.score("Ones", 1)
    me.expect_totals(10 if cookie_kept else 1, 0)


@pytest.mark.both_builds
def test_another_tab_follows_a_new_game_and_an_open_question_stays_behind(me):
    me.score("5 of a kind", 50)
    me.tap("Fours", "Another")
    me.tap_faces(4)
    me.choose("Fours")
    me.expect_totals(170, 0)
    other = me.second_tab()
    me.tap("Extra 5 of a kind", "Add one")
    expect(me.button("Yes, count it")).to_be_visible()
    me.button("New game").click()
    me.choose("Start a new game")
    for tab in (me, other):
        tab.expect_totals(0, 0)
        expect(tab.notices).to_be_empty()


def test_a_double_tap_on_undo_takes_back_one_score_and_two_taps_two(me):
    for box, points in [("Ones", 1), ("Twos", 2), ("Threes", 3), ("Fours", 4)]:
        me.score(box, points)
    late = []
    me.page.route("**/moves/", lambda route: late.append(route))
    area = me.button("Undo").bounding_box()
    for _ in range(2):
        me.page.touchscreen.tap(area["x"] + 20, area["y"] + 20)
    until(lambda: late, me.page)[0].continue_()
    me.page.unroute("**/moves/")
    me.expect_totals(6, 0)
    me.button("Put it back").dblclick()
    me.expect_totals(10, 0)
    me.button("Undo").click()
    me.button("Undo").click()
    me.expect_totals(3, 0)
    expect(me.notices).to_be_empty()


def test_an_idle_page_polls_less_and_a_hidden_one_not_at_all(me):
    def polls_after(minutes):
        me.page.clock.fast_forward(minutes * 60_000)
        me.page.evaluate("window.polls = 0")
        me.page.clock.run_for(44 * 900)
        return me.page.evaluate("window.polls")

    me.share("For scoring")
    me.page.clock.install(time=0)
    me.page.clock.pause_at(60)
    me.page.reload(wait_until="networkidle")
    me.page.evaluate(COUNT_POLLS)
    assert [polls_after(minutes) for minutes in (0, 3, 30)] == [44, 11, 4]
    me.page.keyboard.press("Shift")
    assert polls_after(0) == 44
    me.page.evaluate("Object.defineProperty(document, 'hidden', { value: true })")
    assert polls_after(0) == 0
