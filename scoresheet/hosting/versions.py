"""Tells whether a database is of this version of Scoresheet, an earlier or a later one."""

import sqlite3
from collections.abc import Iterable

from django.utils.translation import gettext as _

Migrations = Iterable[tuple[str, str]]  # each an app and a name


class Later(Exception):
    """The database has been migrated by a later version, so this one would misread it."""

    def __str__(self) -> str:
        return _(
            "The stored games are from a later version of Scoresheet, and are left as they are. "
            "Please upgrade."
        )


def applied_to(database: sqlite3.Connection) -> Migrations:
    return database.execute("SELECT app, name FROM django_migrations").fetchall()


def is_earlier(applied: Migrations) -> bool:
    return bool(_known() - set(applied))


def is_later(applied: Migrations) -> bool:
    known = _known()
    ours = {app for app, _name in known}  # a PostgreSQL database may serve other programs too
    return any(app in ours for app, _name in set(applied) - known)


def refuse_later(applied: Migrations) -> None:
    if is_later(applied):
        raise Later


def _known() -> set[tuple[str, str]]:
    from django.db.migrations.loader import MigrationLoader  # slow to import on a phone

    return set(MigrationLoader(None).disk_migrations)
