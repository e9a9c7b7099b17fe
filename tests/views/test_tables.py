"""Which game each device shows, as people come, go and start games."""

import json
from datetime import timedelta

import pytest
from django.db.models import F

from scoresheet.models import StoredGame, Table
from tests import games
from tests.views.visitor import HTMX, Visitor, parse, words


@pytest.fixture
def guest(visitor, stranger):
    visitor.change_setup(name_1="Ada", name_2="Bo")
    visitor.score("ones", 3)
    stranger.invitation = visitor.link("score")
    stranger.join(stranger.invitation)
    visitor.look()
    return stranger


def wait(hours):
    span = timedelta(hours=hours)
    StoredGame.objects.update(changed=F("changed") - span, started=F("started") - span)
    Table.objects.update(invited=F("invited") - span)


def follow(browser, route=""):
    """Poll as the open page does, go where it is sent, and return the id of the game there."""
    page = browser.page.select_one("#game")
    headers = HTMX | {"Scoresheet-Shown": f"{page['data-fingerprint']} {browser.token}"}
    if page.has_attr("data-stays"):
        headers["Scoresheet-Stays"] = browser.id
    reply = browser.client.get(browser.url + route, headers=headers)
    if reply["Scoresheet-Reply"] == "moved":
        browser.look(reply.text)
    return browser.id


def reloaded(browser, path="/"):
    browser.look(path)
    return browser.id


def second_window(browser, path):
    window = Visitor()
    window.client = browser.client
    window.look(path)
    return window


def press(browser, button):
    form = parse(browser.get("more/")).select_one(button).find_parent("form")
    browser.look(browser.client.post(form["action"]).url)


def devices(owner):
    return words(parse(owner.get("share/")).select_one("#devices"))


def test_guests_follow_a_rematch_of_yesterdays_sheet(visitor, stranger):
    visitor.score("ones", 3)
    wait(24)
    first, guests = visitor.id, [stranger, Visitor()]
    for browser in guests:
        browser.join(visitor.link("score"))
    visitor.new_game()
    assert [follow(browser) for browser in guests] == [visitor.id] * 2 != [first] * 2


@pytest.mark.parametrize(("hours", "follows"), [(11, True), (13, False)])
def test_a_table_goes_quiet_after_twelve_hours(visitor, guest, hours, follows):
    wait(hours)
    guest.new_game()
    assert (follow(visitor) == guest.id, reloaded(visitor) == guest.id) == (follows, follows)
    assert guest.get("share/").status_code == (403 if follows else 200)


def test_an_old_link_does_not_reach_the_owners_new_table(visitor, guest):
    wait(72)
    visitor.new_game()
    own = visitor.id
    guest.join(guest.invitation)
    guest.score("twos", 2)
    guest.new_game()
    assert follow(visitor) == reloaded(visitor) == own != guest.id


def test_a_guest_alone_at_a_quiet_table_starts_one_of_their_own(visitor, guest):
    wait(72)
    own = visitor.id
    guest.join(guest.invitation)
    guest.new_game()
    assert follow(visitor) == reloaded(visitor) == own != guest.id


def test_a_guest_who_came_by_an_old_link_follows_the_owner(visitor, guest):
    wait(72)
    first = visitor.id
    guest.join(guest.invitation)
    visitor.new_game()
    assert follow(guest) == visitor.id != first


def test_a_guest_cannot_take_a_quiet_table_back(visitor, guest):
    first = guest.url
    guest.new_game()
    current = follow(visitor)
    wait(24)
    guest.look(guest.client.post(first + "open/").url)
    assert (guest.url, reloaded(visitor)) == (first, current)


def test_a_guest_sees_whose_table_it_is_and_the_owner_how_many_sit_there(visitor, guest):
    said = words(parse(guest.get("more/")).select_one("#leave-help"))
    assert "the table of Ada and Bo." in said.replace("\u2068", "").replace("\u2069", "")
    assert not parse(visitor.get("more/")).select("#leave, #other-tables")
    assert devices(visitor) == "2 devices sit at this table."
    press(guest, "#leave")
    assert devices(visitor) == "1 device sits at this table."


def test_a_guest_who_leaves_keeps_the_games_and_plays_on_alone(visitor, guest):
    played = guest.url, guest.token, guest.document
    press(guest, "#leave")
    guest.hand_in(*played[1:])
    visitor.new_game()
    assert (len(guest.past), guest.totals) == (1, [0, 0])
    guest.client.post(played[0] + "open/")
    guest.client.post(played[0] + "new/", {"token": "t" * 32})
    assert (follow(visitor) != reloaded(guest), len(visitor.past)) == (True, 2)
    guest.score("twos", 4)
    visitor.client.post("/past/erase/")
    assert guest.totals == [4, 0]


@pytest.mark.parametrize("way", ["leaving", "revoking"])
def test_a_guest_returns_to_their_own_table(visitor, stranger, way):
    stranger.score("twos", 4)
    stranger.join(visitor.link("watch"))
    if way == "leaving":
        press(stranger, "#leave")
    else:
        visitor.post("share/", {"revoke": "watch"})
    assert stranger.totals == [4, 0]


def test_an_organiser_runs_two_tables_each_with_its_own_link(visitor, guest):
    first, window = visitor.id, second_window(visitor, visitor.url)
    visitor.new_game(separate="on", game="yatzy")
    assert not visitor.page.select(".bring-back button")
    second, other = visitor.id, Visitor()
    other.join(visitor.link("score"))
    assert (follow(guest), other.id) == (first, second)
    guest.new_game()
    assert (follow(window), follow(other), reloaded(visitor)) == (guest.id, second, second)
    assert "Table 1: Yahtzee" in words(parse(visitor.get("more/")).select_one("#other-tables"))
    visitor.post("share/", {"revoke": "score"})
    press(visitor, "#other-tables button")
    assert (visitor.id, guest.score("ones", 1).status_code) == (guest.id, 200)


def test_a_guest_at_another_table_gets_no_more_of_the_first_ones_games(visitor, guest):
    guest.new_game(separate="on")
    visitor.new_game()
    assert (len(guest.past), guest.get("share/").status_code) == (2, 200)
    press(guest, "#other-tables button")
    assert (guest.id, guest.get("share/").status_code) == (visitor.id, 403)


def test_knowing_a_tables_id_gives_no_place_at_it(visitor, guest):
    stranger, table = Visitor(), visitor.document["table"]
    stranger.score("ones", 1)
    assert stranger.client.post(f"/tables/{table}/sit/").status_code == 404
    visitor.client.post(f"/tables/{table}/leave/")
    assert devices(visitor) == "2 devices sit at this table."


def test_a_tv_in_a_second_window_follows_a_table_that_is_not_shared(visitor):
    visitor.score("ones", 3)
    tv = second_window(visitor, visitor.url + "watch/")
    visitor.new_game(game="farkle")
    assert follow(tv, "watch/") == visitor.id
    assert tv.page.select_one("#game").has_attr("data-watching")


def test_deleting_a_mistaken_game_takes_the_table_to_the_one_before(visitor, guest):
    visitor.new_game()
    visitor.score("twos", 2)
    before = follow(guest)
    visitor.new_game()
    mistaken = follow(guest)
    visitor.post("delete/", {})
    newcomer = Visitor()
    newcomer.join(guest.invitation)
    assert follow(guest) == newcomer.id == reloaded(visitor) == before
    visitor.client.post(f"/games/{mistaken}/undelete/")
    assert follow(guest) == mistaken


def test_a_table_outlives_its_only_game(visitor, guest):
    visitor.post("delete/", {})
    visitor.look()
    visitor.score("twos", 2)
    assert follow(guest) == visitor.id


def test_view_in_past_games_stays_on_its_game(visitor, guest, django_assert_num_queries):
    played = [guest.id]
    for _ in range(2):
        visitor.new_game()
        visitor.score("twos", 2)
        played.append(visitor.id)
    views = [game.find("a", string="View")["href"] for game in guest.past]
    assert {reloaded(guest, view) for view in views} == set(played)
    window = second_window(guest, f"/games/{visitor.id}/watch/?stay")
    visitor.new_game()
    with django_assert_num_queries(1):
        assert follow(window, "watch/") == played[-1]


def test_a_watchers_way_back_to_the_sheet_leads_to_the_table(visitor, stranger):
    stranger.join(visitor.link("watch"))
    visitor.new_game(game="yatzy")
    assert reloaded(stranger) == visitor.id
    assert not stranger.page.select("td button")


def test_going_back_in_the_browser_changes_no_game(visitor):
    visitor.score("ones", 3)
    earlier = visitor.id
    visitor.new_game(game="farkle")
    current = visitor.id
    assert reloaded(visitor, "/yahtzee/") == follow(visitor) == earlier
    assert reloaded(visitor) == current


def test_scoring_on_an_earlier_game_brings_it_back_unless_the_score_is_late(visitor):
    visitor.score("ones", 3)
    earlier = second_window(visitor, "/")
    visitor.new_game(game="farkle")
    earlier.score("twos", 2)
    assert reloaded(visitor) != earlier.id
    fields = {"player": 1, "box": "threes", "points": 3}
    page = parse(earlier.post("moves/", fields, HTMX | {"Scoresheet-Stays": earlier.id}))
    assert reloaded(visitor) == earlier.id
    assert not page.select_one("#game").has_attr("data-stays")


def test_a_plain_form_for_an_earlier_game_takes_nobody_back(visitor, guest):
    visitor.new_game()
    reply = guest.post("moves/", {"player": 1, "box": "twos", "points": 2}, {})
    assert guest.look(reply.url).select_one(".latest a")["href"] == "/"
    assert follow(visitor) == reloaded(guest)


def test_a_phone_reloaded_at_the_last_games_address_finds_the_table(visitor, guest):
    visitor.new_game(game="farkle")
    assert reloaded(guest, "/yahtzee/") == visitor.id


def test_a_clock_that_is_set_back_changes_no_order(visitor, guest):
    wait(-1)
    visitor.new_game()
    second = visitor.id
    assert reloaded(visitor, "/yahtzee/") == follow(guest) == second
    wait(-1)
    visitor.new_game()
    visitor.post("delete/", {})
    assert reloaded(visitor) == second


def test_a_guest_who_lost_the_cookie_sits_down_again(visitor, guest):
    visitor.new_game()
    guest.client.cookies.clear()
    guest.hand_in(guest.token, guest.document)
    assert follow(guest) == visitor.id


def test_a_tab_left_open_does_not_join_again_after_delete_my_data(visitor, guest):
    guest.client.post("/past/erase/")
    assert guest.hand_in(guest.token, guest.document)["Scoresheet-Reply"] == "gone"
    assert (guest.past, devices(visitor)) == ([], "1 device sits at this table.")
    guest.join(guest.invitation)
    assert guest.hand_in(guest.token, guest.document).status_code == 200


@pytest.mark.parametrize("way", ["import", "copy"])
def test_a_file_never_joins_the_table_that_it_names(visitor, guest, way):
    file = games.data(games.box("ones", 1, id="a")) | {"id": "g", "table": guest.document["table"]}
    if way == "import":
        guest.upload(file)
    else:
        guest.hand_in("x" * 24, file)
    assert Table.objects.get(id=file["table"]).games.count() == 1
    assert StoredGame.objects.count() == 2
    assert guest.get("share/").status_code == 403


@pytest.mark.parametrize("way", ["import", "copy"])
def test_games_played_together_stay_together(visitor, stranger, way):
    copies = []
    for separate in ({}, {}, {"separate": "on"}):
        visitor.new_game(**separate)
        visitor.score("ones", 1)
        visitor.look()
        copies.append((visitor.token, visitor.document))
    archive = visitor.client.get("/past/games.zip").content
    Table.objects.all().delete()
    if way == "import":
        stranger.upload(("games.zip", archive))
    else:
        for copy in copies:
            stranger.hand_in(*copy)
    assert sorted(table.games.count() for table in Table.objects.all()) == [1, 2]


def test_a_rematch_of_a_file_without_a_table_is_kept_with_it(visitor, stranger):
    visitor.upload(games.data(games.FIFTY) | {"id": "old"})
    visitor.look(visitor.client.post(visitor.past[0].form["action"]).url)
    visitor.new_game()
    visitor.score("ones", 1)
    stranger.upload(("games.zip", visitor.client.get("/past/games.zip").content))
    assert [table.games.count() for table in Table.objects.all()] == [2, 2]


def test_a_game_that_a_backup_lacks_is_current_again(visitor, guest):
    first = guest.id
    wait(1)
    visitor.new_game()
    StoredGame.objects.filter(id=visitor.id).delete()
    Table.objects.update(current=first)
    visitor.hand_in(visitor.token, visitor.document)
    assert follow(visitor) == follow(guest) != first


@pytest.mark.parametrize("table", ["evening", "In the kitchen", {"legs": 4}])
def test_a_files_table_makes_it_no_other_game_and_no_later_version(visitor, table):
    file = games.data(games.FIFTY) | {"id": "g"}
    assert visitor.upload(file | {"table": table}) == "1 game added."
    assert visitor.upload(file) == "0 games added. 1 was here already."
    kept = json.loads(StoredGame.objects.get().text)
    assert (kept["version"], kept.get("table")) == (1, table if table == "evening" else None)
