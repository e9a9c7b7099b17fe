import pytest
from playwright.sync_api import expect

from rules.registry import GAMES
from tests.browser.checks import check_axe
from tests.browser.player import starting
from tests.games import sheet

pytestmark = pytest.mark.slow


def bank(me, *keys):
    me.page.get_by_role("button", name="Points for").click()
    for key in (*keys, "Bank"):
        me.button(key).click()


@pytest.mark.parametrize(
    ("key", "best"),
    [("yatzy", 374), ("maxi_yatzy", 649), ("kniffel", 375), ("triple_yahtzee", 2250)],
)
def test_the_best_game_of_each_kind(me, key, best):
    me.button("Players and rules").click()
    me.choose("Remove Player 2")
    me.choose("Save")
    me.expect_totals(0)
    me.button("New game").click()
    me.dialog.get_by_text("More games").click()
    me.dialog.get_by_role("radio", name=starting(GAMES[key].name)).check()
    me.choose("Start a new game")
    me.page.wait_for_url(f"**/{key}/")
    check_axe(me)
    declaration = sheet(game=key).declaration
    for spot in declaration.spots:
        me.box(declaration.box_names[spot.box]).nth(spot.column - 1).click()
        points = declaration.values[spot.box].best
        plain = me.dialog.locator(f'[name^=points][value="{points}"]:visible')  # with no extra
        plain.click()
    me.expect_totals(best)
    expect(me.button("Rematch")).to_be_visible()


@pytest.mark.both_builds
def test_six_dice_and_saved_rolls(arrive, home):
    me = arrive(home + "maxi_yatzy/")
    me.roll(3, 3, 3, 5, 5, 5)
    me.button("Castle 3+3 24").click()
    me.tap("Saved rolls", "Save 2")
    me.expect_box("Saved rolls", 2)
    me.tap("Saved rolls", "Use 1")
    me.expect_box("Saved rolls", 1)


@pytest.fixture
def farkler(arrive, home):
    return arrive(home + "farkle/")


@pytest.mark.both_builds
def test_a_game_of_farkle(farkler):
    me = farkler
    bank(me, "3", "2", "5")
    expect(me.notices).to_contain_text("No dice score 325")
    bank(me, "5", "50")
    me.expect_totals(550, 0)
    me.button("Farkle").click()
    me.expect_box("Turn 1", "farkle", "Player 2")
    bank(me, "9", "5", "00")
    expect(me.page.get_by_role("status")).to_contain_text("Last round! Beat 10050")
    check_axe(me)
    me.box("Turn 2", "Player 2").click()
    check_axe(me)
    me.page.keyboard.type("10100\n")
    expect(me.page.get_by_role("status")).to_contain_text("Player 2 wins!")


@pytest.mark.both_builds
def test_a_double_tap_on_farkle_spares_the_next_player(farkler):
    area = farkler.button("Farkle").bounding_box()
    for _ in range(2):
        farkler.page.touchscreen.tap(area["x"] + 20, area["y"] + 20)
    farkler.expect_box("Turn 1", "farkle")
    farkler.expect_box("Turn 1", "empty", "Player 2")


@pytest.mark.both_builds
def test_the_calculator_explains_steps_back_and_survives_a_reload(farkler):
    me = farkler
    me.roll(4, 4, 4, 5)
    expect(me.dialog).to_contain_text("three 4s for 400, a 5 for 50")
    expect(me.button("Bank 450")).to_be_disabled()
    me.choose("Roll on")
    me.tap_faces(1, 3)
    expect(me.dialog).to_contain_text("The 3 does not score")
    check_axe(me)
    me.page.reload()
    expect(me.dialog).to_contain_text("The 3 does not score")
    me.choose("Step back")
    me.tap_faces(5)
    expect(me.dialog).to_contain_text("Hot dice")
    me.button("Bank 600").click()
    me.expect_totals(600, 0)
    me.button("Enter dice").click()
    expect(me.dialog).to_contain_text("Roll 6 dice")


@pytest.mark.both_builds
def test_a_long_game_keeps_the_latest_turn_and_the_totals_in_view(arrive, home):
    me = arrive(home + "farkle/", viewport={"width": 360, "height": 640})
    for turn in range(1, 14):
        me.box(f"Turn {turn}").click()
        me.choose("Farkle")
        me.box(f"Turn {turn}", "Player 2").click()
        me.choose("Farkle")
    me.expect_box("Turn 13", "farkle", "Player 2")
    me.page.reload()
    for cell in (me.box("Turn 13"), me.box("Turn 14"), me.row("Total").first):
        expect(cell).to_be_in_viewport(ratio=0.9)


def test_any_kind_of_game_comes_back_after_a_lost_cookie(farkler, shared_server):
    bank(farkler, "5", "00")
    farkler.expect_totals(500, 0)
    farkler.page.context.clear_cookies()
    farkler.page.goto(shared_server.url)
    farkler.expect_totals(500, 0)
    farkler.page.wait_for_load_state()
    bank(farkler, "6", "00")
    farkler.expect_totals(500, 600)
