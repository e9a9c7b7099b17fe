"""The queries of a score and of a poll, as SQL: the ORM takes longer to build each than the
database to run it. All others use the ORM."""

import json
from functools import lru_cache
from typing import Any

from django.contrib.sessions.backends import db
from django.db import connection
from django.utils import timezone

Row = tuple[Any, ...]


class SessionStore(db.SessionStore):
    def load(self) -> dict[str, Any]:
        sql = "SELECT session_data FROM django_session WHERE session_key = %s AND expire_date > %s"
        row = _first(sql, self.session_key, _now())
        return dict(_decoded(row[0])) if row else super().load()


@lru_cache(maxsize=2048)
def _decoded(session_data: str) -> dict[str, Any]:
    """A session seldom changes, and checking its signature takes as long as reading it."""
    return SessionStore().decode(session_data)


def held_game(browser: str, game_id: str) -> Row | None:
    sql = """
        SELECT g.id, k.token, k.role, g.text, g.shared, g.successor FROM scoresheet_holding h
        JOIN scoresheet_storedgame g ON g.id = h.game_id JOIN scoresheet_key k ON k.token = h.key_id
        WHERE h.browser = %s AND h.game_id = %s AND h.deleted IS NULL AND g.deleted IS NULL
    """
    return _first(sql, browser, game_id)


def save_game(game_id: str, read_at: int, revision: int, text: str, summary: object) -> bool:
    """Only if the revision that was read still holds."""
    sql = """
        UPDATE scoresheet_storedgame SET revision = %s, text = %s, summary = %s, changed = %s
        WHERE id = %s AND revision = %s AND deleted IS NULL
    """
    with connection.cursor() as cursor:
        cursor.execute(sql, [revision, text, json.dumps(summary), _now(), game_id, read_at])
        return bool(cursor.rowcount)


def revision(token: str) -> int | None:
    """None too if the table has gone on to another game."""
    sql = """
        SELECT g.revision FROM scoresheet_key k JOIN scoresheet_storedgame g ON g.id = k.game_id
        WHERE k.token = %s AND NOT k.revoked AND g.deleted IS NULL AND g.successor = ''
    """
    row = _first(sql, token)
    return row[0] if row else None


def _first(sql: str, *values: Any) -> Row | None:
    with connection.cursor() as cursor:
        cursor.execute(sql, values)
        row: Row | None = cursor.fetchone()
    return row


def _now() -> Any:
    return connection.ops.adapt_datetimefield_value(timezone.now())
