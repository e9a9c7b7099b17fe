import shutil

import pytest
from django.db import connection

from scoresheet.hosting import backups, data_folder, restoring


@pytest.fixture(scope="session")
def empty_database(tmp_path_factory, django_db_blocker):
    if connection.vendor != "sqlite":
        pytest.skip("Backups are for SQLite.")
    file = tmp_path_factory.mktemp("empty") / "games.sqlite3"
    with django_db_blocker.unblock(), restoring._as("default", file):
        restoring._migrate()
    return file


@pytest.fixture
def folder(empty_database, tmp_path, monkeypatch, django_db_blocker):
    """A data folder, whose database this process uses. `run` has the same one."""
    live = tmp_path / "data/games.sqlite3"
    data_folder.secret()
    monkeypatch.setenv("SCORESHEET_DATA", str(live.parent))
    monkeypatch.setattr(backups, "live_file", lambda: live)
    data_folder.create()
    shutil.copyfile(empty_database, live)
    with django_db_blocker.unblock(), restoring._as("default", live):
        yield live.parent
    data_folder.secret.cache_clear()
