import pytest
from playwright.sync_api import expect

from tests import pdfs
from tests.browser.chromium import PHONE, launch_options
from tests.browser.player import GAME, Player, starting
from tests.waiting import until


def test_a_whole_game_with_the_browser_closed_halfway(playwright, shared_server, tmp_path):
    def browser():
        return playwright.chromium.launch_persistent_context(tmp_path, **launch_options(), **PHONE)

    with browser() as context:
        me = Player.on_new_tab(context, shared_server.url)
        me.seat("Ada", "Bo")
        for box, points in GAME.items():
            me.score(box, points, "Ada")
    with browser() as context:
        me = Player.on_new_tab(context, shared_server.url)
        me.expect_totals(240, 0)
        for box, points in (GAME | {"Threes": 6}).items():
            me.score(box, points, "Bo")
        expect(me.page.get_by_role("listitem")).to_have_text(["1st Ada 240", "2nd Bo 202"])
        me.button("Print").click()
        with me.page.context.expect_event("request", lambda r: ".pdf" in r.url) as asked:
            me.choose("Make the PDF")
        [text] = pdfs.pages(context.request.get(asked.value.url).body())
        assert "Total240(1st)202(2nd)" in text.replace(" ", "")
        me.choose("Close")
        me.button("Rematch").click()
        me.expect_totals(0, 0)
        me.button("Bring back the previous game").click()
        me.expect_totals(240, 202)


@pytest.mark.both_builds
def test_the_picker_opens_without_a_request_and_offers_only_legal_values(me):
    requests = []
    me.page.on("request", lambda request: requests.append(request.url))
    me.box("Threes").click()
    values = me.dialog.locator("form[data-move]").get_by_role("button")
    expect(values).to_have_text(["3", "6", "9", "12", "15", "Scratch (0)"])
    assert [url for url in requests if "icon" not in url] == []


@pytest.mark.both_builds
def test_a_roll_shows_what_it_scores(me):
    me.roll(3, 3, 3, 4, 6)
    expect(me.button("3 of a kind 19")).to_be_visible()
    me.choose("Take back a die")
    me.tap_faces(5)
    me.dialog.get_by_label("Rolled by").select_option("Player 2")
    me.button("3 of a kind 18").click()
    me.expect_totals(0, 18)


@pytest.mark.both_builds
def test_another_five_of_a_kind_is_one_step(me):
    me.score("5 of a kind", 50)
    me.tap("Chance", "Another 5 of a kind")
    me.tap_faces(4)
    expect(me.dialog).to_contain_text("Fours is open, so it must go there")
    me.choose("Fours")
    me.expect_totals(170, 0)
    me.button("Undo").click()
    me.expect_totals(50, 0)


@pytest.mark.both_builds
def test_extras_count_up_and_down_and_a_slip_is_asked_about(me):
    me.score("Ones", 2)
    me.score("5 of a kind", 50)
    me.tap("Extra 5 of a kind", "Add one")
    me.expect_totals(152, 0)
    me.tap("Extra 5 of a kind", "Add one")
    me.button("Yes, count it").click()
    me.expect_totals(252, 0)
    me.tap("Extra 5 of a kind", "Remove one")
    me.expect_totals(152, 0)
    me.box("5 of a kind").click()
    expect(me.dialog).to_contain_text("stops counting")


@pytest.mark.both_builds
def test_correct_clear_and_undo_across_a_reload(me):
    me.score("Threes", 9)
    me.score("Threes", 6)
    me.tap("Threes", "Clear")
    me.expect_box("Threes", "empty")
    for state in (6, 9, "empty"):
        me.page.reload()
        me.button("Undo").click()
        me.expect_box("Threes", state)
    expect(me.button("Undo")).to_be_disabled()


@pytest.mark.both_builds
def test_players_change_mid_game(me):
    me.score("Ones", 3, "Player 2")
    me.button("Players and rules").click()
    me.dialog.get_by_label("Name of Player 1").fill("Ada")
    for step in ("Add a player", "Move Player 3 up", "Remove Player 2", "Save"):
        me.choose(step)
        expect(me.page.locator(".htmx-request")).to_have_count(0)
    expect(me.dialog).to_contain_text("Player 2 leaves the sheet")
    me.choose("Yes, save")
    expect(me.page.get_by_role("columnheader")).to_have_text(["Yahtzee", "Ada", "Player 3"])


@pytest.mark.slow
def test_a_tap_on_a_player_whose_row_is_about_to_move_counts(me):
    me.seat("Ada", "Bo", "Cy")
    me.button("Players and rules").click()
    expect(me.button("Move Cy up")).to_be_visible()
    held = []
    me.page.route("**/players/", lambda route: route.continue_() if held else held.append(route))
    for step in ("Move Cy up", "Remove Bo", "Save"):
        me.choose(step)
    held[0].continue_()
    expect(me.page.get_by_role("columnheader")).to_have_text(["Yahtzee", "Ada", "Cy"])


@pytest.mark.both_builds
def test_a_game_can_end_early(me):
    me.score("Ones", 3)
    me.button("New game").click()
    me.unfold("More choices")
    me.choose("End this game now")
    me.button("Yes, go ahead").click()
    expect(me.page.get_by_role("status")).to_contain_text("Player 1 wins!")


def test_without_javascript(arrive):
    me = arrive(java_script_enabled=False)
    me.box("Threes").click()
    me.button("9").click()
    me.button("Enter dice").click()
    for face in "12346":
        me.button(face).click()
    me.button("Small straight 30").click()
    me.expect_totals(9, 30)
    me.button("Players and rules").click()
    me.button("Add a player").click()
    me.page.get_by_label("Name of Player 3").fill("Cy")
    me.page.keyboard.press("Enter")
    me.expect_box("Ones", "empty", "Cy")


def test_over_plain_http_on_a_network(playwright, shared_server):
    """A name other than localhost is no secure context, as on a phone."""
    rule = "--host-resolver-rules=MAP kitchen.test 127.0.0.1"
    with playwright.chromium.launch(**launch_options(rule)) as browser:
        context = browser.new_context(**PHONE)

        def as_loopback(route):
            url = route.request.url.replace("kitchen.test", "127.0.0.1")
            headers = route.request.all_headers() | {"origin": shared_server.url[:-1]}
            route.fulfill(response=route.fetch(url=url, headers=headers))

        context.route("**/*", as_loopback)
        me = Player.on_new_tab(context, shared_server.url.replace("127.0.0.1", "kitchen.test"))
        assert not me.page.evaluate("isSecureContext")
        me.score("Threes", 9)


def reload_without(me, script):
    """Shows the sheet again, and returns the request for a script that has not come yet."""
    held = []
    me.page.route(f"**/js/{script}", lambda route: held.append(route))
    me.page.reload(wait_until="commit")
    until(lambda: held, me.page)
    return held[0]


@pytest.mark.parametrize(
    ("name", "heading"), [("Threes, Player 1", "Threes, Player 1"), ("Print", "Print")]
)
def test_a_tap_before_the_scripts_have_come_waits_for_them(me, home, name, heading):
    script = reload_without(me, "scoring.js")
    me.page.get_by_role("button", name=name).click()
    script.continue_()
    expect(me.dialog.get_by_role("heading", level=2)).to_have_text(heading)
    assert me.page.url == home


@pytest.mark.slow
def test_a_tap_gets_the_plain_page_if_the_scripts_never_come(me):
    script = reload_without(me, "scoring.js")
    me.box("Threes").click()
    script.abort()
    me.page.get_by_role("button", name=starting(9)).click()
    me.expect_totals(9, 0)
