"""A tap means what the person saw when they made it, however late the replies are."""

import json
import re
import secrets
import time
from urllib.parse import urljoin

import pytest
from playwright.sync_api import expect

from tests import taps
from tests.visitor import HTMX
from tests.waiting import until

pytestmark = pytest.mark.slow


class SlowLine:
    """Makes a page's replies 200 ms late, and taps it."""

    def __init__(self, page):
        self.page = page
        self.under_way = set()
        self.posts = 0
        page.on("request", self._sent)
        page.on("requestfinished", lambda request: self.under_way.discard(request))
        page.on("requestfailed", lambda request: self.under_way.discard(request))
        self.devtools = page.context.new_cdp_session(page)
        self.devtools.send("Network.enable")
        self.devtools.send(
            "Network.emulateNetworkConditions",
            {"offline": False, "latency": 200, "downloadThroughput": -1, "uploadThroughput": -1},
        )

    def _sent(self, request):
        if request.method == "POST":
            self.under_way.add(request)
            self.posts += 1

    def settle(self):
        until(lambda: self.posts and not self.under_way, self.page)
        self.page.wait_for_load_state()
        expect(self.page.locator("main")).to_be_visible()
        expect(self.page.locator("form.htmx-request, button.htmx-request")).to_have_count(0)
        expect(self.page.locator("[data-waiting]")).to_have_count(0)

    def double_tap(self, button, second_half):
        """The taps are stamped 300 ms apart, so that a busy machine does not part them."""
        button.hover()
        box = button.bounding_box()
        place = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        start = time.time()
        self._tap(place, 1, start)
        if second_half == "after the reply":
            self.settle()
        self._tap(place, 2, start + 0.3)
        self.settle()

    def _tap(self, place, count, timestamp):
        for kind in ("mousePressed", "mouseReleased"):
            event = {"type": kind, "button": "left", "clickCount": count, "timestamp": timestamp}
            self.devtools.send("Input.dispatchMouseEvent", event | place)


BOTH_HALVES = pytest.mark.parametrize("second_half", ["before the reply", "after the reply"])


def game_address(me):
    return me.page.locator("#game").get_attribute("data-url")


def post(me, address, fields):
    cookies = {cookie["name"]: cookie["value"] for cookie in me.page.context.cookies()}
    headers = HTMX | {"X-CSRFToken": cookies["scoresheet_csrf"]}
    assert me.page.request.post(urljoin(me.page.url, address), form=fields, headers=headers).ok


def exported(me):
    return taps.count(me.page.request.get(urljoin(me.page.url, "/past/games.zip")).body())


def reach(me, tap):
    """Returns the tap's button, with its form filled in."""
    game, page = game_address(me), me.page
    for route, fields in tap.given:
        if "token" in fields:  # all tests share the server, where a token starts only one game
            fields = fields | {"token": secrets.token_hex(16)}
        post(me, game + route, fields)
    address = f"/{tap.game}/" if tap.page == "/" else tap.page
    page.goto(urljoin(page.url, address.format(game=game, id=game.split("/")[-2])))
    if tap.panel:
        open_panel = "url => htmx.ajax('GET', url, {source: '.app'})"
        page.evaluate(open_panel, game_address(me) + tap.panel)
    page.locator("main details").evaluate_all("all => all.forEach(one => one.open = true)")
    for name, value in tap.fill.items():
        field = page.locator(f"[name={name}]")
        if isinstance(value, bytes):
            field.set_input_files({"name": "a.json", "mimeType": "text/json", "buffer": value})
        elif value is True:
            field.check()
        else:
            field.fill(value)
    return page.locator(tap.button).locator("visible=true").first


@BOTH_HALVES
@pytest.mark.parametrize("tap", taps.TAPS.values(), ids=taps.TAPS)
def test_a_double_tap_counts_once(arrive, home, tap, second_half):
    me = arrive(f"{home}{tap.game}/")
    button = reach(me, tap)
    before = exported(me)
    line = SlowLine(me.page)
    line.double_tap(button, second_half)
    if tap.asks:
        assert exported(me) == before
        line.double_tap(me.button("Yes, go ahead"), second_half)
    taps.check_one_tap(tap, before, exported(me))
    expect(me.page.locator(".error, .problem .die")).to_have_count(0)
    expect(me.page.locator("#notices", has_text="Not saved")).to_have_count(0)


@BOTH_HALVES
def test_a_double_tap_on_roll_on_throws_once(arrive, home, second_half):
    me = arrive(home + "farkle/")
    rolled = {"id": "a", "player": 1, "thrown": [1, 2, 3, 4, 6, 6]}
    setup = {"id": "s", "setup": {"players": [{"id": 1}, {"id": 2}], "screen_dice": True}}
    document = json.loads(me.page.locator("#document").text_content())
    game_id = me.page.locator("#game").get_attribute("data-id")
    copy = json.dumps(document | {"moves": [setup, rolled]})
    post(me, "/restore/", {"id": game_id, "document": copy})
    me.page.reload()
    me.button("Back to the dice").click()
    me.dialog.locator(".hand label").first.click()
    SlowLine(me.page).double_tap(me.page.locator("[name=on]:enabled"), second_half)
    assert exported(me) == (1, 3)
    expect(me.page.locator(".error")).to_have_count(0)


@BOTH_HALVES
def test_a_double_tap_on_save_does_not_answer_the_question_that_it_raises(me, second_half):
    me.score("Ones", 3)
    me.button("Players and rules").click()
    me.choose("Remove Player 1")
    expect(me.button("Remove Player 1")).to_be_hidden()
    SlowLine(me.page).double_tap(me.button("Save"), second_half)
    expect(me.button("Yes, save")).to_be_visible()
    assert exported(me) == (1, 1)


def hold_back(me, pattern):
    held = []
    me.page.route(pattern, lambda route: held.append(route))
    return held


def tap_again_while_waiting(me, button):
    """Two taps that are no double tap: the second is impatience."""
    line, held = SlowLine(me.page), []
    me.page.route("**/games/**", lambda route: held.append(route), times=1)
    button.click()
    button.click()
    until(lambda: held, me.page)[0].continue_()
    line.settle()


@pytest.mark.parametrize("name", ["Roll again", "Who starts", "Save aids"])
def test_an_impatient_second_tap_counts_once(me, name):
    tap = taps.TAPS[name]
    button = reach(me, tap)
    before = exported(me)
    tap_again_while_waiting(me, button)
    taps.check_one_tap(tap, before, exported(me))


def test_an_impatient_second_tap_on_save_answers_no_question(me):
    me.score("Ones", 3)
    me.button("Players and rules").click()
    me.choose("Remove Player 1")
    expect(me.button("Remove Player 1")).to_be_hidden()
    tap_again_while_waiting(me, me.button("Save"))
    expect(me.button("Yes, save")).to_be_visible()
    assert exported(me) == (1, 1)


def test_enter_dice_waits_for_the_score_just_made(me):
    held = hold_back(me, "**/moves/")
    me.tap("Ones", 3)
    me.button("Enter dice").click()
    until(lambda: held, me.page)[0].continue_()
    expect(me.dialog.get_by_label("Rolled by")).to_have_value("2")


def test_a_panel_that_waits_gives_way_to_a_later_tap(me):
    held = hold_back(me, "**/moves/")
    me.tap("Ones", 3)
    me.button("Enter dice").click()
    me.box("Twos").click()
    until(lambda: held, me.page)[0].continue_()
    expect(me.page.locator("[data-waiting]")).to_have_count(0)
    expect(me.page.locator(".htmx-request, #panel[open]")).to_have_count(0)


def test_dice_tapped_while_their_script_loads_all_count(me):
    held = hold_back(me, "**/js/roll.js")
    me.roll(2, 3, 4, 5, 6)
    until(lambda: held, me.page)[0].abort()  # and the next try is for another address
    me.choose("Large straight")
    me.expect_totals(40, 0)


def test_enter_dice_outlasts_a_network_cut(me):
    me.roll(2, 3, 4, 5)
    expect(me.dialog.get_by_label("The dice so far")).to_have_text("2345")
    me.page.context.set_offline(True)
    me.tap_faces(6)
    expect(me.dialog).to_contain_text("Still trying")
    me.page.context.set_offline(False)
    expect(me.dialog).not_to_contain_text("Still trying")
    me.choose("Large straight")
    me.expect_totals(40, 0)


def test_after_a_lost_reply_the_page_says_that_it_does_not_know(me):
    def lose_the_reply(route):
        route.fetch()
        route.abort()

    me.score("Ones", 3)
    me.button("Players and rules").click()
    me.dialog.get_by_label("Name of Player 1").fill("Ada")
    me.page.route("**/players/", lose_the_reply, times=1)
    me.choose("Save")
    expect(me.dialog).to_contain_text("it is not known whether")
    me.choose("Save")
    me.expect_box("Ones", 3, "Ada")
    assert exported(me) == (1, 2)


@pytest.mark.parametrize(("zone", "offset"), [("Etc/GMT-14", "+14:00"), ("Etc/GMT+11", "-11:00")])
def test_a_rematch_from_past_games_is_dated_at_the_table(arrive, zone, offset):
    me = arrive(timezone_id=zone)
    reach(me, taps.TAPS["Rematch, in Past games"]).click()
    assert json.loads(me.page.locator("#document").text_content())["started"].endswith(offset)


@pytest.mark.parametrize(
    ("lost", "scored"), [(None, False), (None, True), (re.compile("scoresheet_session"), True)]
)
def test_print_outlasts_a_lost_cookie(me, lost, scored):
    if scored:
        me.score("Ones", 3)
    me.button("Print").click()
    expect(me.button("Make the PDF")).to_be_visible()
    me.page.context.clear_cookies(name=lost)
    codes = []
    me.page.context.on("response", lambda r: "sheet.pdf" in r.url and codes.append(r.status))
    me.choose("Make the PDF")
    until(lambda: 200 in codes, me.page)
    assert codes == ([404, 200] if lost else [200])
