import json
import re

import pytest
from playwright.sync_api import expect

from tests import games
from tests.browser.checks import check_axe

pytestmark = pytest.mark.slow


def faces(me):
    dice = me.dialog.get_by_role("checkbox")
    expect(dice.first).to_be_attached()
    return dice.evaluate_all("dice => dice.map(die => die.ariaLabel.at(-1))")


@pytest.mark.both_builds
def test_the_coach_follows_a_turn_of_real_dice(me):
    me.ask_for("Coach")
    me.roll(1, 2, 3, 4, 6)
    expect(me.dialog.get_by_role("listitem").first).to_contain_text("1-2-3-4", timeout=90_000)
    check_axe(me)
    me.dialog.get_by_role("button", name="Keep these").first.click()
    me.tap_faces(5)
    expect(me.dialog.get_by_role("radio", name="1")).to_be_checked()
    expect(me.dialog.get_by_role("listitem").first).to_contain_text("Write 40 in Large straight")
    me.choose("Large straight")
    me.expect_totals(40, 0)
    me.button("Coach").click()
    expect(me.dialog).to_contain_text("Player 2 255")
    check_axe(me)


def review(me):
    me.button("New game").click()
    me.unfold("More choices")
    me.choose("End this game now")
    me.button("Yes, go ahead").click()
    me.button("What the coach says").click()
    return me.dialog


def test_the_review_judges_a_pick_and_a_box_written_early(me):
    me.ask_for("Coach")
    me.roll(1, 2, 3, 4, 6)
    me.dialog.get_by_role("radio", name="2").check()
    expect(me.dialog).to_contain_text("plays for the highest average", timeout=90_000)
    me.dialog.get_by_role("button", name="Keep the 2-3-4 and").click()
    me.tap_faces(1, 1)
    me.choose("Small straight")
    me.expect_totals(30, 0)
    said = review(me)
    expect(said).to_contain_text("Played: Keep the 2-3-4 and roll again")
    expect(said).to_contain_text("Played: Write 30 in Small straight, with 1 roll left")
    expect(said).not_to_contain_text("only in part")


def test_the_review_judges_a_farkle_turn_that_a_reload_interrupted(arrive, home):
    me = arrive(home + "farkle/")
    me.ask_for("Coach")
    me.button("Enter dice").click()
    me.tap_faces(6, 6, 6, 6, 1, 2)
    me.dialog.get_by_role("button", name="Keep these").first.click()
    me.choose("Roll on")
    expect(me.dialog.locator(".kept li")).to_have_count(1)
    me.page.reload()
    expect(me.dialog.locator(".kept li")).to_have_count(1)
    me.choose("Farkle")
    said = review(me)
    expect(said).to_contain_text("Played: Set aside the 1-6-6-6-6 and roll 1 die")
    expect(said).not_to_contain_text("only in part")


def test_the_site_fetches_a_table_only_on_demand_and_keeps_it(arrive, shared_site):
    def fetched():
        return sum("/tables/" in path for _method, path, _headers in shared_site.requests)

    before, me = fetched(), arrive(shared_site.url)
    me.score("Ones", 3)
    assert fetched() == before
    me.ask_for("Coach")
    for _visit in range(2):
        me.button("Coach").click()
        expect(me.dialog).to_contain_text("Player 2 255")
        me.page.reload()
    assert fetched() == before + 1
    me.page.goto(shared_site.url + "yatzy/")  # whose table this host lacks
    me.ask_for("Coach")
    me.button("Coach").click()
    expect(me.dialog).to_contain_text("one more download")


@pytest.mark.both_builds
def test_on_screen_dice_by_keyboard_survive_a_reload(arrive):
    me = arrive(reduced_motion="reduce")
    me.ask_for("On-screen dice")
    me.button("Roll").press("Enter")
    first = faces(me)
    assert me.page.evaluate("document.getAnimations().length") == 0
    check_axe(me)
    me.page.reload()
    me.button("Back to the dice").press("Enter")
    assert faces(me) == first
    me.dialog.get_by_role("checkbox").last.press("Space")
    me.button("Roll again (2 left)").press("Enter")
    expect(me.button("Roll again (1 left)")).to_be_focused()
    expect(me.dialog.get_by_role("checkbox").first).to_be_checked()
    me.page.keyboard.press("Enter")
    expect(me.button("No rolls left: choose a box")).to_be_visible()
    last = faces(me)
    assert last[0] == first[-1]
    me.choose("Chance")
    me.expect_totals(sum(map(int, last)), 0)


@pytest.mark.both_builds
def test_a_farkle_turn_with_on_screen_dice_and_the_coach(arrive, home):
    me = arrive(home + "farkle/")
    me.ask_for("Coach", "On-screen dice")
    me.button("Roll").click()
    for throws in range(1, 100):
        expect(me.dialog.locator("[name=was]")).to_have_value(str(throws))
        if me.dialog.get_by_text("Nothing scores").count():
            me.choose("Farkle")
            break
        advice, showing = me.dialog.locator(".advice li").first.inner_text(), faces(me)
        for face in re.search(r"the ([\d-]+)", advice)[1].split("-"):
            place = showing.index(face)
            showing[place] = None
            me.dialog.get_by_role("checkbox").nth(place).check()
            expect(me.page.locator(".htmx-request")).to_have_count(0)
        if "bank" in advice:
            me.choose("Bank")
            break
        me.choose("Roll on")
    expect(me.page.locator(".turn")).to_contain_text("Player 2’s turn")


@pytest.mark.both_builds
def test_the_computer_shows_its_rolls_and_can_be_skipped(me):
    me.ask_for(computer="best")
    me.score("Ones", 3)
    expect(me.page.locator(".latest")).to_contain_text("Computer rolled")
    expect(me.page.locator(".turn")).to_contain_text("Round 2", timeout=90_000)
    me.score("Twos", 6)
    me.button("Skip ahead").click()
    expect(me.page.locator(".turn")).to_contain_text("Round 3")
    me.button("Undo").click()
    expect(me.button("Let Computer play")).to_be_visible()
    check_axe(me)
    me.button("Undo").click()
    me.expect_box("Twos", "empty")


def test_two_devices_see_one_turn_of_the_computer(me, arrive):
    me.ask_for(computer="gentle")
    guest = arrive(me.share("For scoring"))
    me.score("Ones", 3)
    for device in (me, guest):
        expect(device.page.locator(".turn")).to_contain_text("Player 1’s turn Round 2")
    assert me.row("Total").all_inner_texts() == guest.row("Total").all_inner_texts()


def with_dice_thrown(me, game, thrown, **switches):
    move = {"player": 1, "thrown": thrown[: 6 if game == "farkle" else 5], "id": "m"}
    file = json.dumps(games.data(move, game=game) | {"screen_dice": True} | switches).encode()
    me.page.goto(me.page.url + "past/")
    me.page.get_by_label("Import game files").set_input_files(
        {"name": "game.json", "mimeType": "application/json", "buffer": file}
    )
    me.button("Import").click()
    me.open_past_game()
    for step in ("Resume", "Back to the dice"):
        me.button(step).click()


@pytest.mark.parametrize("game", ["yahtzee", "farkle"])
def test_pick_holds_the_dice_that_the_coach_advises(me, game):
    with_dice_thrown(me, game, [6, 6, 2, 6, 6, 3], coach=True)
    me.dialog.get_by_role("button", name="Keep these").first.click(timeout=90_000)
    expect(me.dialog.get_by_role("checkbox", name="showing 6", checked=True)).to_have_count(4)
    assert faces(me)[:5] == list("66266")


@pytest.mark.parametrize("game", ["yahtzee", "farkle"])
def test_held_dice_stay_held_through_a_look_at_the_sheet(me, game):
    with_dice_thrown(me, game, [5, 2, 1, 3, 3, 4])
    me.dialog.get_by_role("checkbox").nth(2).check()
    expect(me.page.locator(".htmx-request")).to_have_count(0)
    me.choose("Close")
    me.button("Back to the dice").click()
    expect(me.dialog.get_by_role("checkbox", checked=True)).to_have_accessible_name(
        "Hold die 3, showing 1"
    )
    if game == "farkle":
        expect(me.button("Bank 100")).to_be_visible()
