"""Today's server, on the data that each released one wrote."""

import re
import sqlite3
from contextlib import closing

import pytest

from tests import server
from tests.migrations.browser import Browser
from tests.migrations.history import Seen

pytestmark = pytest.mark.slow

ENDED = "The invitation to that table has ended. What you score now stays in your own games."
GUESTS_GONE = "Your invitation has ended, and its guests have left the table."


class Upgraded:
    """The browsers of a history, as they come back to today's server."""

    def __init__(self, history, new):
        self.history, self.server = history, new
        self.games, self.links, self.the = history.games, history.links, history.at(new.url)

    def newcomer(self):
        return Browser(self.server.url)

    def run(self, *arguments):
        done = server.run(*arguments, data=self.server.data)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def roles_of(self, me):
        roles = {name: me.role_in(game) for name, game in vars(self.games).items()}
        return {name: role for name, role in roles.items() if role}


def in_any_order(everyone):
    return {name: seen._replace(past=sorted(seen.past)) for name, seen in everyone.items()}


def check_every_book_has_its_games(now):
    expected = dict(now.history.seen)
    for watcher in ("tv", "old_tv"):
        expected[watcher] = Seen({}, [], [])
    # Each has the game once, unless its own copy has a score that the table's lacks.
    expected["behind"] = expected["behind"]._replace(past=["Eve 18 Fay 0"])
    expected["apart"] = expected["apart"]._replace(past=["Eve 1 Fay 4", "Eve 18 Fay 0"])
    # While the invitation lasts, it opens all that its link has led to.
    expected["late"] = expected["late"]._replace(files=expected["gran"].files)
    found = {name: Seen.by(me) for name, me in vars(now.the).items()}
    # Games of different tables that began within one second have no order to keep.
    assert found["alone"].past == expected["alone"].past
    assert in_any_order(found) == in_any_order(expected)
    assert now.the.alone.own_sheets() == (["Sunday dice"] if now.history.has_tables else [])
    assert "Feb. 6, 2020" in now.the.uncle.page("/past/").text


def check_everyone_is_where_they_were(now):
    the, games = now.the, now.games
    together = {
        games.third: [the.gran, the.kid, the.tv, the.sleeper, the.late],
        games.club_second: [the.host, the.member],
        games.left_running: [the.player],
        games.organisers: [the.organiser],
        games.twice: [the.sister, the.behind, the.apart],
        games.couples: [the.wife, the.husband],
        games.alone_second: [the.alone],
    }
    for game, table in together.items():
        assert [(me.look(), me.news) for me in table] == [(game, [])] * len(table)
    assert (the.uncle.look(), the.uncle.news) == (games.old, [GUESTS_GONE])
    for me, file, news in (
        (the.cousin, "lay-blank", [ENDED]),
        (the.healed, games.healed_second, []),
    ):
        assert me.look() not in vars(games).values()  # but its own copy
        assert (me.copy.document["id"], me.news, me.role_in(me.id)) == (file, news, "own")
    for me, news in ((the.old_tv, [ENDED]), (the.ousted, [])):
        me.look()
        assert (me.copy.document["moves"], me.news) == ([], news)


def check_evenings_and_standings(now):
    the, games = now.the, now.games
    for me in (the.gran, the.kid, the.tv):
        assert me.so_far(games.third) == ["Ada 2 58", "Bo 1 47"]
    for me in (the.gran, the.kid, the.sleeper):
        assert me.standings() == {"Ada": (3, 2, 58), "Bo": (3, 1, 47)}
    assert the.late.standings() == {"Ada": (1, 1, 30), "Bo": (1, 0, 12)}
    assert the.healed.so_far(the.healed.look()) == ["Ivy 2 20", "Jon 0 13"]
    assert the.alone.so_far(games.alone_second) == ["Gus 2 36", "Hal 0 23"]
    assert the.alone.standings() == {"Gus": (2, 2, 36), "Hal": (2, 0, 23)}


def check_nobody_opens_more(now):
    the, family = now.the, ["first", "second", "third", "mistake"]
    assert now.roles_of(the.gran) == dict.fromkeys(family, "own")
    assert now.roles_of(the.kid) == dict.fromkeys(family, "score") | {"kids_own": "own"}
    assert now.roles_of(the.tv) == dict.fromkeys(family, "watch")
    assert now.roles_of(the.member) == {"club_second": "score"}
    assert now.roles_of(the.player) == {"left_running": "score"}
    assert now.roles_of(the.organiser) == {"left_running": "own", "organisers": "own"}
    assert now.roles_of(the.husband) == {"couples": "score"}
    for me in (the.ousted, the.cousin, the.old_tv):
        assert now.roles_of(me) == {}


def check_links(now):
    games, links = now.games, now.links
    for link, game, role in [
        (links.score, games.third, "score"),
        (links.score_again, games.third, "score"),
        (links.watch, games.third, "watch"),
        (links.club, games.club_second, "score"),
    ]:
        me = now.newcomer()
        assert (me.join(link), me.role_in(game), me.role_in(games.private)) == (game, role, None)
    me = now.newcomer()
    assert me.join(links.revoked) == me.join(links.old) == 410
    assert me.join(links.owners) == me.join(links.erased) == 404
    assert now.roles_of(me) == {}
    assert now.the.gran.page(f"/games/{games.third}/share/").text.count("It works until") == 2


def check_old_copies_are_taken(now):
    the, games, stale = now.the, now.games, now.history.stale
    for name in ("gran", "kid", "cousin", "behind", "apart", "healed", "alone"):
        me = getattr(the, name)
        before = me.past()
        assert {type(me.hand_in(copy)) for copy in now.history.copies[name]} == {str}
        assert me.past() == before
    assert the.host.hand_in(stale.deleted) == the.uncle.hand_in(stale.erased) == 410

    for name, box, points in (("member", "twos", 4), ("cousin", "threes", 6)):
        (copy,) = now.history.copies[name]
        offline = {"id": "offline", "player": 2, "box": box, "points": points}
        ahead = copy.document | {"moves": [*copy.document["moves"], offline]}
        getattr(the, name).hand_in(copy._replace(document=ahead))
    assert the.host.past()[0] == "Cy 18 Di 4"
    assert [me.past()[0][-1] for me in (the.cousin, the.uncle)] == ["6", "0"]
    assert the.ousted.hand_in(stale.revoked) != games.club_second
    assert (the.ousted.past(), now.roles_of(the.ousted)) == (["Cy 18 Di 0"], {})


def check_play_goes_on(now):
    the, games, links = now.the, now.games, now.links
    the.kid.look()
    fourth = the.kid.start()
    table = the.gran, the.kid, the.late, the.tv
    assert [(me.look(), me.role_in(fourth)) for me in table] == [
        (fourth, role) for role in ("own", "score", "score", "watch")
    ]
    the.gran.revoke("score")
    assert the.late.join(links.score) == the.late.join(links.score_again) == 410
    assert (the.kid.look(), now.roles_of(the.kid)) == (games.kids_own, {"kids_own": "own"})
    assert the.kid.standings() == {"Ada": (3, 2, 58), "Bo": (3, 1, 47)}
    assert the.tv.role_in(fourth) == "watch"

    the.player.score("ones", 3)
    the.organiser.resume(games.left_running)
    the.organiser.revoke("score")
    assert the.player.past() == ["Kai 3 Lou 0"]

    for me, scores in ((the.alone, "Player 1 500 Player 2 0"), (the.late, "Ada 8 Bo 25")):
        me.send(me.deleted()[scores])
        assert scores in me.past()


def check_the_host_reaches_what_no_browser_holds(now):
    books = now.run("books")
    for game, first, second in (
        (now.games.lost_phones, "Lost", "Phone"),
        (now.games.nobodys, "No", "Body"),
    ):
        (book,) = re.findall(rf"(?m)^(\w+) .*\b{second}\b", books)
        me = now.newcomer()
        assert me.join_book(re.search(r"http\S+", now.run("books", "--link", book))[0]) == game
        assert me.past() == [f"{first} 0 {second} 0"]
    me = now.newcomer()
    assert me.join(re.search(r"No, Body .*(http\S+)", now.run("games"))[1]) != now.games.nobodys
    assert me.past() == ["No 0 Body 0"]


def check_the_text_is_the_last_column(now):
    """Or SQLite would read through every game to list them."""
    if (file := now.server.data / "games.sqlite3").exists():
        with closing(sqlite3.connect(file)) as database:
            columns = database.execute("SELECT * FROM scoresheet_storedgame").description
        assert columns[-1][0] == "text"


def test_an_upgrade_keeps_every_game_and_every_right(history):
    with server.Server(history.server.data) as new:
        now = Upgraded(history, new)
        check_everyone_is_where_they_were(now)
        check_every_book_has_its_games(now)
        check_evenings_and_standings(now)
        check_nobody_opens_more(now)
        check_links(now)
        check_old_copies_are_taken(now)
        check_play_goes_on(now)
        check_the_host_reaches_what_no_browser_holds(now)
        check_the_text_is_the_last_column(now)


def test_a_released_backup_is_restored_on_a_new_server(history, tmp_path, run):
    assert run("restore", history.backup).returncode == 0
    with server.Server(tmp_path / "data") as new:
        now = Upgraded(history, new)
        check_everyone_is_where_they_were(now)
        check_every_book_has_its_games(now)
        check_evenings_and_standings(now)
        check_links(now)


def test_released_copies_fill_an_empty_server(history, tmp_path):
    games = history.games
    with server.Server(tmp_path / "data") as new:
        the = history.at(new.url)
        # A guest comes first, and so takes the addresses of the host's games.
        for name, current in (
            ("kid", games.third),
            ("gran", games.third),
            ("alone", games.alone_second),
        ):
            me = getattr(the, name)
            me.look()
            for copy in history.copies[name]:
                me.hand_in(copy, is_current=copy.id == current)
            assert me.files() == history.seen[name].files
            assert sorted(me.past()) == sorted(history.seen[name].past)
            me.look()
            assert (me.copy.document["id"], me.role_in(me.id)) == (current, "own")
        assert the.gran.standings() == the.kid.standings() == {"Ada": (3, 2, 58), "Bo": (3, 1, 47)}
        assert the.kid.role_in(the.gran.id) is None
        if history.has_tables:  # before that, a file did not say what it was played with
            assert the.gran.so_far(the.gran.id) == ["Ada 2 58", "Bo 1 47"]
