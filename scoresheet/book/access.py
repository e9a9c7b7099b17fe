"""Who may open a game, and as what. Nothing else decides that.

It is SQL, because every score and every update asks, and the ORM would take ten times as long.
"""

import contextlib
from datetime import timedelta
from typing import Any, NamedTuple

from django.db import DatabaseError, connection
from django.utils import timezone

from ..models import Role
from . import invitations
from .storage import OpenGame

LATELY = timedelta(minutes=1)

# A guest may open the games that were current at a table while their invitation lasted.
_AS_A_GUEST = """
    FROM scoresheet_guest guest JOIN scoresheet_invitation i ON i.token = guest.invitation_id
    WHERE guest.device_id = %(device)s AND NOT guest.has_left AND NOT i.ended AND i.until > %(now)s
        AND i.table_id = g.table_id AND i.number <= g.invited
"""
_ANOTHER_SCORER = f"""
    FROM scoresheet_device other
    WHERE other.table_id = t.id AND other.id <> d.id AND NOT other.removed AND (
        other.book_id = g.book_id OR EXISTS (
            SELECT 1 FROM scoresheet_guest JOIN scoresheet_invitation i ON token = invitation_id
            WHERE device_id = other.id AND i.table_id = t.id AND i.role = {Role.SCORE.value}
                AND NOT has_left AND NOT ended
        )
    )
"""
_OPEN = f"""
    SELECT g.text, g.book_id, d.news, t.id AS table_id, t.number, t.stamp,
        d.holds, d.signals,
        EXISTS (SELECT 1 {_ANOTHER_SCORER}) AS has_company,
        g.book_id = d.book_id AS is_own,
        g.frozen_by_id IS NOT NULL AS is_frozen,
        (SELECT MAX(i.role) {_AS_A_GUEST}) AS guests_role,
        d.scored_in = g.id AND d.scored > %(lately)s AS has_scored_lately,
        t.current_id = g.id AS is_current,
        d.table_id = t.id AS sits_there,
        t.due IS NOT NULL AS has_invitations,
        CASE WHEN t.due <= %(now)s THEN t.id ELSE (
            SELECT table_id FROM scoresheet_invitation
            WHERE token = g.frozen_by_id AND until <= %(now)s
        ) END AS one_is_over_at,
        t.due <= %(soon)s AS one_ends_soon,
        (SELECT COUNT(*) FROM scoresheet_device WHERE book_id = d.book_id AND NOT removed),
        (SELECT COUNT(*) FROM scoresheet_table WHERE book_id = g.book_id AND NOT closed)
    FROM scoresheet_device d,
        scoresheet_storedgame g LEFT JOIN scoresheet_table t ON t.id = g.table_id
    WHERE d.id = %(device)s AND NOT d.removed AND g.id = %(game)s AND g.deleted IS NULL
"""
_OPEN_AS_A_GUEST = f"""
    SELECT g.id FROM scoresheet_storedgame g
    WHERE g.table_id IN (
        SELECT table_id FROM scoresheet_guest JOIN scoresheet_invitation ON token = invitation_id
        WHERE device_id = %(device)s AND NOT ended
    ) AND g.deleted IS NULL AND EXISTS (SELECT 1 {_AS_A_GUEST} AND i.role >= %(role)s)
"""


class _Found(NamedTuple):
    """A row of `_OPEN`. SQLite gives a truth as a number, and either gives None for no table."""

    text: str
    book_id: str
    news: str
    table_id: str | None
    number: int
    stamp: str | None
    holds: str
    signals: str
    has_company: int
    is_own: int
    is_frozen: int
    guests_role: int
    has_scored_lately: int
    is_current: int
    sits_there: int
    has_invitations: int
    one_is_over_at: str | None  # the table of an invitation whose time has come
    one_ends_soon: int
    devices: int
    open_tables: int


def open_game(device: str, game_id: str) -> OpenGame | None:
    """None for a game that is not there, and for one that is somebody else's."""
    found = _look_up(device, game_id)
    if found and found.one_is_over_at:
        with contextlib.suppress(DatabaseError):  # it no longer opens anything either way
            invitations.end_those_over(found.one_is_over_at)
        found = _look_up(device, game_id)
    if not found or not (found.is_own or found.guests_role):
        return None
    own_role = Role.WATCH if found.is_frozen else Role.OWN
    return OpenGame(
        id=game_id,
        text=found.text,
        book=found.book_id,
        device=device,
        role=own_role if found.is_own else Role(found.guests_role),
        is_own=bool(found.is_own),
        news=found.news,
        has_companions=found.devices > 1,
        holds=found.holds,
        signals=found.signals,
        has_company=bool(found.has_company),
        has_scored_lately=bool(found.has_scored_lately),
        table=found.table_id or "",
        table_number=found.number
        if found.is_own and found.table_id and found.open_tables > 1
        else 0,
        stamp=found.stamp or "",
        is_current=bool(found.is_current),
        sits_there=bool(found.sits_there),
        shared=bool(found.table_id and (found.has_invitations or found.devices > 1)),
        has_invitations=bool(found.has_invitations),
        one_ends_soon=bool(found.one_ends_soon),
    )


def open_to_guest(device: str, need: Role = Role.WATCH) -> list[str]:
    """The ids of the games that the device may open in other books."""
    with connection.cursor() as cursor:
        cursor.execute(_OPEN_AS_A_GUEST, {"device": device, "role": int(need), **_times()})
        return [game_id for (game_id,) in cursor.fetchall()]


def _look_up(device: str, game_id: str) -> _Found | None:
    with connection.cursor() as cursor:
        cursor.execute(_OPEN, {"device": device, "game": game_id, **_times()})
        row = cursor.fetchone()
    return _Found(*row) if row else None


def _times() -> dict[str, Any]:
    now = timezone.now()
    times = {"now": now, "lately": now - LATELY, "soon": now + invitations.LONGEST_PAUSE}
    return {name: connection.ops.adapt_datetimefield_value(time) for name, time in times.items()}
