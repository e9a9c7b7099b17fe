"""The backups that `serve` makes by itself."""

import shutil
import sqlite3
from contextlib import closing
from datetime import timedelta

import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

from scoresheet.book import deleting
from scoresheet.hosting import backups, database, kept_backups, restoring, versions
from tests.hosting.households import Phone, command
from tests.server import Server
from tests.waiting import until


@pytest.fixture
def after(folder, monkeypatch):
    """Lets days pass, has the server look, and returns the backups, the oldest first."""

    def after(days):
        now = timezone.now() + timedelta(days)
        monkeypatch.setattr(timezone, "now", lambda: now)
        kept_backups.keep_up()
        return sorted(folder.glob("*-*.sqlite3"))

    return after


@pytest.fixture
def earlier_version(folder):
    """The database lacks its last migration."""
    backups.live_file().unlink()
    executor = MigrationExecutor(connection)
    [last] = executor.loader.graph.leaf_nodes("scoresheet")
    executor.migrate([parent.key for parent in executor.loader.graph.node_map[last].parents])


def is_earlier(file):
    with closing(sqlite3.connect(file)) as opened:
        return versions.is_earlier(versions.applied_to(opened))


def test_there_is_one_a_day_if_anything_changed(after):
    assert after(0) == []
    host = Phone()
    game = host.start()
    [first] = after(0)
    host.start()
    assert after(0.9) == [first]
    assert len(after(0.2)) == len(after(5)) == 2
    assert first.stat().st_mode & 0o077 == 0
    restoring.restore(first)
    assert host.games == {game.id}


def test_erased_data_is_kept_for_so_many_days_and_the_newest_for_good(after, folder):
    host = Phone()
    host.start("Ottoline")
    [first] = after(0)
    mine = shutil.copy(first, folder / "mine.sqlite3")
    assert after(400) == [first]
    deleting.erase_book(host.book)
    [_first, second] = after(kept_backups.DAYS - 0.1)
    assert after(0.2) == after(400) == [second]
    assert (b"Ottoline" in second.read_bytes(), mine.exists()) == (False, True)


def test_a_damaged_one_is_made_anew(after):
    Phone().start()
    [first] = after(0)
    first.write_bytes(first.read_bytes()[:-4096])
    assert not backups.is_damaged(after(1.1)[1])


@pytest.mark.parametrize("fault", ["full", "damaged"])
def test_a_failure_is_logged_and_the_last_good_one_stays(after, monkeypatch, caplog, fault):
    Phone().start()
    good = after(0)
    with connection.cursor() as cursor:
        cursor.execute("UPDATE scoresheet_storedgame SET text = 'no game'")
    if fault == "full":
        monkeypatch.setattr(kept_backups, "_SPARE_BYTES", 2**62)
    assert after(100) == good
    assert ("No space" if fault == "full" else "is damaged") in caplog.text


@pytest.mark.usefixtures("earlier_version")
def test_there_is_one_before_an_upgrade_and_no_upgrade_without(folder, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(backups, "is_damaged", lambda file: True)
        with pytest.raises(backups.Refused, match="not upgraded"):
            database.prepare()
    assert is_earlier(backups.live_file())
    kept_backups.before_upgrade()  # as if an upgrade had failed
    database.prepare()
    [backup] = folder.glob("before-upgrade-*")
    assert (is_earlier(backup), is_earlier(backups.live_file())) == (True, False)


def test_a_database_of_a_later_version_is_refused_untouched(folder, run):
    with connection.cursor() as cursor:
        cursor.execute("INSERT INTO django_migrations VALUES (99, 'scoresheet', '9999', '')")
    connection.close()
    before = backups.live_file().read_bytes()
    for arguments in (["books"], ["migrate"], ["backup", folder / "backup"]):
        with pytest.raises(versions.Later):
            command(*arguments)
    result = run("serve", "--port", 0, "--no-browser")
    [line] = result.stderr.splitlines()
    assert (result.returncode, "from a later version" in line) == (1, True)
    assert backups.live_file().read_bytes() == before


def test_serve_backs_up_and_notices_a_new_address(folder):
    Phone().start()
    (folder / "address").write_text("http://127.0.0.1:1/")
    with Server(folder) as server:
        until(lambda: list(folder.glob("daily-*")))
    assert "has changed from http://127.0.0.1:1/" in server.banner
    assert ("manage.py books\n" in server.banner, server.log.read_text()) == (True, "")
