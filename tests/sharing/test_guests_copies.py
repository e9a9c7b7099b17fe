"""What a scoring guest takes home."""

import pytest

from tests.visitor import Visitor, parse, row, words


def copy_of(guest):
    """A tab of the guest's with the one game in their book."""
    [game] = guest.past
    return guest.tab(game.select_one("form[action^='/games/']")["action"][:32] + "?stay")


def totals(tab):
    return [int(total.split()[0]) for total in row(tab.page, "Total")]


def test_a_guest_gets_a_copy_when_the_game_finishes_and_a_watcher_none(host, guest):
    tv = Visitor()
    tv.join(host.link("watch"))
    assert guest.past == []
    host.end_game()
    copy = copy_of(guest)
    assert (totals(copy), copy.id != host.id, copy.book != host.book) == ([3, 0], True, True)
    assert (len(host.past), tv.past) == (1, [])


def test_a_full_book_gets_no_copy_and_is_told_so(host, stranger, settings):
    stranger.score("twos", 2)
    stranger.join(host.link("score"))
    settings.GAMES_PER_BROWSER = 1
    host.end_game()
    stranger.look()
    assert "Your score book is full" in stranger.news
    assert len(stranger.past) == 1
    settings.GAMES_PER_BROWSER = 2
    stranger.press("#leave")
    assert len(stranger.past) == 2


@pytest.mark.parametrize("is_finished", [False, True])
def test_a_correction_reaches_the_copy(host, guest, is_finished):
    if is_finished:
        host.end_game()
    host.tab().rematch()
    assert host.score("ones", 4, was=3).status_code == 200
    assert totals(copy_of(guest)) == [4, 0]


@pytest.mark.parametrize(
    "way", ["leaving", "revoking", "time", "rematch", "own table", "another host", "another book"]
)
def test_a_game_that_they_leave_unfinished_is_copied(host, guest, stranger, way, wait):
    if way == "leaving":
        guest.press("#leave")
    elif way == "revoking":
        host.post("share/revoke/", {"role": "score"})
    elif way == "time":
        wait(hours=13)
        guest.look()
    elif way == "rematch":
        host.rematch()
    elif way == "own table":
        guest.new_game(separate=True, game="farkle")
    elif way == "another host":
        guest.join(stranger.link("watch"))
    else:
        guest.join_book(stranger.device_link())
    assert len([game for game in guest.past if "Yahtzee" in words(game)]) == 1


def test_a_guest_who_sits_elsewhere_gets_no_copy_of_the_next_games(host, guest):
    guest.new_game(separate=True, game="farkle")
    host.new_game(game="yatzy")
    host.score("twos", 2)
    host.end_game()
    assert "Yatzy" not in " ".join(map(words, guest.past))


def test_the_copy_cannot_be_changed_while_the_invitation_lasts(host, guest):
    host.rematch()
    copy = copy_of(guest)
    assert copy.score("twos", 2).status_code == 403
    host.post("share/revoke/", {"role": "score"})
    assert copy.score("twos", 2).status_code == 200


def test_the_copy_can_be_changed_in_time_though_nobody_comes_back_to_the_table(host, guest, wait):
    host.rematch()
    copy = copy_of(guest)
    guest.look()
    guest.new_game(separate=True)
    wait(hours=13)
    assert copy.score("twos", 2).status_code == 200


def test_copying_goes_one_way(host, guest):
    guest.press("#leave")
    copy_of(guest).score("twos", 2)
    guest.join(guest.invitation)
    host.score("threes", 9)
    host.end_game()
    assert host.totals == [12, 0]


@pytest.mark.parametrize("path", ["/games/{}/delete/", "/past/erase/"])
def test_the_host_cannot_take_it_back(host, guest, path):
    host.end_game()
    host.client.post(path.format(host.id))
    assert totals(copy_of(guest)) == [3, 0]


def test_a_copy_that_the_guest_has_deleted_stays_deleted(host, guest):
    host.end_game()
    copy_of(guest).post("delete/", {})
    host.score("ones", 4, was=3)
    guest.press("#leave")
    assert (guest.past, len(host.past)) == ([], 1)


def test_two_guests_of_one_book_take_home_one_copy(host, guest):
    guest.companion().join(guest.invitation)
    host.end_game()
    assert totals(copy_of(guest)) == [3, 0]


def test_scores_that_wait_at_the_end_go_into_the_copy_with_a_notice(host, guest):
    host.post("share/revoke/", {"role": "score"})
    assert guest.score("twos", 2, id="waiting")["Scoresheet-Reply"] == "restore"
    page = parse(guest.hand_in(guest.copy))
    assert "Your scores are in your own copy" in page.find(id="news").string
    guest.url = page.select_one("#game")["data-url"]
    guest.score("twos", 2, id="waiting")
    assert (totals(copy_of(guest)), host.totals) == ([5, 0], [3, 0])
