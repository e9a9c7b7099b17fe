"""The server goes back to an older backup, and the browsers' copies fill in what it has lost."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests import release, server
from tests.browser.checks import check_axe
from tests.browser.player import Player
from tests.waiting import until

pytestmark = pytest.mark.slow


@contextmanager
def lost_to_a_restore(own_server):
    def command(name):
        done = server.run(name, own_server.data.with_name("backup"), data=own_server.data)
        assert done.returncode == 0, done.stderr

    command("backup")
    yield
    command("restore")


def stored(player, start):
    script = """start => Object.keys(localStorage)
        .filter(key => key.startsWith("scoresheet:" + start))
        .map(key => JSON.parse(localStorage[key]))"""
    return player.page.evaluate(script, start)


def hand_ins(player):
    """A list that gains each request in which this browser hands in a copy."""
    found = []

    def note(request):
        if request.method == "POST" and request.url.endswith("/restore/"):
            found.append(request)

    player.page.context.on("request", note)
    return found


@pytest.fixture
def table(arrive, own_server):
    """Two phones. The first, now offline, holds a 24 in Sixes that the server has lost."""
    me = arrive(own_server.url)
    me.score("Ones", 1)
    link = me.share("For scoring")
    with lost_to_a_restore(own_server):
        me.score("Sixes", 24)
        me.page.context.set_offline(True)
    return me, arrive(link)


def come_back(me, url):
    me.page.close()
    me.page.context.set_offline(False)
    return Player.on_new_tab(me.page.context, url)


def test_past_games_merges_a_copy_that_is_shorter_than_the_servers(table, own_server):
    me, guest = table
    guest.score("Twos", 2)
    guest.score("Threes", 3)
    me = come_back(me, own_server.url + "past/")
    guest.expect_totals(30, 0)
    expect(me.page.locator(".scores")).to_contain_text("Player 1 30")
    [copy] = stored(me, "game:")
    assert [move["points"] for move in copy["document"]["moves"]] == [1, 2, 3, 24]


@pytest.mark.parametrize("page", ["", "past/"])
def test_what_cannot_be_merged_is_kept_and_said_and_offered_once(table, own_server, page):
    me, guest = table
    guest.score("Sixes", 18)
    handed_in = hand_ins(me)
    me = come_back(me, own_server.url + page)
    expect(me.page.get_by_text("Left out:")).to_contain_text("24")
    check_axe(me)
    me.page.goto(own_server.url)
    expect(me.notices).to_contain_text("already holds 18")
    me.button("Dismiss").click()
    me.score("Twos", 2)
    me.expect_totals(21, 0)
    expect(me.notices).to_be_empty()
    [[move]] = stored(me, "left-out:")
    assert (move["points"], len(handed_in)) == (24, 1)


def test_past_games_fetches_a_game_only_if_its_copy_differs(me, home):
    def visit():
        me.page.goto(home + "past/")
        me.page.wait_for_load_state("networkidle")
        return len(fetched)

    me.score("Ones", 1)
    fetched, handed_in = [], hand_ins(me)
    me.page.on("request", lambda request: "?id=" in request.url and fetched.append(request))
    assert visit() == 0
    [copy] = stored(me, "game:")
    del copy["fingerprint"]  # as version 1 kept it
    me.page.evaluate("c => localStorage[`scoresheet:game:${c.id}`] = JSON.stringify(c)", copy)
    assert [visit(), visit(), len(handed_in)] == [1, 1, 0]


@pytest.fixture(params=release.COMMITS)
def released(request, tmp_path):
    """A server of a released commit. `upgrade` starts today's on the same port and data."""
    source = release.check_out(tmp_path / "released", request.param)
    with release.server(source, tmp_path / "data") as old:
        yield old


def upgrade(old):
    old.kill()
    old.command, old.env = server.MANAGE, None
    old.start()


def test_a_page_left_open_from_a_release_saves_its_waiting_scores_and_reloads(arrive, released):
    me = arrive(released.url)
    todays_page = me.page.locator("body[data-restore]")
    me.score("Ones", 1)
    expect(todays_page).to_have_count(0)
    released.kill()
    me.tap("Twos", 2)
    me.tap("Sixes", 24)
    me.page.context.clear_cookies()
    upgrade(released)
    expect(todays_page).to_have_count(1)
    me.page.wait_for_load_state()
    me.expect_totals(27, 0)
    me.score("Threes", 3)
    me.expect_totals(30, 0)
    assert stored(me, "move:") == []


def test_what_the_release_left_in_the_browser_is_saved_and_merged(arrive, released):
    me = arrive(released.url)
    me.score("Ones", 1)
    me.score("Sixes", 24)
    released.kill()
    me.tap("Twos", 2)
    me.tap("Threes", 3)
    me.button("Undo").click()
    me.page.close()
    released.data = released.data.with_name("emptied")
    upgrade(released)
    me = Player.on_new_tab(me.page.context, released.url)
    until(lambda: not stored(me, "move:"), me.page)
    me.expect_totals(27, 0)
    expect(me.notices).to_be_empty()
