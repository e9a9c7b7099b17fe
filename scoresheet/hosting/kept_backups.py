"""The backups that the server makes by itself, in the data folder, and how long they stay.

A backup's age is its file's. That is renewed for as long as the backup is found up to date, so the
state before a mistake is there for 30 days after it, however long nobody had played.
"""

import errno
import logging
import os
import re
import shutil
import sqlite3
import threading
from contextlib import closing
from datetime import timedelta
from pathlib import Path

from django.utils import timezone
from django.utils.translation import gettext as _

from . import backups, damage, data_folder, versions

DAYS = 30
DAILY, BEFORE_UPGRADE, BEFORE_RESTORE = "daily", "before-upgrade", "before-restore"

_DAY = timedelta(days=1)
_SECONDS_BETWEEN_LOOKS = 600
_SPARE_BYTES = 16 * 1024 * 1024  # that a daily backup leaves free, for scores
# A damaged database is set aside as it is, with its log. A file that the host renames is theirs.
_NAME = re.compile(
    rf"({DAILY}|{BEFORE_UPGRADE}|{BEFORE_RESTORE})-\d{{8}}-\d{{6}}-\d{{6}}\.sqlite3(-wal|-shm)?"
)
_FAILURES = (backups.Refused, damage.Damaged, versions.Later, OSError, sqlite3.Error)

logger = logging.getLogger(__name__)


def new_file(kind: str) -> Path:
    return data_folder.path() / f"{kind}-{timezone.now():%Y%m%d-%H%M%S-%f}.sqlite3"


def renew(file: Path) -> None:
    now = timezone.now().timestamp()
    os.utime(file, (now, now))


def before_upgrade() -> None:
    """Raises `backups.Refused` if there can be no backup."""
    try:
        # A failing upgrade may be tried over and over, and must not fill the disk.
        if not _renew_if_up_to_date(BEFORE_UPGRADE):
            _write(BEFORE_UPGRADE)
    except (backups.Refused, OSError, sqlite3.Error) as error:
        text = _("The database was not upgraded, as it cannot be backed up in %(folder)s: %(why)s")
        raise backups.Refused(text % {"folder": data_folder.path(), "why": _why(error)}) from None


def keep_up_until(stopping: threading.Event) -> None:
    while not stopping.is_set():
        keep_up()
        stopping.wait(_SECONDS_BETWEEN_LOOKS)


def keep_up() -> None:
    """Make the day's backup if it is due, and remove the old ones. A failure is only logged."""
    from filelock import FileLock, Timeout

    try:
        with FileLock(data_folder.path() / "backups.lock", timeout=0):
            try:
                _daily()
            finally:
                _remove_old()
    except Timeout:
        pass  # another process is at it
    except _FAILURES as error:
        logger.error("The daily backup failed, and will be tried again: %s", _why(error))


def _daily() -> None:
    newest = _newest(DAILY)
    if newest and _age(newest) < _DAY:
        return
    if _is_unused() or _renew_if_up_to_date(DAILY):
        return
    needed = backups.live_file().stat().st_size + _SPARE_BYTES
    if shutil.disk_usage(data_folder.path()).free < needed:
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
    _write(DAILY)


def _is_unused() -> bool:
    """Whether there is nothing to back up, and no backup that a newer one would let go."""
    if not backups.live_file().exists():
        return True
    if _files():
        return False
    with closing(backups.connect(backups.live_file())) as live:
        return not live.execute("SELECT 1 FROM scoresheet_book").fetchone()


def _renew_if_up_to_date(kind: str) -> bool:
    newest = _newest(kind)
    if newest is None or not backups.is_up_to_date(newest):
        return False
    renew(newest)
    return True


def _write(kind: str) -> None:
    file = new_file(kind)
    backups.write(file)
    renew(file)


def _remove_old() -> None:
    newest = _newest(DAILY) or _newest()
    for file in _files():
        if file != newest and _age(file) > DAYS * _DAY:
            file.unlink(missing_ok=True)
    for folder in data_folder.path().glob(f"{backups.SCRATCH}*"):  # of a process that was killed
        if _age(folder) > _DAY:
            shutil.rmtree(folder, ignore_errors=True)


def _newest(kind: str = "") -> Path | None:
    """One that is dated ahead, by a clock that was wrong, must not put off the next."""
    found = [
        file
        for file in _files()
        if file.name.startswith(kind) and file.suffix == ".sqlite3" and _age(file) > -_DAY
    ]
    return max(found, key=lambda file: (file.stat().st_mtime, file.name), default=None)


def _files() -> list[Path]:
    return [file for file in data_folder.path().iterdir() if _NAME.fullmatch(file.name)]


def _age(file: Path) -> timedelta:
    return timedelta(seconds=timezone.now().timestamp() - file.stat().st_mtime)


def _why(error: Exception) -> str:
    return str(getattr(error, "strerror", None) or error)
