"""The app in WebKit and Firefox. Each test leaves screenshots in its temporary folder."""

import pytest
from django.utils.text import slugify

from tests.browser import ageing, engines
from tests.browser.player import GAME
from tests.browser.selenium_player import SeleniumPlayer

pytestmark = [
    pytest.mark.slow,
    pytest.mark.filterwarnings("ignore:setting remote_server_addr"),  # Selenium's own doing
]

# Whether the open dialog is within the screen, with no control cut off and no sideways scroll bar.
FITS = """
    const dialog = document.querySelector("dialog[open]");
    const { top, left, bottom, right } = dialog.getBoundingClientRect();
    const isInside = top >= 0 && left >= 0 && bottom <= innerHeight + 1 && right <= innerWidth + 1;
    const controls = [...dialog.querySelectorAll("a, button, input, select")];
    const isCutOff = controls.some((control) => control.getBoundingClientRect().right > right);
    const isWider = dialog.scrollWidth > dialog.clientWidth;
    return isInside && !isCutOff && !(isWider && getComputedStyle(dialog).overflowX !== "hidden");
"""


@pytest.fixture(params=engines.ENGINES)
def me(request, tmp_path):
    with engines.start(request.param) as driver:
        engines.resize(driver, 390, 664)
        player = SeleniumPlayer(driver, tmp_path)
        yield player
        assert player.faults == []


def test_a_whole_game(me, home):
    me.visit(home)
    me.photograph("new")
    for box, value in GAME.items():
        me.score(box, value)
        me.score(box, 0, "Player 2")
    me.expect_totals(240, 0)
    me.find("button", "Rematch")
    me.photograph("finished")
    assert "Player 1 wins" in me.find("main").get_property("innerText")
    assert me.faults == []
    me.visit(home)
    me.expect_totals(240, 0)
    me.click("button", "Rematch")
    me.expect_totals(0, 0)


def test_scores_made_offline_are_sent_when_the_server_is_back(me, own_server):
    me.visit(own_server.url)
    me.score("Threes", 9)
    me.expect_totals(9, 0)
    own_server.kill()
    me.tap("Fours", 12, "Player 2")
    me.tap("Sixes", 18)
    me.find(".notice", "Offline")
    assert len(me.all("td [data-waiting]")) == 2
    me.photograph("offline")
    own_server.start()
    me.expect_totals(27, 12)
    assert me.faults == []
    me.visit(own_server.url)
    me.expect_totals(27, 12)


def test_each_dialog_opens_and_fits(me, home):
    misfits = []

    def look(name):
        me.find("dialog[open] h2")
        me.wait_for("the reply", lambda: not me.all(".htmx-request"))
        me.photograph(name)
        if not me.driver.execute_script(FITS):
            misfits.append(name)

    def follow(route, game=""):
        scope = "dialog[open]" if me.all("dialog[open]") else "#game"
        me.click(f'{scope} [action$="/{route}/"] button')
        look(game + route)

    me.visit(home)
    me.score("Threes", 9)
    for button in ("Fours, Player 1", "Threes, Player 1", "Yahtzee", "Player 1", "New game"):
        me.click("#game button", button)
        look(slugify(button))
        me.close_dialog()
    for routes in ("players", "print", "more share", "more preferences", "roll"):
        for route in routes.split():
            follow(route)
        me.close_dialog()
    follow("more")
    follow("aids")
    me.click("dialog [name=coach]")
    me.click("dialog [name=screen_dice]")
    me.click("dialog button", "Save")
    me.find("#aids")
    me.wait_for("the dialog to close", lambda: not me.all("dialog[open]"))
    for route in ("coach", "dice"):
        follow(route)
        me.close_dialog()
    assert me.faults == []

    me.visit(f"{home}farkle/")
    me.photograph("farkle")
    me.click('td button[data-was=""]')
    look("farkle-picker")
    me.close_dialog()
    follow("roll", "farkle-")
    assert misfits == []


def test_scoring_on_the_device(me, shared_site):
    me.visit(shared_site.url)
    me.score("Threes", 9)
    me.score("Fours", 12, "Player 2")
    me.expect_totals(9, 12)
    me.photograph("device")
    assert me.faults == []
    me.visit(shared_site.url)
    me.expect_totals(9, 12)


def test_an_old_version_gets_the_plain_forms(me, shared_server):
    with ageing.without(ageing.FEATURES, shared_server) as home:
        me.driver.get(home)
        me.click("td button", "Threes, Player 1")
        me.find(".page button", 9)
        me.photograph("plain-picker")
        me.click(".page button", 9)
        me.expect_totals(9, 0)
        me.photograph("plain")
        assert me.driver.execute_script("return typeof htmx") == "undefined"
