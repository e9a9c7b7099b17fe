"""An invitation ends at its time, or when the host revokes it. A guest may also leave."""

import pytest

from tests.visitor import Visitor, parse, words

HAS_ENDED = "The invitation to that table has ended. What you score now stays in your own games."


def may_open(browser, url):
    return browser.client.get(url + "rules/").status_code == 200


def test_tonight_is_twelve_hours_and_both_sides_are_told(host, guest, wait):
    wait(hours=11, minutes=59)
    assert guest.poll()["Scoresheet-Reply"] == "same"
    wait(minutes=2)
    assert (guest.follow() != host.id, guest.news) == (True, HAS_ENDED)
    assert "its guests have left the table" in host.poll().text
    assert (guest.tab().news, host.tab().news) == ("", "")


def test_a_rematch_next_day_tells_the_tv_that_it_is_left_behind(host, wait):
    tv = Visitor()
    tv.join(host.link("watch"))
    wait(hours=20)
    host.rematch()
    assert "its guests have left the table" in host.news
    assert (tv.follow() != host.id, tv.news) == (True, HAS_ENDED)


def test_showing_it_again_extends_it(host, guest, wait):
    wait(hours=11)
    assert host.link("score") == guest.invitation
    wait(hours=11)
    assert guest.score("twos", 2).status_code == 200


def test_a_week_later_share_gives_a_new_link_and_the_old_one_never_works(host, guest, wait):
    wait(days=7)
    assert host.link("score") != guest.invitation
    reply = guest.join(guest.invitation)
    assert (reply.status_code, may_open(guest, host.url)) == (410, False)
    assert "This invitation has ended." in words(parse(reply))


def test_a_blank_rematch_that_is_played_a_month_later_is_private(host, guest, wait):
    host.rematch()
    guest.follow()
    wait(days=30)
    host.score("twos", 2)
    assert (may_open(guest, host.url), guest.follow() == host.id) == (False, False)
    assert len(guest.past) == 1


@pytest.fixture
def overtime(host, guest, wait):
    """The stated time is over, and the game goes on."""
    wait(hours=11, minutes=50)
    host.score("twos", 2)
    wait(minutes=30)


def test_it_lasts_to_the_end_of_a_game_that_is_being_played(host, guest, overtime, wait):
    for box, points in [("threes", 3), ("fours", 4)]:
        assert guest.score(box, points).status_code == 200
        wait(minutes=50)
    host.end_game()
    wait(minutes=9)
    assert guest.follow() == host.id
    wait(minutes=2)
    assert guest.follow() != host.id


def test_a_game_that_is_left_lying_does_not_keep_it_going(host, guest, overtime, wait):
    wait(minutes=31)
    assert not may_open(guest, host.url)


def test_past_its_time_the_hosts_next_game_is_private(host, guest, overtime):
    host.rematch()
    assert (guest.follow() != host.id, guest.news) == (True, HAS_ENDED)


def test_past_its_time_a_guests_next_game_is_their_own_and_says_so(host, guest, overtime):
    played = host.id
    guest.rematch()
    assert (guest.book != host.book, guest.news) == (True, HAS_ENDED)
    assert (host.reload(), len(guest.past)) == (played, 2)


def test_past_its_time_a_guest_cannot_take_the_table_back(host, guest, wait):
    first = host.url
    host.rematch()
    wait(hours=11, minutes=50)
    guest.look()
    guest.score("twos", 2)
    wait(minutes=30)
    guest.look(guest.client.post(first + "open/").url)
    assert (guest.url, host.id) == (first, host.tab().id)


def test_until_i_end_it_lasts_for_years(host, wait):
    tv = Visitor()
    tv.join(host.link("watch", lasting="on"))
    wait(days=300)
    for browser in (host, tv):
        browser.look()
    wait(days=300)
    host.rematch()
    assert tv.follow() == host.id
    host.post("share/revoke/", {"role": "watch", "lasting": "on"})
    assert tv.follow() != host.id


def test_revoking_shuts_out_the_link_and_those_who_came_by_it(host, guest):
    tv = Visitor()
    tv.join(host.link("watch"))
    host.post("share/revoke/", {"role": "score"})
    assert guest.score("twos", 2).status_code == 404
    assert Visitor().join(guest.invitation).status_code == 410
    assert host.link("score") != guest.invitation
    assert (may_open(guest, host.url), may_open(tv, host.url)) == (False, True)


def test_a_guest_who_is_invited_again_hears_no_more_of_the_end(host, guest):
    host.post("share/revoke/", {"role": "score"})
    guest.score("twos", 2)
    guest.join(host.link("score"))
    assert (guest.id, guest.news, guest.score("twos", 2).status_code) == (host.id, "", 200)


def test_a_guest_who_has_left_scores_only_in_their_own_copy(host, guest, wait):
    shared = guest.tab()
    guest.press("#leave")
    assert shared.score("twos", 2).status_code == 404
    wait(days=300)
    guest.look(guest.client.post(guest.past[0].form["action"]).url)
    guest.score("twos", 2)
    assert (guest.totals, host.totals) == ([5, 0], [3, 0])


def test_a_guest_who_has_left_may_come_back_while_it_lasts(host, guest):
    guest.press("#leave")
    guest.join(guest.invitation)
    assert guest.id == host.id


@pytest.mark.parametrize("way", ["leaving", "revoking", "time", "erasing"])
def test_a_guest_returns_to_their_own_game(host, stranger, way, wait):
    stranger.score("twos", 4)
    own = stranger.id
    stranger.join(host.link("watch"))
    if way == "leaving":
        stranger.tab().press("#leave")
    elif way == "revoking":
        host.post("share/revoke/", {"role": "watch"})
    elif way == "time":
        wait(hours=13)
    else:
        host.client.post("/past/erase/")
    assert (stranger.follow(), stranger.news) == (own, "" if way == "leaving" else HAS_ENDED)
