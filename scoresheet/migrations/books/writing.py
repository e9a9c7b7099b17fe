"""Storing the books. Rows are changed in SQL, where Django's bulk updates would take minutes."""

import secrets
from collections.abc import Iterable, Sequence
from datetime import timedelta
from typing import Any

from django.apps.registry import Apps
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import Min

from . import new, old

TONIGHT = timedelta(hours=12)

KEEP_TABLE = """
    UPDATE scoresheet_table
    SET book_id = %s, number = %s, current_id = %s, invited = %s, due = %s, stamp = %s WHERE id = %s
"""
KEEP_GAME = """
    UPDATE scoresheet_storedgame
    SET book_id = %s, origin = %s, label = %s, table_id = %s, invited = %s, frozen_by_id = %s
    WHERE id = %s
"""
COPY_GAME = """
    INSERT INTO scoresheet_storedgame (
        id, deleted, book_id, origin, label, table_id, invited, frozen_by_id,
        revision, changed, number, kind, fingerprint, started, summary, text
    )
    SELECT %s, %s, %s, %s, %s, %s, %s, %s,
        revision, changed, number, kind, fingerprint, started, summary, text
    FROM scoresheet_storedgame WHERE id = %s
"""
SEAT = """
    kind, started, player, person, name, formerly, is_person, date, counts,
    total, place, contested, won, bonuses, bonus_chances, boxes
"""
COPY_SEATS = f"""
    INSERT INTO scoresheet_seat (game_id, {SEAT})
    SELECT %s, {SEAT} FROM scoresheet_seat WHERE game_id = %s ORDER BY id
"""
UNSEAT = "DELETE FROM scoresheet_seat WHERE game_id = %s"
GIVE_SHEETS = "UPDATE scoresheet_ownsheet SET book_id = %s WHERE browser = %s"
DROP_THE_REST = [
    *(f"DELETE FROM scoresheet_{name}" for name in ("holding", "key", "member", "link")),
    """
    DELETE FROM scoresheet_seat
    WHERE game_id IN (SELECT id FROM scoresheet_storedgame WHERE book_id IS NULL)
    """,
    "DELETE FROM scoresheet_storedgame WHERE book_id IS NULL",
    "DELETE FROM scoresheet_table WHERE book_id IS NULL",
]


class Writer:
    def __init__(self, apps: Apps, connection: BaseDatabaseWrapper, before: old.Database) -> None:
        self.apps, self.connection, self.before = apps, connection, before

    def write(self, books: dict[str, new.Book]) -> None:
        self._create("Book", ({"id": book.id} for book in books.values()))
        self._tables(list(books.values()))
        self._devices(books)
        self._invitations([table for book in books.values() for table in book.tables])
        self._unseat_misdated()
        self._games(list(books.values()))
        self._each(GIVE_SHEETS, [(book.id, name) for name, book in books.items()])
        with self.connection.cursor() as cursor:
            for sql in DROP_THE_REST:
                cursor.execute(sql)

    def _tables(self, books: list[new.Book]) -> None:
        tonight = self.connection.ops.adapt_datetimefield_value(self.before.now + TONIGHT)
        rows = []
        for book in books:
            for number, table in enumerate(book.tables, 1):
                due = None if all(each.ended for each in table.invitations) else tonight
                invited, stamp = len(table.invitations), secrets.token_hex(6)
                rows.append((book.id, number, table.current, invited, due, stamp, table.id))
        ids = {table.id for book in books for table in book.tables}
        self._create("Table", ({"id": id} for id in ids - self.before.tables.keys()))
        self._each(KEEP_TABLE, rows)

    def _devices(self, books: dict[str, new.Book]) -> None:
        added = dict.fromkeys(self.before.browsers, self.before.now)
        for member in self.before.members:
            added[member.browser] = min(added[member.browser], member.since or self.before.now)
        rows = [
            {
                "id": book.device,
                "book_id": book.id,
                "table_id": book.sits_at,
                "added": added[name],
                "scored": book.last_played,
                "news": book.news,
            }
            for name, book in books.items()
            if book.device
        ]
        self._create("Device", rows)

    def _invitations(self, tables: list[new.Table]) -> None:
        """Version 1 showed a link under another token in each game, so each of those gets a row."""
        rows: list[dict[str, Any]] = []
        guests: list[dict[str, Any]] = []
        for table in tables:
            for invitation in table.invitations:
                link = invitation.link
                ends = self.before.now if invitation.ended else self.before.now + TONIGHT
                row = {
                    "table_id": table.id,
                    "role": link.role,
                    "number": invitation.number,
                    "ends": ends,
                    "until": ends,
                    "ended": invitation.ended,
                }
                rows += ({"token": token, **row} for token in {link.token, *link.keys})
                guests += ({"invitation_id": link.token, "device_id": d} for d in invitation.guests)
        self._create("Invitation", rows)
        self._create("Guest", guests)

    def _unseat_misdated(self) -> None:
        """After migrating, a game without seats is dated anew, by its first score.

        So are the others of its table, or they could change places with it in their evening.
        """
        misdated = (t for t in self.before.tables.values() if any(g.is_misdated for g in t.games))
        games = (game for table in misdated for game in table.games if not game.is_result)
        self._each(UNSEAT, [(game.id,) for game in games])

    def _games(self, books: list[new.Book]) -> None:
        kept: list[tuple[Any, ...]] = []
        copies: list[tuple[Any, ...]] = []
        for book in books:
            for game in book.games:
                label = self.before.tables[game.source.table].label
                row = (book.id, game.origin, label, game.table, game.invited, game.frozen_by)
                if game.id == game.source.id:
                    kept.append((*row, game.id))
                else:
                    deleted = self.connection.ops.adapt_datetimefield_value(game.deleted)
                    copies.append((game.id, deleted, *row, game.source.id))
        self._each(KEEP_GAME, kept)
        self._each(COPY_GAME, copies)
        self._copy_seats([(id, source) for id, *_row, source in copies])

    def _copy_seats(self, copies: list[tuple[str, str]]) -> None:
        """In the order of the originals, as their ids put the results of one day in order."""
        seats = self.apps.get_model("scoresheet", "Seat").objects
        first = dict(seats.values_list("game").annotate(Min("id"))) if copies else {}
        seated = [(id, source) for id, source in copies if source in first]
        self._each(COPY_SEATS, sorted(seated, key=lambda copy: first[copy[1]]))

    def _create(self, name: str, rows: Iterable[dict[str, Any]]) -> None:
        model = self.apps.get_model("scoresheet", name)
        model.objects.bulk_create((model(**row) for row in rows), batch_size=500)

    def _each(self, sql: str, rows: Sequence[Sequence[Any]]) -> None:
        if rows:
            with self.connection.cursor() as cursor:
                cursor.executemany(sql, rows)
