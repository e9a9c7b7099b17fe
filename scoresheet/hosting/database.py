"""Creates and upgrades the database, also when its folder is deleted under a running server."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from django.db import DatabaseError, connection, transaction
from django.dispatch import Signal

from . import damage, data_folder, kept_backups, versions
from .environment import BadSetting

# Sent when the database is up to date, before anything else may use it.
prepared = Signal()

_lock = threading.Lock()
_thread = threading.local()


def is_sqlite() -> bool:
    return connection.vendor == "sqlite"


@contextmanager
def alone_with(subject: str) -> Iterator[None]:
    """A transaction that waits for any other on the same subject. In SQLite, every one does."""
    with transaction.atomic():
        if not is_sqlite():
            with connection.cursor() as cursor:
                cursor.execute("SELECT pg_advisory_xact_lock(hashtext(%s))", [subject])
        yield


def prepare() -> None:
    """Create or upgrade the database. One that is damaged, or too new, is refused untouched."""
    from django.core.management import call_command
    from django.db.migrations.executor import MigrationExecutor
    from filelock import FileLock

    data_folder.create()
    try:
        # Several processes may start together.
        with FileLock(data_folder.path() / "lock") if is_sqlite() else _migrating_alone():
            executor = MigrationExecutor(connection)
            versions.refuse_later(executor.loader.applied_migrations)
            _refuse_damage()
            if executor.migration_plan(executor.loader.graph.leaf_nodes()):
                call_command("migrate", verbosity=0, skip_checks=True)
            prepared.send(None)
    except (DatabaseError, sqlite3.Error) as error:
        if damage.is_shown_by(error):
            raise damage.Damaged from None
        if damage.primary_code(error.__cause__ or error) == sqlite3.SQLITE_BUSY:
            raise  # another folder is no remedy for that
        if is_sqlite():
            raise data_folder.Unusable(error) from None
        cause = " ".join(str(error).splitlines()[0].split())
        raise BadSetting("DATABASE_URL", f"a database that can be used ({cause})") from None
    finally:
        connection.close()


def leave_in_one_file() -> None:
    """Move SQLite's log into the database, for whoever copies only that once the server stops."""
    if is_sqlite() and Path(connection.settings_dict["NAME"]).is_file():
        with suppress(DatabaseError), connection.cursor() as cursor:
            cursor.execute("PRAGMA wal_checkpoint(PASSIVE)")
        connection.close()


def before_migrating(plan: list[Any] | None = None, **kwargs: object) -> None:
    """Receives `pre_migrate`, so that Django's own `migrate` is as careful as `prepare`."""
    from django.db.migrations.recorder import MigrationRecorder

    versions.refuse_later(MigrationRecorder(connection).applied_migrations())
    if plan and _has_games_in_sqlite() and Path(connection.settings_dict["NAME"]).is_file():
        kept_backups.before_upgrade()


@contextmanager
def _migrating_alone() -> Iterator[None]:
    """Take PostgreSQL's lock on migrations, which lasts until the connection is closed.

    It is no transaction: one cannot both change a table's rows and then alter that table.
    """
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(hashtext('migrations'))")
    yield


def _refuse_damage() -> None:
    if _has_games_in_sqlite() and damage.is_in(connection.connection):
        raise damage.Damaged


def _has_games_in_sqlite() -> bool:
    return is_sqlite() and "scoresheet_storedgame" in connection.introspection.table_names()


def follow_the_file() -> None:
    """Reconnect if the SQLite file was deleted or replaced.

    An open connection would go on writing to the old one, and report scores as saved.
    """
    if not is_sqlite():
        return
    file = Path(connection.settings_dict["NAME"])
    try:
        identity = file.stat().st_ino
    except (FileNotFoundError, NotADirectoryError):
        identity = None
    if identity is None or identity != getattr(_thread, "identity", None):
        _reconnect(file)


def _reconnect(file: Path) -> None:
    with _lock:  # so that a thread waits while another creates the database
        if not file.exists():
            connection.close()
            prepare()
        identity = file.stat().st_ino
    if getattr(_thread, "identity", identity) != identity:
        connection.close()
    _thread.identity = identity
