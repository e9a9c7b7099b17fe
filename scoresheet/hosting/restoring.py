"""Restoring a backup. It is made ready aside, so a running server sees it whole or not at all."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from django.db import DEFAULT_DB_ALIAS, DatabaseError, IntegrityError, connections, transaction
from django.db.migrations.executor import MigrationExecutor

from . import backups, damage, data_folder, database, kept_access, kept_backups, versions
from .kept_access import REPLACED


class Outcome(NamedTuple):
    replaced: Path | None  # where the data that was there is now
    kept_access: bool  # that data told who had been let in and shut out since the backup


def restore(source: Path) -> Outcome:
    live = backups.live_file()
    backups.check(source)
    with backups.scratch_folder(data_folder.path()) as scratch:
        draft = Path(scratch, "restored")
        secret = _unpack(source, draft)
        with _as(DEFAULT_DB_ALIAS, draft):
            _migrate()
            database.prepared.send(None)
            if live.exists():
                outcome = _replace(live, Path(scratch, "replaced"))
            else:
                outcome = Outcome(None, kept_access=False)
                _copy_pages()
    if not outcome.kept_access:
        data_folder.replace_secret(secret)
    database.prepare()
    return outcome


def _unpack(source: Path, draft: Path) -> str:
    """Make a database of a backup. Returns the backup's secret."""
    with closing(backups.connect(source, "ro")) as file, closing(backups.connect(draft)) as copy:
        file.backup(copy)
        [secret] = copy.execute("SELECT secret FROM backup_secret").fetchone()
        copy.execute("DROP TABLE backup_secret")
        copy.execute("PRAGMA application_id=0")
    return str(secret)


def _replace(live: Path, spare: Path) -> Outcome:
    kept = kept_backups.new_file(kept_backups.BEFORE_RESTORE)
    try:
        backups.write(kept)
    except (damage.Damaged, versions.Later):  # which is when a restore is needed most
        has_access = _salvage_access(live, spare)
        for ending in ("", "-wal", "-shm"):
            if (part := Path(f"{live}{ending}")).exists():
                kept_backups.renew(part.rename(f"{kept}{ending}"))
        _copy_pages()
        return Outcome(kept, has_access)
    if versions.is_earlier(_migrations_of(live)):
        has_access = _salvage_access(live, spare)
        _copy_pages()
        return Outcome(kept, has_access)
    # One transaction, or a device that was removed between the two steps would be back.
    with _as(REPLACED, live):
        connections[REPLACED].disable_constraint_checking()  # the draft has checked its rows
        with transaction.atomic(REPLACED):
            has_access = _carry_over(with_games=True)
            _copy_rows()
    return Outcome(kept, has_access)


def _salvage_access(file: Path, copy: Path) -> bool:
    """Carry over what can be read of a database that is damaged, or of another version."""
    for ending in ("", "-wal"):
        with suppress(FileNotFoundError):
            shutil.copyfile(f"{file}{ending}", f"{copy}{ending}")
    # Most of the file is games, so that is where damage is likeliest.
    for with_games in (True, False):
        try:
            if versions.is_later(_migrations_of(copy)):
                return False
            with _as(DEFAULT_DB_ALIAS, copy):
                _migrate()
            with _as(REPLACED, copy), transaction.atomic():
                has_access = _carry_over(with_games=with_games)
                if damage.is_in(connections[DEFAULT_DB_ALIAS].connection):
                    raise damage.Damaged
            return has_access
        except (DatabaseError, sqlite3.DatabaseError, damage.Damaged) as error:
            if not (damage.is_shown_by(error) or isinstance(error, IntegrityError)):
                raise
    return False


def _carry_over(*, with_games: bool) -> bool:
    with transaction.atomic():
        kept_access.carry_over(with_games=with_games)
        database.prepared.send(None)
        return kept_access.is_one_database()


@contextmanager
def _as(alias: str, file: Path) -> Iterator[None]:
    """Have Django use a file under this name. Migrations know only the default database."""
    default = connections[DEFAULT_DB_ALIAS]
    other = default.copy(alias)
    other.settings_dict["NAME"] = file
    connections[alias] = other
    try:
        yield
    finally:
        other.close()
        del connections[alias]
        connections[DEFAULT_DB_ALIAS] = default


def _migrations_of(file: Path) -> versions.Migrations:
    with closing(backups.connect(file)) as opened:
        return versions.applied_to(opened)


def _migrate() -> None:
    executor = MigrationExecutor(connections[DEFAULT_DB_ALIAS])
    executor.migrate(executor.loader.graph.leaf_nodes())


def _copy_rows() -> None:
    with closing(_draft()) as draft:
        live = connections[REPLACED].connection
        for table in backups.table_names(draft):
            rows = draft.execute(f'SELECT * FROM "{table}" ORDER BY rowid')
            columns = ", ".join(f'"{column[0]}"' for column in rows.description)
            marks = ", ".join("?" for _column in rows.description)
            live.execute(f'DELETE FROM "{table}"')
            live.executemany(f'INSERT INTO "{table}" ({columns}) VALUES ({marks})', rows)


def _copy_pages() -> None:
    with closing(_draft()) as draft, closing(backups.connect(backups.live_file())) as live:
        draft.backup(live)


def _draft() -> sqlite3.Connection:
    """A plain connection, since Django's would convert the values."""
    return backups.connect(connections[DEFAULT_DB_ALIAS].settings_dict["NAME"])
