import pytest
from playwright.sync_api import expect

from tests import pdfs
from tests.browser.checks import check_axe, expect_the_whole_sheet, scrolling

pytestmark = pytest.mark.slow

BOX_SIZES = "buttons => buttons.map((e) => [e.offsetWidth, e.offsetHeight])"
TWELVE = ["Ada", "Christopher", "Grandma Josephine", "Bo", "Margaret", "Jean-François"]
TWELVE += ["Alexandra", "Di", "Maximilian", "Søren", "Wolfgang", "Li Wei"]
# The names that are too small to read, leave their heads, or have a word broken in two.
DAMAGED_NAMES = """names => names.filter((name) => {
    const short = name.previousElementSibling;
    const shown = short && getComputedStyle(short, "::before").content;
    if (parseFloat(getComputedStyle(name).fontSize) < 12) return true;
    if (shown?.startsWith('"')) return short.getClientRects().length > shown.split(/[ -]/).length;
    const [text, range] = [name.firstChild, new Range()];
    if (name.offsetWidth > name.closest("th").offsetWidth) return true;
    return [...text.data.matchAll(/\\p{L}+/gu)].some((word) => {
        range.setStart(text, word.index);
        range.setEnd(text, word.index + word[0].length);
        return range.getClientRects().length > 1;
    });
}).map((name) => name.textContent)"""


def resize(me, width, height):
    me.page.set_viewport_size({"width": width, "height": height})


def damaged_names(me):
    return me.page.locator("thead bdi").evaluate_all(DAMAGED_NAMES)


@pytest.mark.parametrize(
    ("game", "rows", "screens"),
    [
        ("yahtzee", 14, [(360, 640, 32), (390, 664, 32), (390, 844, 40), (820, 1180, 40)]),
        ("yatzy", 15, [(390, 664, 32)]),
    ],
)
@pytest.mark.both_builds
def test_four_players_fit_a_phone_with_boxes_big_enough_to_tap(arrive, home, game, rows, screens):
    me = arrive(f"{home}{game}/")
    me.seat("Ada", "Christopher", "Grandma Josephine", "W" * 30)
    me.score("5 of a kind" if game == "yahtzee" else "Yatzy", 50, "Ada")
    for width, height, least in screens:
        resize(me, width, height)
        expect_the_whole_sheet(me)
        expect(me.page.locator(".wider")).to_have_count(0)
        sizes = me.page.locator("td button").evaluate_all(BOX_SIZES)
        assert len(sizes) == rows * 4
        assert all(wide >= 44 and high >= least for wide, high in sizes)
        assert damaged_names(me) == []
        for part in (me.row("Bonus").last, me.row("Total").last, me.button("New game")):
            expect(part).to_be_in_viewport(ratio=0.9)


def test_rows_that_say_nothing_new_give_way_on_a_short_screen(me):
    spare = ["Subtotal", "Upper total", "Lower total", "Extra 5 of a kind"]
    for width, height, cells in [(390, 664, 0), (390, 844, 2), (1280, 800, 2)]:
        resize(me, width, height)
        assert [me.row(name).count() for name in spare] == [cells] * 4


def test_large_print_keeps_every_box_in_view_on_a_tablet_and_scratch_on_a_phone(arrive, home):
    me = arrive(f"{home}maxi_yatzy/", is_mobile=False)
    me.page.evaluate("document.cookie = 'scoresheet_large=1; path=/'")
    me.page.reload()
    for screen in [(820, 1180), (1180, 820), (1024, 768)]:
        resize(me, *screen)
        expect_the_whole_sheet(me)
        expect(me.page.locator(".hint:visible, .repeat:visible")).to_have_count(0)
        expect(me.page.locator(".grid .pattern:visible")).to_have_count(14)
    resize(me, 360, 560)
    me.box("Chance").click()
    expect(me.button("Scratch (0)")).to_be_in_viewport(ratio=1)


def test_a_picker_of_sums_leads_to_enter_dice_by_keyboard(me):
    me.box("Chance", "Player 2").press("Enter")
    me.dialog.get_by_role("button", name="Enter dice").press("Enter")
    expect(me.dialog.locator(".faces")).to_be_visible()
    me.page.keyboard.type("13466")
    expect(me.button("Chance 20")).to_be_focused()
    me.page.keyboard.press("Enter")
    me.expect_box("Chance", 20, "Player 2")


def test_a_long_name_gives_way_to_the_words_around_it(me):
    me.seat("W" * 30, "Bo")
    resize(me, 360, 640)
    expect(me.page.locator(".turn strong")).to_have_text("W" * 6 + "…’s turn")
    assert "sideways" not in scrolling(me.page.locator(".turn strong"))
    assert me.page.locator(".turn").bounding_box()["height"] < 30


def test_twelve_players_fit_a_laptop_and_a_tv_and_a_phone_follows_the_turn(arrive):
    me = arrive(viewport={"width": 1280, "height": 800}, is_mobile=False)
    me.seat(*TWELVE)
    for name in TWELVE[:5]:
        me.score("Ones", 1, name)
    expect_the_whole_sheet(me)
    assert damaged_names(me) == []
    expect(me.page.get_by_role("listitem")).to_have_count(12)
    phone = arrive(me.share("For scoring"))
    me.score("Ones", 1, TWELVE[5])
    expect(phone.page.get_by_role("columnheader", name=TWELVE[6])).to_be_in_viewport(ratio=0.9)
    me.page.goto(
        me.page.locator("#game").evaluate("e => location.origin + e.dataset.url + 'watch/'")
    )
    for screen in [(1280, 720), (1920, 1080)]:
        resize(me, *screen)
        expect_the_whole_sheet(me)
        assert damaged_names(me) == []


@pytest.mark.parametrize(("motion", "moves"), [("no-preference", True), ("reduce", False)])
def test_the_celebration_is_still_under_reduced_motion(arrive, motion, moves):
    me = arrive(reduced_motion=motion)
    me.score("Ones", 3)
    me.button("New game").click()
    me.unfold("More choices")
    me.choose("End this game now")
    me.button("Yes, go ahead").click()
    piece = me.page.locator(".confetti i").first
    expect(piece).to_be_visible()
    expect(piece).to_have_css("animation-name", "fall" if moves else "none")
    expect(me.button("Enter dice")).to_have_count(0)


@pytest.mark.both_builds
def test_names_and_totals_stay_in_view_on_a_small_screen(arrive):
    me = arrive(viewport={"width": 390, "height": 664})
    me.seat(*"ABCDEFGH")
    expect(me.page.locator(".wider")).to_have_count(1)
    me.score("Chance", 20, "H")
    expect(me.page.get_by_role("columnheader", name="H", exact=True)).to_be_in_viewport()
    expect(me.page.get_by_role("rowheader", name="Chance")).to_be_in_viewport(ratio=0.9)
    me.box("Ones", "H").scroll_into_view_if_needed()
    expect(me.row("Total").last).to_be_in_viewport(ratio=0.9)


@pytest.mark.both_builds
def test_the_keyboard_scores_and_keeps_its_place(me):
    me.box("Twos").focus()
    for key in ("Enter", "Tab", "Tab", "Tab", "Enter"):
        me.page.keyboard.press(key)
    me.expect_box("Twos", 4)
    expect(me.box("Twos")).to_be_focused()
    expect(me.page.get_by_role("status")).to_contain_text("Player 1: 4 in Twos")


@pytest.mark.both_builds
def test_the_screen_is_kept_awake_until_the_game_ends(arrive):
    me = arrive(
        script="""if (navigator.wakeLock) navigator.wakeLock.request = async () => {
            window.awake = true;
            return { release() { window.awake = false; this.released = true } };
        }"""
    )
    me.score("Ones", 1)
    assert me.page.evaluate("awake")
    me.button("New game").click()
    me.unfold("More choices")
    me.choose("End this game now")
    me.button("Yes, go ahead").click()
    expect(me.button("Rematch")).to_be_visible()
    assert not me.page.evaluate("awake")


@pytest.mark.both_builds
def test_axe_finds_nothing_on_a_wide_screen(arrive):
    me = arrive(viewport={"width": 1280, "height": 800})
    me.score("5 of a kind", 50)
    me.score("Ones", 0)
    check_axe(me)
    me.box("Twos").click()
    me.choose("Another")
    me.tap_faces(1)
    expect(me.button("Full house 25")).to_be_visible()
    check_axe(me)


@pytest.mark.parametrize(("players", "pages"), [("AB", 1), ("ABCDEFGH", 2)])
@pytest.mark.both_builds
def test_the_browsers_own_print_gives_the_clean_sheet(me, players, pages):
    me.seat(*players)
    me.score("Chance", 27, players[-1])
    printed = pdfs.pages(me.page.pdf(format="Letter"))
    assert len(printed) == pages
    assert "Total 0 27" in printed[-1]
    assert "Roll 5 dice" in printed[-1]
    assert "Undo" not in "".join(printed)


def test_the_axe_check_can_fail(me):
    me.page.locator(".turn").evaluate("turn => turn.style.color = '#286'")
    with pytest.raises(AssertionError, match="color-contrast"):
        check_axe(me)
