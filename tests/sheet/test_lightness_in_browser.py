"""What the sheet leaves out of its first load, and out of the frame that answers a tap."""

import pytest
from playwright.sync_api import expect

from rules.registry import GAMES
from tests.browser.chromium import first_load

pytestmark = pytest.mark.slow

# Chooses 9 in the open picker, and describes the page as the next frame draws it.
FIRST_FRAME = """async (taps) => {
    let sent = 0;
    const send = fetch;
    window.fetch = (...request) => (sent += 1) && send(...request);
    const picker = document.getElementById("picker");
    for (let tap = 0; tap < taps; tap++) picker.querySelector("[name=points][value='9']").click();
    await new Promise(requestAnimationFrame);
    const isClear = (part) => getComputedStyle(picker, part).opacity === "0";
    return {
        stored: Object.keys(localStorage).filter((key) => key.includes(":move:")).length,
        shown: document.querySelector("[data-waiting]").dataset.waiting,
        hidden: !picker.open || [null, "::backdrop"].every(isClear),
        sent,
    };
}"""


@pytest.mark.parametrize("game", GAMES)
def test_the_first_load_is_at_most_80_kb_with_gzip(chromium, home, game):
    assert first_load(chromium, f"{home}{game}/", {"Accept-Encoding": "gzip"}) <= 80


@pytest.mark.parametrize("taps", [1, 2])
def test_the_first_frame_has_the_value_stored_and_sent_once_and_the_picker_out_of_sight(me, taps):
    me.box("Threes").click()
    frame = me.page.evaluate(FIRST_FRAME, taps)
    assert frame == {"stored": 1, "shown": "9", "hidden": True, "sent": 1}
    me.expect_totals(9, 0)


def test_the_picker_closes_and_gives_the_focus_back_with_no_reply(me):
    me.page.route("**/moves/", lambda route: route.abort())
    me.tap("Threes", 9)
    expect(me.dialog).to_have_count(0)
    expect(me.box("Threes")).to_be_focused()


def test_a_page_that_gets_no_more_frames_still_sends_its_score(me):
    me.box("Threes").click()
    me.page.evaluate("() => { window.requestAnimationFrame = () => {}; }")
    me.choose(9)
    me.expect_totals(9, 0)
