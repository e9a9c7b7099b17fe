"""A book's tables, and who sits at them."""

from datetime import timedelta
from itertools import count

from django.db import connection
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from ..models import Device, Guest, StoredGame, Table
from . import guest_copies, tokens

IN_THE_MIDDLE = timedelta(hours=2)  # since a device last scored in a game that is not finished
LATEST_FIRST = ("-number", "-started", "-id")


def of_book(book: str) -> QuerySet[Table]:
    return Table.objects.filter(book=book, closed=False).order_by("number")


def visits(device: str) -> QuerySet[Guest]:
    return Guest.objects.filter(device=device, has_left=False, invitation__ended=False)


def within_reach(device: Device) -> QuerySet[Table]:
    """Its book's tables, and then those at which it is a guest."""
    visited = visits(device.id).filter(invitation__until__gt=timezone.now())
    theirs = Q(book=device.book_id) | Q(id__in=visited.values("invitation__table"))
    return Table.objects.filter(theirs, closed=False).order_by("number", "id")


def add(book: str) -> Table:
    """Open a table, under the lowest free number. Devices that have none sit down at it."""
    look_again(of_book(book))  # they now need their names
    taken = set(of_book(book).values_list("number", flat=True))
    table = Table.objects.create(
        id=tokens.new_token()[:24],
        book_id=book,
        number=next(number for number in count(1) if number not in taken),
        stamp=tokens.new_token(),
    )
    Device.objects.filter(book=book, table=None, removed=False).update(table=table)
    return table


def at_home(device: Device) -> Table:
    """The table of its own book at which it sits, or else the book's first."""
    own = list(of_book(device.book_id))
    here = [table for table in own if table.id == device.table_id]
    return (here or own or [add(device.book_id)])[0]


def sit(device: str, table_id: str) -> None:
    get_up(device, unless_at=table_id)
    left = Device.objects.filter(id=device).values_list("table", flat=True).first()
    Device.objects.filter(id=device).update(table=table_id)
    look_again(Table.objects.filter(id__in=[table_id, left or table_id]))  # for who is there


def get_up(device: str, unless_at: str = "") -> None:
    """A guest who goes elsewhere takes a copy of the game that they leave."""
    here = visits(device).filter(invitation__table=F("device__table"))
    games = here.exclude(invitation__table=unless_at).values_list("invitation__table__current")
    for (game_id,) in set(games):
        guest_copies.send(game_id, here)


def send_home(devices: QuerySet[Device]) -> None:
    for device, book in list(devices.values_list("id", "book")):
        Device.objects.filter(id=device).update(table=of_book(book).first())


def sitting_at(table_id: str) -> QuerySet[Device]:
    return Device.objects.filter(table=table_id, removed=False)


def playing_at(table_id: str, *, besides: str) -> QuerySet[Device]:
    """The other devices that are in the middle of the table's current game."""
    unfinished = Table.objects.filter(id=table_id, current__summary__finished=False)
    others = sitting_at(table_id).exclude(id=besides)
    return others.filter(
        scored_in__in=unfinished.values("current"),
        scored__gt=timezone.now() - IN_THE_MIDDLE,
    )


def has_lately_changed(table_id: str) -> bool:
    since = timezone.now() - IN_THE_MIDDLE
    return Table.objects.filter(id=table_id, current__changed__gt=since).exists()


def games_at(table_id: str) -> QuerySet[StoredGame]:
    return StoredGame.objects.filter(table=table_id, deleted=None).order_by(*LATEST_FIRST)


def look_again(tables: QuerySet[Table], **changes: object) -> None:
    """Have the pages of these tables ask anew, and with that for their right to be there."""
    tables.update(stamp=tokens.new_token(), **changes)


def is_unchanged(game_id: str, fingerprint: str, stamp: str) -> bool:
    """Whether a page still shows what it should. Only one that was let in knows the stamp."""
    # SQL, because every shared device asks once a second and the ORM takes ten times as long.
    sql = """
        SELECT 1 FROM scoresheet_storedgame g JOIN scoresheet_table t ON t.id = g.table_id
        WHERE g.id = %s AND g.fingerprint = %s AND t.stamp = %s AND (t.due IS NULL OR t.due > %s)
    """
    now = connection.ops.adapt_datetimefield_value(timezone.now())
    with connection.cursor() as cursor:
        cursor.execute(sql, [game_id, fingerprint, stamp, now])
        return cursor.fetchone() is not None
