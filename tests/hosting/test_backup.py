import shutil
import sqlite3
from contextlib import closing
from pathlib import Path, PureWindowsPath

import pytest

from scoresheet.hosting import backups
from tests.games import box, data
from tests.remote import Remote
from tests.server import Server


@pytest.fixture
def table(tmp_path):
    with Server(tmp_path / "data") as server:
        browser = Remote(server.url)
        browser.play(box("threes", 9))
        yield server, browser


@pytest.mark.parametrize("accident", ["none", "deleted", "damaged"])
@pytest.mark.slow
def test_a_backup_of_a_running_server_restores(run, table, tmp_path, accident):
    server, browser = table
    assert run("backup", tmp_path / "backup").returncode == 0
    browser.play(box("ones", 1))
    if accident != "none":
        server.kill()
        shutil.rmtree(server.data)
    if accident == "damaged":
        server.data.mkdir()
        (server.data / "games.sqlite3").write_text("rubbish" * 999)
    assert run("restore", tmp_path / "backup").returncode == 0
    if accident != "none":
        server.start()
    assert [move["box"] for move in browser.look()["moves"]] == ["threes"]
    assert len(list(server.data.glob("before-restore-*"))) == (accident != "deleted")


@pytest.mark.slow
def test_refusals_are_one_line_and_change_nothing(run, table, tmp_path):
    server, browser = table
    (tmp_path / "letter").write_text("Dear Ada")
    run("backup", tmp_path / "newer")
    with closing(sqlite3.connect(tmp_path / "newer")) as newer, newer:
        newer.execute("INSERT INTO django_migrations VALUES (99, 'scoresheet', '9999', '')")
    for command, name, cause in [
        ("restore", "letter", "not a Scoresheet backup"),
        ("restore", "absent", "not a Scoresheet backup"),
        ("restore", "newer", "upgrade"),
        ("backup", "letter", "left alone"),
        ("backup", "data/games.sqlite3", "left alone"),
        ("backup", "absent/backup", "Cannot write"),
    ]:
        result = run(command, tmp_path / name)
        [line] = result.stderr.splitlines()
        assert (result.returncode, cause in line) == (1, True)
    assert (len(browser.look()["moves"]), server.log.read_text()) == (1, "")


@pytest.mark.slow
def test_a_running_server_that_began_anew_takes_up_the_backups_secret(run, table, tmp_path):
    server, browser = table
    [line] = run("games").stdout.splitlines()
    assert f"Yahtzee  Player 1, Player 2  Unfinished  {server.url}join/#" in line
    run("backup", tmp_path / "backup")
    server.kill()
    shutil.rmtree(server.data)
    server.start()
    newcomer = Remote(server.url)
    newcomer.play(box("ones", 1))
    assert run("restore", tmp_path / "backup").returncode == 0
    browser.headers.clear()  # so that only its session names it
    assert browser.look()["moves"][0]["points"] == 9
    assert Remote(server.url).join(line.split()[-1])["moves"][0]["points"] == 9


def test_deleted_data_does_not_linger_in_the_files(table):
    server, browser = table

    def on_disk():
        return b"".join(file.read_bytes() for file in server.data.iterdir())

    browser.hand_in("t" * 24, data(players=["Ottoline"]) | {"id": "g"})
    assert b"Ottoline" in on_disk()
    browser.request("/past/erase/", {})
    assert b"Ottoline" not in on_disk()


@pytest.mark.slow
def test_a_database_that_began_anew_does_not_replace_the_backup(run, table, tmp_path):
    server, _browser = table
    run("backup", tmp_path / "backup")
    good = (tmp_path / "backup").read_bytes()
    server.kill()
    shutil.rmtree(server.data)
    run("games")
    assert "None of the games in" in run("backup", tmp_path / "backup").stderr
    assert (tmp_path / "backup").read_bytes() == good


@pytest.mark.parametrize(
    ("file", "uri"),
    [
        (r"\\nas\share\game night.backup", "file:////nas/share/game%20night.backup"),
        (r"\\?\UNC\nas\share\a", "file:////nas/share/a"),
        (r"\\?\C:\a", "file:///C:/a"),
        (r"C:\50%#1", "file:///C:/50%25%231"),
    ],
)
def test_a_windows_path_gives_a_uri_with_no_host(file, uri):
    assert backups.uri(PureWindowsPath(file)) == uri


def test_sqlite_takes_the_uri_of_a_path_with_two_slashes(tmp_path):
    backups.connect(Path(f"/{tmp_path}/why? å%20")).close()
    assert (tmp_path / "why? å%20").exists()
