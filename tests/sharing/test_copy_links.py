"""A link from the `games` command gives a copy of one game."""

from scoresheet.book import codes
from tests import games
from tests.visitor import parse


def test_it_gives_a_copy_once_and_no_right_to_the_original(host, stranger):
    for _time in range(2):
        stranger.join(codes.for_a_copy(host.id))
    stranger.score("twos", 2)
    assert (stranger.totals, len(stranger.past)) == ([5, 0], 1)
    assert stranger.client.get(host.url).status_code == 404
    stranger.client.post("/past/erase/")
    assert host.totals == [3, 0]


def test_in_the_games_own_book_it_opens_that_game(host):
    first = host.id
    host.rematch()
    host.join(codes.for_a_copy(first))
    assert (host.id, len(host.past)) == (first, 1)


def test_a_result_is_copied_to_past_games(visitor, stranger):
    fields = {"kind": "yahtzee", "name_1": "Ada", "total_1": 200, "token": "t" * 32}
    id = visitor.client.post("/past/add/", fields).url.partition("=")[2]
    assert stranger.client.post("/join/", {"token": codes.for_a_copy(id)}).url == "/past/"
    assert len(stranger.past) == 1


def test_one_for_another_game_or_from_another_secret_gives_nothing(host, stranger, settings):
    stranger.upload(games.data(games.FIFTY))
    link = codes.for_a_copy(host.id)
    for wrong in (codes.for_a_copy("other").replace("other", host.id), f"copy-{host.id}"):
        assert stranger.join(wrong).status_code == 404
    settings.SECRET_KEY = "another secret " * 4
    assert "does not work" in parse(stranger.join(link)).h1.string


def test_one_for_a_deleted_game_gives_nothing(host, stranger):
    host.post("delete/", {})
    assert (stranger.join(codes.for_a_copy(host.id)).status_code, stranger.past) == (410, [])
