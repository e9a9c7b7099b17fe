"""A damaged database is named, with `restore` as the remedy, and never replaces a backup."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from scoresheet.hosting import backups, damage, restoring
from tests import games, server
from tests.remote import Remote
from tests.routes import addresses
from tests.server import Server
from tests.waiting import until

pytestmark = pytest.mark.slow

PAGE = 4096
GAME_ID = "t" * 24
DEVICE = {"Scoresheet-Device": "d" * 32}
# Long enough to run over several pages, whose text SQLite does not check.
LONG_GAME = games.data(*({"note": f"{n} " * 40 + "x", "id": f"m{n}"} for n in range(90)))


def owner(running):
    browser = Remote(running.url, look=False)
    browser.headers |= DEVICE
    return browser


@pytest.fixture(scope="module")
def sound(tmp_path_factory):
    """A folder with `data`, which holds a game, and a `backup` of that."""
    folder = tmp_path_factory.mktemp("sound")
    with Server(folder / "data", env={"DATABASE_URL": ""}) as running:
        assert owner(running).hand_in(GAME_ID, LONG_GAME | {"id": "g"}).status == 200
    with closing(sqlite3.connect(folder / "data/games.sqlite3")) as database:
        database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    done = server.run("backup", folder / "backup", data=folder / "data", env={"DATABASE_URL": ""})
    assert done.returncode == 0
    return folder


@pytest.fixture
def live(sound, tmp_path, monkeypatch):
    monkeypatch.delenv("SCORESHEET_TEST_DATABASE", raising=False)
    shutil.copytree(sound, tmp_path, dirs_exist_ok=True)
    return tmp_path / "data/games.sqlite3"


@pytest.fixture
def in_this_process(live, monkeypatch):
    monkeypatch.setattr(backups, "live_file", lambda: live)


def zero(file, page, start=0):
    with file.open("r+b") as stream:
        stream.seek(page * PAGE + start)
        stream.write(bytes(PAGE - start))


def harm(file, part):
    content = file.read_bytes()
    if part == "header":
        zero(file, 0)
    elif part == "text":
        zero(file, content.index(b"45 45 45") // PAGE, start=4)  # after its link to the next page
    else:
        with closing(sqlite3.connect(file)) as database:
            query = "SELECT rootpage FROM sqlite_master WHERE name = 'scoresheet_storedgame'"
            [page] = database.execute(query).fetchone()
        zero(file, page - 1)


@pytest.mark.usefixtures("in_this_process")
def test_whichever_page_is_lost_the_earlier_backup_stays(live, tmp_path):
    whole, earlier = live.read_bytes(), (tmp_path / "backup").read_bytes()
    with closing(sqlite3.connect(live)) as database:
        [unused] = database.execute("PRAGMA freelist_count").fetchone()
    harmless = 0
    for page in range(len(whole) // PAGE):
        live.write_bytes(whole)
        (tmp_path / "backup").write_bytes(earlier)
        zero(live, page)
        try:
            backups.write(tmp_path / "backup")
            harmless += 1
        except damage.Damaged:
            assert (tmp_path / "backup").read_bytes() == earlier
    assert harmless <= unused


@pytest.mark.usefixtures("in_this_process")
def test_an_emptied_database_does_not_replace_a_backup(live, tmp_path):
    live.write_bytes(b"")
    with pytest.raises(damage.Damaged):
        backups.write(tmp_path / "backup")


@pytest.mark.usefixtures("in_this_process")
def test_a_backup_that_cannot_be_read_back_replaces_nothing(tmp_path, monkeypatch):
    earlier = (tmp_path / "backup").stat().st_ino
    monkeypatch.setattr(backups, "is_damaged", lambda file: True)
    with pytest.raises(backups.Refused, match="could not be read back"):
        backups.write(tmp_path / "backup")
    assert (tmp_path / "backup").stat().st_ino == earlier


@pytest.mark.usefixtures("in_this_process")
@pytest.mark.parametrize("part", ["table", "text", "end"])
def test_a_damaged_backup_is_not_restored_but_can_be_replaced(live, tmp_path, part):
    backup, before = tmp_path / "backup", live.read_bytes()
    if part == "end":
        backup.write_bytes(backup.read_bytes()[:-PAGE])
    else:
        harm(backup, part)
    with pytest.raises(backups.Refused, match="is damaged"):
        restoring.restore(backup)
    assert live.read_bytes() == before
    backups.write(backup)
    assert not backups.is_damaged(backup)


@pytest.mark.parametrize("part", ["header", "table", "text"])
def test_every_command_names_the_damage(run, live, tmp_path, part):
    harm(live, part)
    for command in (
        ["serve", "--port", 0, "--no-browser"],
        ["books"],
        ["prune", "--days", 1, "--yes"],
        ["backup", tmp_path / "backup"],
    ):
        result = run(*command)
        [line] = result.stderr.splitlines()
        assert (result.returncode, "is damaged" in line, "restore FILE" in line) == (1, True, True)
    assert run("restore", tmp_path / "backup").returncode == 0
    assert GAME_ID in run("games").stdout


@pytest.mark.parametrize(
    "part", ["text", *(pytest.param(part, marks=pytest.mark.slow) for part in ("header", "table"))]
)
def test_every_page_names_the_damage_until_a_restore(run, live, tmp_path, part):
    with Server(live.parent) as running:
        browser = owner(running)
        browser.look(f"/games/{GAME_ID}/")
        assert run("backup", tmp_path / "backup").returncode == 0
        with closing(sqlite3.connect(live)) as database:
            database.execute("PRAGMA wal_checkpoint(TRUNCATE)")  # the server now reads the file
        harm(live, part)
        until(lambda: b"is damaged" in browser.request("/health/").body)
        assert browser.request("/health/").status == 503
        for path in addresses(GAME_ID, but=("erase", "delete")):
            for fields in (None, {"player": 1, "box": "ones", "points": 1}):
                reply = browser.request(path, fields)
                assert reply.status < 500 or b"restore FILE" in reply.body, path
                assert b"are safe" not in reply.body, path
        assert b"restore FILE" in browser.request(browser.url).body
        assert run("restore", tmp_path / "backup").returncode == 0
        assert browser.request("/health/").status == 200
        assert browser.look(browser.url)["moves"] == LONG_GAME["moves"]
