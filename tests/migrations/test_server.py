"""Today's server, on the data that the released one wrote."""

import pytest

from tests import release, server
from tests.migrations.browser import Browser
from tests.migrations.history import History

pytestmark = pytest.mark.slow


def holdings(history):
    """For each browser: its role in every game, its copies, and what Past games lists."""
    games = vars(history.games)
    return {
        name: ({game: me.role_in(id) for game, id in games.items()}, me.copies(), me.past())
        for name, me in vars(history.browsers).items()
    }


def successor(old, data):
    """Today's server, at the same address."""
    old.kill()
    new = server.Server(data)
    new.port = old.port
    return new


def check_everyone_is_where_they_were(history):
    browsers, games = history.browsers, history.games
    assert {name: me.look() for name, me in vars(browsers).items() if name != "ousted"} == {
        **dict.fromkeys(["gran", "kid", "tv", "sleeper", "late"], games.third),
        **dict.fromkeys(["host", "member"], games.club_second),
        **dict.fromkeys(["uncle", "cousin"], games.old),
        "alone": games.alone_second,
    }
    assert browsers.ousted.look() not in vars(games).values()
    assert browsers.sleeper.poll(games.first) == games.third
    assert browsers.tv.poll(games.mistake, "watch/") == games.third


def check_evenings_and_standings(history):
    browsers = history.browsers
    assert browsers.gran.so_far() == browsers.kid.so_far() == ["Ada 2 58", "Bo 1 47"]
    assert browsers.gran.standings() == {"Ada": (3, 2, 58), "Bo": (3, 1, 47)}
    assert browsers.late.standings() == {"Ada": (1, 1, 30), "Bo": (1, 0, 12)}
    assert browsers.alone.so_far() == ["Gus 2 36", "Hal 0 23"]
    assert browsers.alone.standings() == {"Gus": (2, 2, 36), "Hal": (2, 0, 23)}


def check_an_old_table_is_quiet(history):
    uncle, cousins_own = history.browsers.uncle, history.browsers.cousin.start()
    assert (uncle.look(), uncle.role_in(cousins_own)) == (history.games.old, None)


def check_links(history):
    games, links = history.games, history.links
    for link, game, role in [
        (links.score, games.third, "score"),
        (links.score_again, games.third, "score"),
        (links.watch, games.third, "watch"),
        (links.club, games.club_second, "score"),
        (links.old, games.old, "score"),
    ]:
        newcomer = Browser(history.server.url)
        assert newcomer.join(link) == game
        for other in vars(games).values():
            assert newcomer.role_in(other) == (role if other == game else None)
    assert history.browsers.ousted.join(links.revoked) == 410


def check_copies(history, before):
    """After a lost cookie each copy gives back its role, and a move made offline is kept."""
    for name, role in (("gran", "own"), ("sleeper", "score"), ("alone", "own")):
        _roles, copies, _past = before[name]
        anew = Browser(history.server.url)
        assert {anew.hand_in(*copy).status for copy in copies.values()} == {200}
        assert anew.copies() == copies
        assert {anew.role_in(game) for game in copies} == {role}
    for copy in history.lost_copies.values():
        assert history.browsers.ousted.hand_in(*copy).status == 410
    token, copy = before["member"][1][history.games.club_second]
    offline = {"id": "offline", "player": 2, "box": "twos", "points": 4}
    history.browsers.member.hand_in(token, copy | {"moves": [*copy["moves"], offline]})
    assert history.browsers.host.past()[0] == "Cy 18 Di 4"


def check_play_goes_on(history):
    browsers, games, links = history.browsers, history.games, history.links
    browsers.kid.look()
    fourth = browsers.kid.start()
    for me in (browsers.gran, browsers.sleeper, browsers.late):
        assert me.poll(games.third) == fourth
    assert browsers.tv.poll(games.third, "watch/") == fourth
    roles = [me.role_in(fourth) for me in (browsers.gran, browsers.kid, browsers.tv, browsers.host)]
    assert roles == ["own", "score", "watch", None]

    browsers.gran.revoke("score")
    for me in (browsers.kid, browsers.sleeper, browsers.late):
        assert {me.role_in(game) for game in (games.first, games.third, fourth)} == {None}
    assert browsers.late.join(links.score) == browsers.late.join(links.score_again) == 410
    assert browsers.kid.look() == games.kids_own
    assert browsers.tv.role_in(fourth) == "watch"

    browsers.alone.post("undelete/", games.deleted)
    assert "Player 1 500 Player 2 0" in browsers.alone.past()


def check_all(history, before):
    assert holdings(history) == before
    check_everyone_is_where_they_were(history)
    check_evenings_and_standings(history)
    check_an_old_table_is_quiet(history)
    check_links(history)
    check_copies(history, before)
    check_play_goes_on(history)


def test_an_upgrade_keeps_every_game_and_every_right(source, tmp_path):
    with release.server(source, tmp_path / "data") as old:
        history = History(old)
        before = holdings(history)
        with successor(old, old.data):
            check_all(history, before)


def test_a_released_backup_is_restored_on_a_new_server(source, tmp_path, run):
    backup = tmp_path / "backup"
    with release.server(source, tmp_path / "old") as old:
        history = History(old)
        before = holdings(history)
        assert (
            run("backup", backup, data=old.data, command=old.command, env=old.env).returncode == 0
        )
        assert run("restore", backup).returncode == 0
        with successor(old, tmp_path / "data"):
            check_all(history, before)


def test_released_copies_fill_an_emptied_server(source, tmp_path):
    with release.server(source, tmp_path / "old") as old:
        browsers = History(old).browsers
        owners = (browsers.gran, browsers.alone)
        before = [(me.copies(), me.past()) for me in owners]
        with successor(old, tmp_path / "data"):
            for me, (copies, _past) in zip(owners, before, strict=True):
                assert {me.hand_in(*copy).status for copy in copies.values()} == {200}
            assert [me.copies() for me in owners] == [copies for copies, _past in before]
            assert browsers.gran.look() in browsers.gran.copies()
            assert browsers.gran.standings() == {"Ada": (3, 2, 58), "Bo": (3, 1, 47)}
