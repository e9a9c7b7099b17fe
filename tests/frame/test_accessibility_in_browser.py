"""WCAG 2.2 AA, small and large screens, long words, and the keyboard."""

import pytest
from playwright.sync_api import expect

from tests.browser.checks import check_axe
from tests.browser.player import GAME
from tests.browser.tour import tour

pytestmark = pytest.mark.slow

# Text that leaves its cell or button, a word broken in two, and sideways scrolling but the sheet's.
SPILLS = """() => {
    const root = document.querySelector("dialog[open]") ?? document.body;
    const scrollers = [document.documentElement, root, ...root.querySelectorAll(".outcome")];
    const found = scrollers.filter((e) => e.scrollWidth > e.clientWidth + 1).map((e) => e.tagName);
    const [walker, range] = [document.createTreeWalker(root, NodeFilter.SHOW_TEXT), new Range()];
    while (walker.nextNode()) {
        const [text, parent] = [walker.currentNode, walker.currentNode.parentElement];
        const isCut = getComputedStyle(parent).textOverflow === "ellipsis";
        const isUnseen = parent.closest(".unseen, caption, .status h1, .scratched, .news, bdi");
        if (isCut || isUnseen || !text.data.trim() || !parent.checkVisibility()) continue;
        range.selectNode(text);
        const own = range.getBoundingClientRect();
        const box = parent.closest(
            "th, td, button, .button, .rank, dialog, body").getBoundingClientRect();
        if (own.right > box.right + 1 || own.left < box.left - 1) found.push(text.data);
        for (const word of text.data.matchAll(/\\p{L}{4,}/gu)) {
            range.setStart(text, word.index);
            range.setEnd(text, word.index + word[0].length);
            const lines = [...range.getClientRects()].filter((part) => part.width);
            if (lines.length > 1) found.push(word[0]);
        }
    }
    return found;
}"""


def size(width, height):
    return {"viewport": {"width": width, "height": height}, "is_mobile": False}


# One game of each shape: the others draw nothing that these do not.
@pytest.mark.parametrize("game", ["yahtzee", "kniffel", "maxi_yatzy", "generala", "yamb", "farkle"])
def test_axe_finds_nothing_light_or_dark(arrive, home, game):
    me = arrive(reduced_motion="reduce", **size(1280, 800) if game == "kniffel" else {})
    for _stop in tour(me, home, game, pages=game in ("yahtzee", "kniffel")):
        me.page.emulate_media(color_scheme="light")
        check_axe(me)
        me.page.emulate_media(color_scheme="dark")  # which changes nothing but colours
        check_axe(me, only=["color-contrast", "link-in-text-block"])


@pytest.mark.parametrize(
    ("language", "game", "screen", "large"),
    [
        *((code, "yahtzee", (320, 568), False) for code in ("en", "de", "fr", "es")),
        *((code, "maxi_yatzy", (320, 568), False) for code in ("sv", "da", "nb")),
        *((code, "farkle", (320, 568), False) for code in ("de", "fr", "sv", "da", "nb", "es")),
        ("de", "triple_yahtzee", (320, 568), False),
        ("de", "yahtzee", (360, 640), True),
        ("fr", "farkle", (360, 640), True),
        ("de", "farkle", (640, 400), False),  # a laptop at 200%
        ("fr", "yahtzee", (640, 320), False),  # a phone on its side
    ],
)
def test_no_word_spills(arrive, home, language, game, screen, large):
    me = arrive(locale=language, **size(*screen))
    if large:
        me.page.context.add_cookies([{"name": "scoresheet_large", "value": "1", "url": home}])
    # The pages away from the sheet are the same for every game, so one game a language has them.
    stops = tour(me, home, game, pages=game in ("yahtzee", "maxi_yatzy"))
    spills = {stop: found for stop in stops if (found := me.page.evaluate(SPILLS))}
    assert spills == {}


def keys(me, *pressed):
    for key in pressed:
        me.page.keyboard.press(key)


def test_a_whole_game_by_arrows_and_digits(me):
    keys(me, "ArrowDown")
    for box, points in GAME.items():
        expect(me.box(box)).to_be_focused()
        keys(me, *str(points), "Enter", "ArrowRight", "0", "Enter", "ArrowLeft", "ArrowDown")
        me.expect_box(box, "scratched", "Player 2")
    me.expect_totals(240, 0)
    keys(me, "Control+z")
    expect(me.button("Yes, go ahead")).to_be_focused()
    keys(me, "Enter")
    me.expect_box("Chance", "empty", "Player 2")


def test_a_mistyped_value_is_named_and_writes_nothing(me):
    me.box("Threes").focus()
    keys(me, "3", "0", "Enter")
    expect(me.dialog).to_contain_text("30 is not a value for this box.")
    keys(me, "9", "Escape", "1", "2", "ArrowRight", "Enter")
    me.expect_box("Threes", 15)


def test_farkle_by_digits(arrive, home):
    me = arrive(home + "farkle/")
    keys(me, "ArrowDown", *"5500", "Backspace", "Enter", "ArrowRight", "0", "Enter")
    me.expect_totals(550, 0)
    me.expect_box("Turn 1", "farkle", "Player 2")
    me.button("Farkle").press("Enter")
    me.expect_box("Turn 2", "farkle")
    expect(me.button("Farkle")).to_be_focused()


@pytest.mark.both_builds
def test_the_browsers_language_and_the_switch(arrive, home):
    me = arrive(locale="sv-SE")
    expect(me.box("Kåk", "Spelare 1")).to_be_visible()
    me.page.locator('[action$="/more/"] button').click()
    me.choose("Språk")
    me.dialog.get_by_label("Deutsch").check()
    me.dialog.get_by_role("checkbox").check()
    me.choose("Spara")
    me.score("Chance", 20, "Spieler 1")
    me.page.close()
    again = me.on_new_tab(me.page.context, home)
    again.expect_box("Chance", 20, "Spieler 1")
    expect(again.page.locator("html")).to_have_class("large")


def test_a_return_visit_fetches_only_the_page(me, home):
    fetched = """performance.getEntries().filter((entry) => entry.transferSize)
        .map((entry) => [entry.name, entry.transferSize])"""
    me.page.wait_for_load_state("networkidle")
    again = me.second_tab().page
    again.wait_for_load_state("networkidle")
    assert [name for name, _size in again.evaluate(fetched)] == [home]
