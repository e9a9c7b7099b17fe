"""A browser that lacks what the scripts need gets the plain forms, never a dead sheet."""

import re
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from tests.browser import ageing
from tests.browser.chromium import PHONE
from tests.browser.player import Player, starting
from tests.server import ROOT

pytestmark = pytest.mark.slow


@pytest.fixture
def arrive_without(chromium, shared_server):
    errors = []

    def arrive(*features, path=""):
        home = stack.enter_context(ageing.without(features, shared_server))
        context = stack.enter_context(chromium.new_context(**PHONE))
        context.on("weberror", lambda error: errors.append(error.error))
        return Player.on_new_tab(context, home + path)

    with ExitStack() as stack:
        yield arrive
    assert errors == []


def press(me, name):
    """Presses a button that leads to another page."""
    with me.page.expect_navigation():
        me.page.get_by_role("button", name=starting(name)).click()


def score(me, box, value):
    press(me, f"{box}, Player 1")
    press(me, value)


@pytest.mark.parametrize("feature", ageing.FEATURES)
def test_no_script_runs_if_one_feature_is_missing(arrive_without, feature):
    me = arrive_without(feature)
    assert me.page.evaluate("typeof htmx") == "undefined"
    press(me, "Threes, Player 1")
    expect(me.page.get_by_role("button", name=starting(9))).to_be_visible()


def test_with_nothing_missing_the_scripts_run(arrive_without):
    me = arrive_without()
    me.box("Threes").click()
    expect(me.dialog).to_be_visible()


def test_the_sheet_fills_the_screen_and_its_forms_work(arrive_without):
    me = arrive_without(*ageing.FEATURES)
    expect(me.page.locator("#picker")).to_be_hidden()
    assert me.page.locator(".app").bounding_box()["height"] > 0.95 * PHONE["viewport"]["height"]
    expect(me.button("Enter dice")).to_be_in_viewport(ratio=0.9)
    press(me, "Enter dice")
    expect(me.button("Change player")).to_be_visible()
    for face in "12346":
        press(me, face)
    press(me, "Small straight")
    me.expect_totals(30, 0)
    press(me, "Undo")
    me.expect_totals(0, 0)


def test_dice_on_the_screen_can_be_added_up(arrive_without):
    me = arrive_without(*ageing.FEATURES, path="farkle/")
    press(me, "More")
    press(me, "Coach, dice")
    me.page.locator("[name=screen_dice]").check()
    press(me, "Save")
    expect(me.page.locator("#aids")).to_be_in_viewport(ratio=0.9)
    assert me.page.locator("#aids").bounding_box()["width"] > 0.95 * PHONE["viewport"]["width"]
    press(me, "Roll")
    expect(me.button("Add up")).to_be_visible()


def test_an_old_tv_follows_the_game(arrive_without):
    me = arrive_without(*ageing.FEATURES)
    score(me, "Threes", 9)
    tv = me.second_tab()
    press(tv, "More")
    tv.page.get_by_role("link", name="Large view for a TV").click()
    tv.page.locator("[data-watching]").wait_for(state="attached")
    score(me, "Ones", 2)
    tv.expect_totals(11, 0)


@pytest.mark.parametrize("name", ["early.js", "plain-watch.js"])
def test_the_scripts_for_old_browsers_avoid_newer_syntax(name):
    code = re.sub(r"//.*", "", (ROOT / "static/js" / name).read_text())
    assert (
        re.findall(r"\?\.|\?\?|\|\|=|&&=|\.\.\.|catch \{|,\s*\)|\b(?:async|import)\b", code) == []
    )


def test_no_page_of_the_server_relies_on_noscript():
    """An old browser has JavaScript, so it would not show what is in there."""
    templates = (ROOT / "templates").rglob("*.html")
    assert [file.name for file in templates if "<noscript" in file.read_text()] == ["start.html"]
