"""Which game each of a book's devices shows, as games are started and tables opened and closed."""

import json
from datetime import timedelta

import pytest
from django.utils import timezone

from scoresheet.models import StoredGame
from tests import games
from tests.visitor import HTMX, Visitor, fields_of, parse, words

IPHONE = {"User-Agent": "Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X)"}


def name_of_table(browser):
    return " ".join(map(words, browser.page.select(".table-name")))


@pytest.mark.parametrize("days", [1, 300])
def test_no_table_goes_quiet(host, companion, wait, days):
    first = host.id
    wait(days=days)
    companion.rematch()
    assert host.follow() == companion.id != first
    assert (name_of_table(host), host.news) == ("", "")


def test_devices_that_have_no_game_yet_start_one_together(visitor):
    other = visitor.companion()
    visitor.look()
    visitor.new_game(game="farkle")
    assert other.follow() == visitor.id


def test_another_game_goes_to_a_separate_table_while_a_companion_plays(host, companion):
    playing = host.id
    companion.look("/farkle/")
    assert "this one is at a separate table" in companion.play(player=1, points=500).text
    assert host.follow() == host.reload() == playing != companion.reload()
    assert (name_of_table(host), name_of_table(companion)) == ("Table 1", "Table 2")


@pytest.mark.parametrize("why", ["finished", "left lying"])
def test_another_game_takes_the_table_when_nobody_is_in_the_middle(host, companion, wait, why):
    if why == "finished":
        host.end_game()
    else:
        wait(hours=3)
    companion.look("/farkle/")
    companion.play(player=1, points=500)
    assert host.follow() == companion.id


@pytest.mark.parametrize("where", ["here", "separate"])
def test_new_game_asks_first_and_names_the_device_that_is_playing(host, companion, where):
    host.client.post("/book/add/", headers=IPHONE)
    playing, form = host.id, companion.rematch().select_one("main form")
    assert "being played on iPhone." in words(form)
    assert host.follow() == playing
    companion.client.post(form["action"], fields_of(form) | {"where": where})
    assert companion.reload() != playing
    assert host.follow() == (companion.id if where == "here" else playing)


def test_an_organiser_runs_two_tables_each_with_its_own_link(host, guest):
    first, window = host.id, host.tab()
    host.new_game(separate=True, game="yatzy")
    assert not host.page.select(".bring-back button")
    second, other = host.id, Visitor()
    other.join(host.link("score"))
    assert (guest.follow(), other.id) == (first, second)
    guest.new_game()
    assert (window.follow(), other.follow(), host.reload()) == (guest.id, second, second)
    assert "Table 1: Yahtzee" in words(parse(host.get("more/")).select_one("#other-tables"))
    host.post("share/revoke/", {"role": "score"})
    host.press("#other-tables button")
    assert (host.id, guest.score("ones", 1).status_code) == (guest.id, 200)


def test_a_tab_stays_at_its_table_over_a_reload(host):
    window = host.tab()
    host.new_game(separate=True)
    tabs = [parse(window.poll()), host.page]
    addresses = [tab.select_one("#game")["data-address"] for tab in tabs]
    assert [name_of_table(host.tab(address)) for address in addresses] == ["Table 1", "Table 2"]


def test_tables_that_were_set_up_the_evening_before_are_still_there(host, wait):
    host.new_game(separate=True)
    host.new_game(separate=True)
    wait(hours=20)
    assert len(parse(host.get("more/")).select("#other-tables button")) == 2


def test_a_game_of_the_round_before_is_corrected_while_the_next_goes_on(host, guest):
    host.end_game()
    before = host.url
    guest.rematch()
    guest.score("twos", 2)
    host.look(host.client.post(before + "open/").url)
    fields = {"player": 1, "box": "ones", "points": 4, "was": 3}
    assert host.post("moves/", fields, HTMX | {"Scoresheet-Stays": host.id}).status_code == 200
    assert (host.url, guest.poll()["Scoresheet-Reply"] != "moved") == (before, True)


def test_closing_a_table_keeps_its_games_and_brings_its_devices_back(host, companion, stranger):
    first = host.id
    host.new_game(separate=True)
    host.score("twos", 2)
    companion.press("#other-tables button")
    stranger.join(link := host.link("watch"))
    host.press("#close")
    assert host.id == companion.follow() == first
    assert (name_of_table(host), len(host.past)) == ("", 2)
    assert stranger.join(link).status_code == 410
    assert host.client.post(f"/tables/{host.table}/close/").status_code == 404


def test_a_weekly_group_has_a_table_of_its_own(host, stranger, wait):
    stranger.join(host.link("score", lasting="on"))
    group = stranger.id
    host.look()
    host.press("#other-tables button")
    host.score("twos", 2)
    host.rematch()
    assert (name_of_table(host), stranger.follow()) == ("Table 1", group)
    wait(days=7)
    stranger.rematch()
    assert host.follow() != stranger.id
    host.press("#other-tables button")
    assert host.id == stranger.id


def test_a_rematch_of_a_groups_earlier_game_from_home_stays_at_home(host, stranger):
    stranger.join(host.link("score", lasting="on"))
    earlier = host.url
    host.rematch()
    group = stranger.follow()
    host.press("#other-tables button")
    host.look(earlier + "?stay")
    host.rematch()
    assert (name_of_table(host), stranger.follow()) == ("Table 1", group)


def test_a_guest_goes_to_a_table_of_their_own_and_back(host, guest):
    guest.new_game(separate=True)
    assert guest.get("share/").status_code == 200
    host.new_game()
    guest.press("#other-tables button")
    assert (guest.id, guest.get("share/").status_code) == (host.id, 403)


def test_a_game_is_dated_by_its_first_score(host, wait):
    host.rematch()
    wait(days=7)
    host.post("moves/", {"player": 1, "box": "twos", "points": 2, "offset": 0})
    game = StoredGame.objects.get(id=host.id)
    assert game.summary["date"] == str(timezone.now().date())
    assert game.seats.first().date == timezone.now().date()
    assert timezone.now() - game.started < timedelta(minutes=1)


def test_a_tv_in_a_second_window_follows_a_table_that_is_not_shared(host):
    tv = host.tab(host.url + "watch/")
    host.new_game(game="farkle")
    assert tv.follow() == host.id
    assert tv.page.select_one("#game").has_attr("data-watching")


def test_deleting_a_mistaken_game_takes_the_table_to_the_one_before(host, guest):
    host.new_game()
    host.score("twos", 2)
    before = guest.follow()
    host.new_game()
    mistaken = guest.follow()
    host.post("delete/", {})
    assert guest.follow() == host.reload() == before
    host.client.post(f"/games/{mistaken}/undelete/")
    assert guest.follow() == mistaken


def test_a_table_outlives_its_only_game(host, companion):
    host.post("delete/", {})
    host.look()
    host.score("twos", 2)
    assert companion.follow() == host.id


def test_a_page_that_stays_keeps_its_game(host, guest):
    window = guest.tab(host.url + "watch/?stay")
    host.new_game()
    assert window.follow() != guest.follow() == host.id


def test_a_watchers_way_back_to_the_sheet_leads_to_the_table(host, stranger):
    stranger.join(host.link("watch"))
    host.new_game(game="yatzy")
    assert stranger.reload() == host.id
    assert not stranger.page.select("td button")


def test_going_back_in_the_browser_changes_no_game(host):
    earlier = host.id
    host.new_game(game="farkle")
    current = host.id
    assert host.reload("/yahtzee/") == host.follow() == earlier
    assert host.reload() == current


def test_scoring_on_an_earlier_game_brings_it_back_unless_the_score_is_late(host):
    earlier = host.tab()
    host.new_game(game="farkle")
    earlier.score("twos", 2)
    assert host.reload() != earlier.id
    fields = {"player": 1, "box": "threes", "points": 3}
    page = parse(earlier.post("moves/", fields, HTMX | {"Scoresheet-Stays": earlier.id}))
    assert host.reload() == earlier.id
    assert not page.select_one("#game").has_attr("data-stays")


def test_a_plain_form_for_an_earlier_game_takes_nobody_back(host, guest):
    host.new_game()
    reply = guest.post("moves/", {"player": 1, "box": "twos", "points": 2}, {})
    assert guest.look(reply.url).select_one(".latest a")["href"] == "/"
    assert host.follow() == guest.reload()


def test_a_phone_reloaded_at_the_last_games_address_finds_the_table(host, guest):
    host.new_game(game="farkle")
    assert guest.reload("/yahtzee/") == host.id


def test_a_clock_that_is_set_back_changes_no_order(host, guest, wait):
    wait(hours=-1)
    host.new_game()
    second = host.id
    assert host.reload("/yahtzee/") == guest.follow() == second
    wait(hours=-1)
    host.new_game()
    host.post("delete/", {})
    assert host.reload() == second


def test_a_file_never_joins_the_table_that_it_names(host, guest):
    guest.upload(games.data(games.box("ones", 1, id="a")) | {"id": "g", "table": host.table})
    assert (len(host.past), len(guest.past), host.follow()) == (1, 1, guest.reload())


@pytest.mark.parametrize("way", ["import", "copy"])
def test_an_evening_stays_together_in_another_book(host, stranger, way, wait):
    copies = []
    for separate in (False, True, False):
        host.end_game()
        host.look()
        copies.append(host.copy)
        wait(minutes=20)
        host.new_game(separate=separate)
        host.score("ones", 1)
    if way == "import":
        stranger.upload(*(copy["document"] for copy in copies))
    else:
        for copy in copies:
            stranger.hand_in(copy, current=False)
    ids = StoredGame.objects.filter(book=stranger.book).order_by("started").values_list("id")
    cards = [stranger.look(f"/games/{id}/?stay").select(".so-far") for (id,) in ids]
    assert list(map(bool, cards)) == [False, True, False]


@pytest.mark.parametrize("table", ["evening", "In the kitchen", {"legs": 4}])
def test_a_files_table_makes_it_no_other_game_and_no_later_version(visitor, table):
    file = games.data(games.FIFTY) | {"id": "g"}
    assert visitor.upload(file | {"table": table}) == "1 game added."
    assert visitor.upload(file) == "0 games added. 1 was here already."
    kept = json.loads(StoredGame.objects.get().text)
    assert (kept["version"], kept.get("table")) == (1, table if table == "evening" else None)
