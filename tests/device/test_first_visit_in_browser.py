"""The site's first visit: a sheet to score on while Python is downloaded."""

import pytest
from playwright.sync_api import expect

from scoresheet.device import bundle, site
from tests.browser.checks import check_axe
from tests.browser.player import Player
from tests.device.hosted import stored, wait_until_whole
from tests.waiting import until

pytestmark = pytest.mark.slow


def test_names_and_scores_wait_through_a_broken_download_and_a_closed_browser(browser, host):
    host.refused = "pyodide.asm.wasm"
    with browser() as context:
        me = Player.on_new_tab(context, host.url, at_once=True)
        me.seat("Ada <b>", "Bo", "Cy")
        me.tap("Threes", 9, "Ada <b>")
        me.tap("Ones", 2, "Cy")
        expect(me.page.get_by_role("status")).to_contain_text("The sums are on their way.")
        expect(me.notices).to_contain_text("The download has stopped")
        check_axe(me)
    with browser() as context:
        me = Player.on_new_tab(context, host.url, at_once=True)
        me.expect_box("Ones", "saving 2", "Cy")
        me.tap("Twos", 4, "Bo")
        me.button("New game").click()
        host.refused = None
        expect(me.dialog).to_contain_text("Ada <b>", timeout=60_000)
        me.choose("Close")
        me.expect_totals(9, 4, 2)
        expect(me.notices).not_to_contain_text("download")
    assert {method for method, _path, _headers in host.requests} == {"GET"}
    assert not any("/games/" in path for _method, path, _headers in host.requests)


def test_names_can_be_changed_and_undone_before_python_runs(arrive, host):
    host.refused = "pyodide.asm.wasm"
    me = arrive(host.url + "farkle/", at_once=True)
    me.seat("Ada", "Bo")
    me.button("Bo").click()
    expect(me.dialog.get_by_label("Name of Player 2")).to_be_focused()
    me.choose("Remove Player 1")
    me.choose("Save")
    expect(me.page.get_by_role("columnheader").nth(1)).to_contain_text("Bo")
    me.button("Undo").click()
    expect(me.page.get_by_role("columnheader").nth(1)).to_contain_text("Ada")
    host.refused = None
    expect(me.page.locator("#game:not([data-draft])")).to_be_attached(timeout=60_000)
    until(lambda: not any(":move:" in key for key in stored(me)), me.page)
    expect(me.page.get_by_role("columnheader")).to_contain_text(["Ada", "Bo"])


def test_a_first_game_in_german_needs_nothing_that_is_left_for_later(arrive, host):
    host.refused = bundle.REST
    me = arrive(host.url + "yatzy/", at_once=True, locale="de-AT")
    me.tap("Chance", 20, "Spieler 1")
    expect(me.row("Gesamt")).to_have_text(["20", "0"], timeout=60_000)
    me.page.goto(host.url + "own-sheets/", wait_until="commit", timeout=60_000)
    expect(me.page.locator("[data-state=interrupted]:visible")).to_be_visible()
    host.refused = None
    expect(me.page.get_by_role("heading", name="Deine Spielblöcke")).to_be_visible(timeout=60_000)


@pytest.mark.parametrize("takes_over", [True, False])
def test_a_download_that_broke_off_goes_on_with_a_newer_site(browser, host, site_files, takes_over):
    newer = site_files | {"static/new.css": b""}
    if not takes_over:
        newer["device/sw.js"] += b"self.skipWaiting = () => {};"
    host.refused = bundle.APP
    with browser() as context:
        me = Player.on_new_tab(context, host.url, at_once=True)
        me.tap("Threes", 9)
        site.publish(host.folder, newer)
        host.refused = None
        expect(me.row("Total")).to_have_text(["9", "0"], timeout=60_000)
        wait_until_whole(me, host)
        until(lambda: len(me.page.evaluate("caches.keys()")) == 2, me.page)
        kept = me.page.evaluate("caches.keys()")
    [build] = (host.folder / "device").glob("*/")
    assert {name.rpartition(" ")[2] for name in kept} == {host.url, build.name}


def test_looking_stores_no_game(arrive, shared_site):
    me = arrive(shared_site.url)
    first = me.page.locator("#game").get_attribute("data-id")
    me.page.get_by_role("button", name="More").click()
    me.page.get_by_role("link", name="Past games").click()
    expect(me.page.get_by_text("No games yet")).to_be_visible()
    me.page.get_by_role("link", name="Back to the sheet").click()
    expect(me.page.locator("#game[data-draft]")).to_have_attribute("data-id", first)
