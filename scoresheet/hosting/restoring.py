"""Restoring a backup. It is made ready aside, so a running server sees it whole or not at all."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from django.db import DEFAULT_DB_ALIAS, DatabaseError, connections
from django.db.migrations.executor import MigrationExecutor

from . import backups, damage, data_folder, database, kept_access, kept_backups, versions

_ENDINGS = ("", "-wal", "-shm")


class Outcome(NamedTuple):
    replaced: Path | None = None  # where the data that was there is now
    lost_access: bool = False  # that data was too damaged to tell who had been shut out


def restore(source: Path) -> Outcome:
    live = backups.live_file()
    backups.check(source)
    with backups.scratch_folder(data_folder.path()) as scratch:
        draft = Path(scratch, "restored")
        secret = _unpack(source, draft)
        with closing(backups.connect(draft)) as restored:
            kept_access.renew_stamps(restored)
            if live.exists():
                outcome = _replace(restored, secret, Path(scratch))
            else:
                outcome = Outcome()
                _copy_pages(restored)
    data_folder.replace_secret(secret)
    database.prepare()
    return outcome


def _unpack(source: Path, draft: Path) -> str:
    """Make a database of this version from a backup. Returns the backup's secret."""
    with closing(backups.connect(source, "ro")) as file, closing(backups.connect(draft)) as copy:
        file.backup(copy)
        [secret] = copy.execute("SELECT secret FROM backup_secret").fetchone()
        copy.execute("DROP TABLE backup_secret")
    with _as_the_database(draft):
        _migrate()
        database.prepared.send(None)
    return str(secret)


def _replace(restored: sqlite3.Connection, secret: str, scratch: Path) -> Outcome:
    live, kept = backups.live_file(), kept_backups.new_file(kept_backups.BEFORE_RESTORE)
    try:
        backups.write(kept)
    except damage.Damaged:  # which is when a restore is needed most
        has_access = _salvage_access(restored, live, secret, scratch)
        for ending in _ENDINGS:
            if (part := Path(f"{live}{ending}")).exists():
                kept_backups.renew(part.rename(f"{kept}{ending}"))
        _copy_pages(restored)
        return Outcome(kept, lost_access=not has_access)
    with closing(backups.connect(kept, "ro")) as file:
        is_earlier = versions.is_earlier(versions.applied_to(file))
    if is_earlier:
        has_access = _salvage_access(restored, kept, secret, scratch)
        _copy_pages(restored)
        return Outcome(kept, lost_access=not has_access)
    # One transaction, or a device that was removed between the two steps would be back.
    with _beside(restored, live):
        kept_access.carry_over(restored, secret)
        _copy_rows(restored)
    return Outcome(kept)


def _salvage_access(restored: sqlite3.Connection, file: Path, secret: str, scratch: Path) -> bool:
    """Carry over the access of a database that is old or damaged. False if it cannot be read."""
    copy = scratch / "replaced"
    for ending in ("", "-wal"):
        with suppress(FileNotFoundError):
            shutil.copyfile(f"{file}{ending}", f"{copy}{ending}")
    # Most of the file is games, so that is where damage is likeliest.
    for with_games in (True, False):
        try:
            with _as_the_database(copy):
                _migrate()
            with _beside(restored, copy):
                kept_access.carry_over(restored, secret, with_games=with_games)
            return True
        except (DatabaseError, sqlite3.DatabaseError) as error:
            if not damage.is_shown_by(error):
                raise
    return False


@contextmanager
def _as_the_database(file: Path) -> Iterator[None]:
    """Have Django use another file, since migrations and models know only the default database."""
    usual = connections[DEFAULT_DB_ALIAS]
    other = usual.copy()
    other.settings_dict["NAME"] = file
    connections[DEFAULT_DB_ALIAS] = other
    try:
        yield
    finally:
        other.close()
        connections[DEFAULT_DB_ALIAS] = usual


def _migrate() -> None:
    executor = MigrationExecutor(connections[DEFAULT_DB_ALIAS])
    executor.migrate(executor.loader.graph.leaf_nodes())


@contextmanager
def _beside(restored: sqlite3.Connection, replaced: Path) -> Iterator[None]:
    """A transaction on both databases, in which nobody else can write to either."""
    restored.execute("ATTACH ? AS replaced", [str(replaced)])
    try:
        restored.execute("PRAGMA replaced.secure_delete=ON")
        with restored:
            restored.execute("BEGIN IMMEDIATE")
            yield
    finally:
        restored.execute("DETACH replaced")


def _copy_rows(restored: sqlite3.Connection) -> None:
    for table in backups.table_names(restored):
        columns = kept_access.columns_of(restored, table)
        restored.execute(f'DELETE FROM replaced."{table}"')
        restored.execute(
            f'INSERT INTO replaced."{table}" ({columns}) SELECT {columns} FROM main."{table}"'
        )


def _copy_pages(restored: sqlite3.Connection) -> None:
    with closing(backups.connect(backups.live_file())) as live:
        restored.backup(live)
