import json
import shutil

import pytest
from playwright.sync_api import expect

from tests.browser.checks import check_axe
from tests.games import finished
from tests.waiting import until

pytestmark = pytest.mark.slow

COPIES = "Object.keys(localStorage).filter(key => key.includes(':game:')).length"
STYLED = "[...document.querySelectorAll('link[rel=stylesheet]')].every(link => link.sheet)"


def listed(me):
    return me.page.locator("main > .past-evening li")


def bring_games(me, url, count):
    me.page.goto(url + "past/")
    games = [json.dumps(finished(1 + n % 28, 1 + n % 2) | {"id": n}).encode() for n in range(count)]
    files = [
        {"name": "game.json", "mimeType": "application/json", "buffer": game} for game in games
    ]
    me.page.get_by_label("Import game files").set_input_files(files)
    me.button("Import").click()
    expect(me.page.get_by_text(f"{count} games added")).to_be_visible()


def wait_for_copies(me, count):
    until(lambda: me.page.evaluate(COPIES) == count, me.page)


@pytest.mark.parametrize("loss", ["cookies", "data"])
def test_the_list_returns_from_the_browser(arrive, own_server, loss):
    me = arrive(own_server.url)
    me.score("Threes", 9)
    bring_games(me, own_server.url, 3)
    wait_for_copies(me, 4)
    me.page.context.clear_cookies() if loss == "cookies" else shutil.rmtree(own_server.data)
    me.page.goto(own_server.url + "past/")
    expect(listed(me)).to_have_count(4)
    me.open_past_game()
    me.button("Resume").click()
    me.expect_totals(9, 0)


def test_old_games_give_way_when_the_browser_is_full(me, shared_server):
    bring_games(me, shared_server.url, 3)
    wait_for_copies(me, 3)
    me.page.evaluate("""() => {
        for (let size = 1 << 22, n = 0; size; n++)
            try { localStorage[n] = "x".repeat(size) } catch { size >>= 1 }
    }""")
    me.open_past_game()
    listed(me).first.get_by_role("button", name="Rematch").click()
    me.score("Threes", 9, "Ada")
    me.page.context.clear_cookies()
    me.page.reload()
    me.expect_totals(9, 0)


@pytest.mark.both_builds
def test_note_delete_bring_back_and_delete_everything(arrive, home):
    me = arrive(color_scheme="dark")
    me.score("Threes", 9)
    bring_games(me, home, 2)
    me.open_past_game()
    check_axe(me)
    me.page.get_by_role("link", name="Add a note").click()
    check_axe(me)
    me.page.get_by_label("A note").fill("Rain all day")
    me.button("Save").click()
    expect(listed(me).first).to_contain_text("Rain all day")
    me.open_past_game()
    me.button("Delete").click()
    expect(listed(me)).to_have_count(2)
    wait_for_copies(me, 2)
    me.button("Bring it back").click()
    expect(listed(me)).to_have_count(3)
    me.page.get_by_role("link", name="Standings").click()
    me.page.locator(".scope summary").click()
    check_axe(me)
    me.page.get_by_role("link", name="Average").click()
    expect(me.page.locator(".ranking").get_by_role("rowheader")).to_have_count(2)
    check_axe(me)
    me.page.get_by_role("link", name="Bo", exact=True).click()
    expect(me.page.get_by_role("img", name="Scores, oldest first")).to_be_visible()
    check_axe(me)
    me.page.get_by_role("link", name="Merge into another name").click()
    check_axe(me)
    me.page.get_by_label("Another name").fill("Bob")
    me.button("Next").click()
    check_axe(me)
    me.button("Merge").click()
    expect(me.page.get_by_role("heading", level=1)).to_have_text("Bob")
    check_axe(me)
    me.page.goto(home + "book/")
    check_axe(me)
    me.page.get_by_role("link", name="Delete my data").click()
    check_axe(me)
    me.button("Yes, delete everything").click()
    me.page.get_by_role("link", name="Open a clean sheet").click()
    me.expect_totals(0, 0)
    assert (
        me.page.evaluate("Object.keys(localStorage).filter(key => !key.endsWith('eviction'))") == []
    )


def test_data_is_not_called_deleted_before_the_browser_is_cleared(me, shared_server):
    me.score("Threes", 9)
    me.page.goto(shared_server.url + "book/")
    me.page.get_by_role("link", name="Delete my data").click()
    me.page.wait_for_load_state()
    held = []
    me.page.route("**/js/arrive*.js", lambda route: held.append(route))
    me.button("Yes, delete everything").click()
    said = me.page.get_by_text("Your data is deleted")
    until(lambda: held and said.count() and me.page.evaluate(STYLED), me.page)
    expect(said).to_be_hidden()
    held[0].continue_()
    expect(said).to_be_visible()
    assert me.page.evaluate(COPIES) == 0


def test_the_way_back_to_a_deleted_game_outlives_the_cookie(me, shared_server):
    me.score("Threes", 9)
    me.page.goto(shared_server.url + "past/")
    me.open_past_game()
    me.button("Delete").click()
    wait_for_copies(me, 0)
    me.page.context.clear_cookies()
    me.page.goto(shared_server.url + "past/")
    me.page.get_by_text("Deleted in the last 30 days").click()
    me.button("Bring it back").click()
    expect(listed(me)).to_contain_text("Player 1 9")


def test_back_after_an_import_shows_the_list(arrive, own_server):
    me = arrive(own_server.url)
    bring_games(me, own_server.url, 2)
    me.page.get_by_role("link", name="Standings").click()
    me.page.wait_for_url("**/statistics/")
    me.page.go_back()
    expect(listed(me)).to_have_count(2)


def test_the_copy_of_a_result_is_not_brought_back_as_a_sheet(me, home):
    me.page.goto(home + "past/")
    content = b"Date,Ida,Max\n2024-05-17,250,199\n"
    file = {"name": "ours.csv", "mimeType": "text/csv", "buffer": content}
    me.page.get_by_label("Import game files").set_input_files(file)
    me.button("Import").click()
    me.page.locator("#import-results").click()
    wait_for_copies(me, 1)
    me.page.goto(home + "yahtzee/", wait_until="networkidle")
    me.score("Threes", 9)
    me.expect_totals(9, 0)


def test_back_after_saving_a_result_mends_it(me, home):
    def save(name):
        me.page.get_by_label("Game", exact=True).select_option("farkle")
        me.page.get_by_label("Target").fill("5000")
        me.page.get_by_label("Player 1", exact=True).fill(name)
        me.page.get_by_label("Total of player 1", exact=True).fill("5100")
        me.button("Save").click()

    me.page.goto(home + "past/add/")
    expect(me.page.get_by_label("Target")).to_be_hidden()
    save("Adda")
    expect(me.page.get_by_text("The result is added.")).to_be_visible()
    me.page.go_back()
    save("Ada")
    expect(me.page.get_by_text("The result is corrected.")).to_be_visible()
    check_axe(me)
    me.page.goto(home + "past/")
    expect(listed(me).filter(has_text="played to 5000")).to_contain_text("Ada 5,100")


def test_a_pile_of_cards_is_typed_total_by_total_under_the_day_here(arrive, home):
    me = arrive(timezone_id="Pacific/Honolulu")
    bring_games(me, home, 2)
    me.page.clock.set_fixed_time("2026-03-02T03:00:00Z")
    me.page.get_by_role("link", name="Add a result").click()
    expect(me.page.get_by_label("Date")).to_have_value("2026-03-01")
    for name in ("Bo", "Ada"):
        me.button(name).click()
    me.page.get_by_label("Total of player 1", exact=True).click()
    for bo, ada in ((210, 190), (150, 260)):
        expect(me.page.get_by_label("Total of player 1", exact=True)).to_be_focused()
        me.page.keyboard.type(f"{bo}\n{ada}\n")
        expect(me.page.get_by_role("status")).to_contain_text(f"Bo {bo}")
        me.page.wait_for_load_state()
    expect(me.page.get_by_label("Date")).to_have_value("2026-03-01")


def test_on_a_small_phone_an_old_game_has_whole_names_and_one_row_of_buttons(arrive, home):
    me = arrive(home + "past/", viewport={"width": 360, "height": 640})
    game = finished(1, 1, players=("Grandma Ingrid", "Bo"))
    file = {"name": "a.json", "mimeType": "application/json", "buffer": json.dumps(game).encode()}
    me.page.get_by_label("Import game files").set_input_files(file)
    me.button("Import").click()
    name = listed(me).locator("summary bdi").first
    assert name.evaluate("name => name.scrollWidth <= name.clientWidth")
    me.open_past_game()
    me.page.get_by_text("View", exact=True).click()
    me.button("Back to scoring").click()
    first, last = me.button("Start the next game"), me.button("Copy or share the result")
    assert last.bounding_box()["x"] > first.bounding_box()["x"] + first.bounding_box()["width"]
