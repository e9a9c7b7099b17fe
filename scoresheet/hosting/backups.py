"""A backup is one SQLite file: the database as it was at one instant, and the secret."""

import os
import re
import sqlite3
import tempfile
from contextlib import closing
from itertools import zip_longest
from pathlib import Path, PurePath
from urllib.parse import quote

from django.conf import settings
from django.db import connection
from django.utils.translation import gettext as _

from . import damage, data_folder, versions

SCRATCH = "unfinished-backup-"
_START_BYTES = 1024 * 1024
_MARK, _MARK_AT = b"Scor", 68  # SQLite's application id, in the file's header


class Refused(Exception):
    """Why a backup was not written, or not restored."""


def write(target: Path) -> None:
    """Write a backup, which appears verified or not at all. Safe while the server runs."""
    if not live_file().exists():
        raise Refused(_("There are no games in %(folder)s yet.") % {"folder": data_folder.path()})
    if target.exists() and not _is_backup(target):
        raise Refused(
            _("%(file)s exists and is not a backup; it is left alone.") % {"file": target}
        )
    with scratch_folder(target.parent) as scratch:
        draft = Path(scratch, "backup")
        draft.touch(0o600)
        with closing(connect(live_file())) as live, closing(connect(draft)) as copy:
            _check_live(live)
            live.backup(copy)
            copy.execute("PRAGMA journal_mode=DELETE")
            copy.execute(f"PRAGMA application_id={int.from_bytes(_MARK)}")
            copy.execute("CREATE TABLE backup_secret AS SELECT ? AS secret", [data_folder.secret()])
        if is_damaged(draft):
            text = _("The new backup could not be read back, so %(file)s is left as it was.")
            raise Refused(text % {"file": target})
        if target.exists() and (earlier := _game_ids(target)) and not earlier & _game_ids(draft):
            text = _(
                "None of the games in %(file)s is in the database, so it is left as it was. "
                "Restore it, or back up to another file."
            )
            raise Refused(text % {"file": target})
        draft.replace(target)


def is_up_to_date(backup: Path) -> bool:
    """Whether a backup has just the rows that the database has now."""
    if is_damaged(backup):
        return False
    with closing(connect(live_file())) as live, closing(connect(backup, "ro")) as copy:
        tables = table_names(live)
        return tables == table_names(copy) - {"backup_secret"} and all(
            now == then
            for query in (f'SELECT * FROM "{table}" ORDER BY rowid' for table in tables)
            for now, then in zip_longest(live.execute(query), copy.execute(query))
        )


def table_names(database: sqlite3.Connection) -> set[str]:
    query = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
    return {name for (name,) in database.execute(query)}


def scratch_folder(parent: Path) -> tempfile.TemporaryDirectory[str]:
    return tempfile.TemporaryDirectory(prefix=SCRATCH, dir=parent)


def _check_live(live: sqlite3.Connection) -> None:
    """The version comes first, as a later one's tables may look damaged to this one."""
    try:
        versions.refuse_later(versions.applied_to(live))
    except sqlite3.DatabaseError as error:
        if damage.is_shown_by(error):
            raise damage.Damaged from None
        raise
    if damage.is_in(live):
        raise damage.Damaged


def _game_ids(backup: Path) -> set[str]:
    """The games that a backup could restore."""
    if is_damaged(backup):
        return set()
    with closing(connect(backup, "ro")) as file:
        return {id for (id,) in file.execute("SELECT id FROM scoresheet_storedgame")}


def check(source: Path) -> None:
    """Refuse a file that cannot be restored."""
    words = {"file": source}
    if not source.exists():
        raise Refused(_("%(file)s is not a Scoresheet backup: there is no such file.") % words)
    if not _is_backup(source):
        raise Refused(_("%(file)s is not a Scoresheet backup.") % words)
    if is_damaged(source):
        raise Refused(_("%(file)s is damaged. Nothing was changed.") % words)
    with closing(connect(source, "ro")) as backup:
        applied = versions.applied_to(backup)
    if versions.is_later(applied):
        raise Refused(_("%(file)s is from a newer Scoresheet. Please upgrade.") % words)


def _is_backup(file: Path) -> bool:
    """Whether the file was written as a backup, even if it has been damaged since."""
    if not file.is_file() or (live_file().exists() and file.samefile(live_file())):
        return False
    try:
        with closing(connect(file, "ro")) as backup:
            return bool(backup.execute("SELECT secret FROM backup_secret").fetchone())
    except sqlite3.DatabaseError:
        return _starts_like_a_backup(file)


def _starts_like_a_backup(file: Path) -> bool:
    """For a file that SQLite cannot read, look for the mark in its bytes.

    A backup of 0.1.0 or before has none, but its list of tables has each name twice in a row.
    """
    with file.open("rb") as stream:
        start = stream.read(_START_BYTES)
    return start.startswith(_MARK, _MARK_AT) or b"backup_secretbackup_secret" in start


def is_damaged(file: Path) -> bool:
    with closing(connect(file, "ro")) as backup:
        return damage.is_in(backup)


def live_file() -> Path:
    if connection.vendor != "sqlite":
        raise Refused(_("DATABASE_URL is set. Back PostgreSQL up with pg_dump and pg_restore."))
    return Path(str(settings.DATABASES["default"]["NAME"]))


def connect(file: Path, mode: str = "rwc") -> sqlite3.Connection:
    return sqlite3.connect(f"{uri(file.absolute())}?mode={mode}", uri=True, timeout=30)


def uri(file: PurePath) -> str:
    """SQLite refuses a URI that has a host, so the server of a Windows share goes in the path."""
    path = re.sub(r"^//\?/(UNC/)?", lambda long: "//" if long[1] else "", file.as_posix())
    return f"file://{'' if path.startswith('/') else '/'}{quote(os.fsencode(path), safe='/:')}"
