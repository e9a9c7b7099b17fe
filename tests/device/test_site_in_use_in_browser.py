"""The site as it is met: offline years later, by an inner address, beside another, on an iPad."""

import json
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from scoresheet.device import bundle, site
from tests.browser.chromium import launch_options
from tests.browser.player import Player
from tests.device.hosted import python_of, stored, wait_until_whole
from tests.importing.files import card, workbook
from tests.waiting import until

pytestmark = pytest.mark.slow

LONG_AGO = timedelta(days=5 * 366)
SET_BACK = "ms => { const { now } = Date; Date.now = () => now() - ms }"
PAGES = (
    *(
        "past/statistics/",
        "past/statistics/merge/?person=ida",
        "past/add/",
        "past/imports/",
        "past/erase/",
    ),
    *("own-sheets/", "own/", "book/", "home-screen/", "rules/", "rules/yamb/", "farkle/"),
)
IPAD = (
    "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/605.1.15 "
    "(KHTML, like Gecko) Version/18.4 Safari/605.1.15"
)
# A module whose one function makes an empty struct.
USES_GC = "0061736d010000000106025f00600000030201010a08010600fb01001a0b"
COMPILES = """async (hex) => {
    const bytes = Uint8Array.from(hex.match(/../g), (pair) => parseInt(pair, 16));
    const tries = [WebAssembly.compile(bytes), (async () => new WebAssembly.Module(bytes))()];
    return (await Promise.allSettled(tries)).map(({ status }) => status);
}"""


def import_file(me, name, content):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    me.page.get_by_label("Import game files").set_input_files(file)
    me.button("Import").click()


def test_five_years_later_all_of_it_works_offline_with_an_empty_http_cache(browser, host):
    then = datetime.now(UTC) - LONG_AGO
    host.refused = bundle.APP  # until Python's clock is set
    with browser() as context:
        context.clock.set_system_time(then)
        me = Player.on_new_tab(context, host.url, at_once=True)
        python_of(me).evaluate(SET_BACK, LONG_AGO / timedelta(milliseconds=1))
        host.refused = None
        me.seat("Ada", "Bo")
        me.tap("Threes", 9, "Ada")
        expect(me.row("Total")).to_have_text(["9", "0"], timeout=60_000)
        wait_until_whole(me, host)
        context.new_cdp_session(me.page).send("Network.clearBrowserCache")
    host.stop()
    with browser() as context:
        failed = []
        context.on("weberror", lambda error: failed.append(error.error))
        context.on("response", lambda reply: reply.status < 400 or failed.append(reply.url))
        me = Player.on_new_tab(context, host.url + "past/")
        expect(me.page.get_by_text("Ada 9")).to_be_visible()
        expect(me.page.get_by_role("main")).to_contain_text(str(then.year))

        import_file(me, "ours.xlsx", workbook({"17.5.24": card({"Ida": 250, "Max": 199})}))
        expect(me.page.locator(".read-games")).to_contain_text("Ida 250", timeout=30_000)
        me.button("Import").click()
        expect(me.page.get_by_text("1 game added")).to_be_visible(timeout=30_000)
        for address in PAGES:
            me.page.goto(host.url + address)
            expect(me.page.locator("body[data-home] main")).to_be_visible()
        me.page.goto(host.url + "yahtzee/")
        me.score("Ones", 2, "Bo")

        game = {"format": "scoresheet", "version": 1, "game": "yahtzee"}
        game["players"] = [{"id": 1, "name": "Cy"}]
        game["moves"] = [{"player": 1, "box": "threes", "dice": [3, 3, 3, 3, 2]}]
        me.page.goto(host.url + "past/")
        with me.page.expect_worker():  # a long request gets a Python that no browser stops
            import_file(me, "long.json", json.dumps(game).encode() + b" " * 30_000)
        expect(me.page.get_by_text("1 game added")).to_be_visible(timeout=30_000)
        me.page.goto(host.url + "past/")
        expect(me.page.get_by_text("Cy 12")).to_be_visible()
    assert failed == []


def test_two_sites_open_at_inner_addresses_and_share_nothing(arrive, host, site_files):
    site.publish(host.folder / "wür fel", site_files)
    inner = host.url + "w%C3%BCr%20fel/"
    host.sends_404 = True
    me = arrive(host.url + "games/from-another-phone/")
    me.page.get_by_role("link", name="Back to the sheet").first.click(timeout=60_000)
    me.score("Threes", 9)
    me.page.goto(host.url + "mis/typed", wait_until="commit")
    me.expect_totals(9, 0)
    before = stored(me)

    host.sends_404 = False
    other = Player.on_new_tab(me.page.context, inner + "home-screen/")
    other.page.get_by_role("link", name="Back to the sheet").click(timeout=60_000)
    other.expect_totals(0, 0)
    other.score("Ones", 2)
    other.page.goto(inner + "past/")
    expect(other.page.get_by_text("Unfinished", exact=True)).to_have_count(1)
    assert any("fel/:game" in key for key in stored(me))
    other.page.goto(inner + "past/erase/")
    other.page.get_by_role("main").get_by_role("button").click()
    until(lambda: not any("fel/:game" in key for key in stored(me)), me.page)
    assert stored(me).keys() >= before.keys()
    me.score("Twos", 4)
    me.expect_totals(13, 0)
    assert {method for method, _path, _headers in host.requests} == {"GET"}


def test_python_runs_without_wasm_gc_on_an_ipad_that_calls_itself_a_mac(playwright, shared_site):
    # A context's own user agent would not reach the service workers.
    with playwright.chromium.launch(**launch_options(f"--user-agent={IPAD}")) as browser:
        me = Player.on_new_tab(browser.new_context(), shared_site.url)
        me.score("Threes", 9)
        me.expect_totals(9, 0)
        assert me.page.evaluate(COMPILES, USES_GC) == ["fulfilled"] * 2
        assert python_of(me).evaluate(COMPILES, USES_GC) == ["rejected"] * 2
