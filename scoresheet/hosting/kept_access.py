"""A restore goes back in games, not in access: what it takes from the database that it replaces.

The default database is the backup here, and `REPLACED` is the other.
"""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from django.contrib.sessions.models import Session
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Exists, Max, Model, OuterRef, QuerySet, Subquery
from django.db.models.expressions import RawSQL
from django.utils import timezone

from ..models import Book, Code, Device, Guest, Invitation, OwnSheet, StoredGame, Table

REPLACED = "replaced"


class _Game(NamedTuple):
    id: str
    book: str
    origin: str
    kind: str
    deleted: object
    table: str | None
    number: int
    invited: int
    frozen_by: str | None


def is_one_database() -> bool:
    """False if the replaced one began anew, and so knows nothing of what went before."""
    first, second = (
        MigrationRecorder(connections[alias]).migration_qs.earliest("id").applied
        for alias in (DEFAULT_DB_ALIAS, REPLACED)
    )
    return bool(first == second)


def carry_over(*, with_games: bool = True) -> None:
    """Needs a transaction. Without games, only the replaced database's other rows are read."""
    is_one = is_one_database()
    currents = dict(Table.objects.values_list("id", "current"))
    books = _take_books(is_one)
    tables = _take_tables(books, is_one)
    joins = _take_devices(books)
    new_invitations = _take_invitations(tables, is_one)
    _put(Code, (code for code in Code.objects.using(REPLACED) if code.book_id in books))
    _put(Session, Session.objects.using(REPLACED))
    if with_games:
        _keep_places(tables, is_one)
        _keep_games(books, tables, joins)
    else:  # nothing tells which games were there before these guests came
        for token in new_invitations:
            Invitation.objects.filter(token=token).update(until=timezone.now())
    _choose_current_games(currents)
    _tidy_up()


def _take_books(is_one: bool) -> set[str]:
    """Returns those in which the replaced database has a say.

    On a server that began anew, a removed device may have started a book of the same id.
    """
    codes = dict(Book.objects.values_list("id", "recovery"))
    members = Device.objects.filter(removed=False).values_list("id", "book")
    in_both = {book for _device, book in set(members) & set(members.using(REPLACED))}
    books = [
        book
        for book in Book.objects.using(REPLACED)
        if is_one or book.id in in_both or book.id not in codes
    ]
    if is_one:
        Code.objects.all().delete()
    else:
        for book in books:
            book.recovery = book.recovery or codes.get(book.id, "")
    _put(Book, books)
    return {book.id for book in books}


def _take_tables(books: set[str], is_one: bool) -> set[str]:
    """On a server that began anew, a table without guests only stood in for the backup's."""
    with_tables = set(Table.objects.filter(closed=False).values_list("book", flat=True))
    tables = [
        table
        for table in Table.objects.using(REPLACED)
        if table.book_id in books and (is_one or table.due or table.book_id not in with_tables)
    ]
    invited = dict(Table.objects.values_list("id", "invited"))
    for table in tables:  # so that the next invitation opens no game of the backup
        table.invited = max(table.invited, invited.get(table.id, 0))
    _put(Table, tables)
    return {table.id for table in tables}


def _take_devices(books: set[str]) -> set[tuple[str, str]]:
    """Returns the joins since the backup, each as the book that was left and the one joined."""
    earlier = Device.objects.in_bulk()
    devices, joins = [], set()
    for device in Device.objects.using(REPLACED):
        then = earlier.get(device.id, device)
        has_forgotten_a_join = then.former_book and not device.former_book
        if device.book_id not in books or then.removed > device.removed:
            continue
        if has_forgotten_a_join:
            device.book_id, device.former_book = then.book_id, then.former_book
        elif device.book_id != then.book_id:
            joins.add((then.book_id, device.book_id))
        devices.append(device)
    _put(Device, devices)
    return joins


def _take_invitations(tables: set[str], is_one: bool) -> list[str]:
    """Returns the tokens of those that last and are newer than the backup."""
    earlier = Invitation.objects.in_bulk()
    taken = {each.token: each for each in Invitation.objects.using(REPLACED)}
    taken = {token: each for token, each in taken.items() if each.table_id in tables}
    new = []
    for token, invitation in taken.items():
        then = earlier.get(token)
        invitation.ended |= bool(then and then.ended)
        # Upgrading an old backup may number them otherwise.
        is_known = then and (then.table_id, then.number) == (invitation.table_id, invitation.number)
        if not (is_known or invitation.ended):
            too_open = {"table": invitation.table_id, "invited__gte": invitation.number}
            StoredGame.objects.filter(**too_open).update(invited=invitation.number - 1)
            new.append(token)
    if is_one:
        Guest.objects.all().delete()
        for token in earlier.keys() - taken.keys():
            earlier[token].delete()
    _put(Invitation, taken.values())
    devices = set(Device.objects.values_list("id", flat=True))
    guests = Guest.objects.using(REPLACED).values("invitation_id", "device_id", "has_left")
    Guest.objects.bulk_create(
        (Guest(**g) for g in guests if g["invitation_id"] in taken and g["device_id"] in devices),
        ignore_conflicts=True,
    )
    return new


def _keep_places(tables: set[str], is_one: bool) -> None:
    """A game is open to those who could open it last. One that had been deleted is to no guest."""
    later = _games(REPLACED)
    for game in _games(DEFAULT_DB_ALIAS).values():
        now = later.get(game.id, game)
        if now == game:
            continue
        row = StoredGame.objects.filter(id=game.id)
        if game.kind and not now.deleted:  # or the browsers would drop their copies of it
            row.update(deleted=None)
        if now.deleted or now.book != game.book:
            row.update(invited=0)
        elif is_one or now.table in tables:
            row.update(
                table=now.table, number=now.number, invited=now.invited, frozen_by=now.frozen_by
            )


def _keep_games(books: set[str], tables: set[str], joins: set[tuple[str, str]]) -> None:
    """Of the games that the backup lacks, three sorts stay.

    A deleted one, or a browser's copy would bring it back. One that its table's guests may not
    open, so that no copy is taken for one of theirs. And one that a device brought with it.
    """
    later = _games(REPLACED)
    brought = _follow_joins(joins, later)
    earlier = _games(DEFAULT_DB_ALIAS)
    held = {(game.book, game.origin) for game in earlier.values()}
    newest = _newest_invitations()
    for game in later.values():
        if game.id in earlier or (game.book, game.origin) in held or game.book not in books:
            continue
        is_private = game.table and game.invited < newest.get(game.table, 0)
        if game.deleted or is_private or (game.book, game.origin) in brought:
            row = StoredGame.objects.using(REPLACED).get(id=game.id)
            row.table_id = game.table if game.table in tables else None
            StoredGame.objects.bulk_create([row])


def _follow_joins(joins: set[tuple[str, str]], later: dict[str, _Game]) -> set[tuple[str, str]]:
    """Returns the games that were brought, by book and origin. Where they left, they stay gone."""
    held = {(game.book, game.origin) for game in later.values() if game.kind}
    brought = set()
    for left, joined in joins:
        games = StoredGame.objects.filter(book=left)
        for origin in list(games.values_list("origin", flat=True)):
            if (joined, origin) in held:
                brought.add((joined, origin))
                if (left, origin) not in held:
                    games.filter(origin=origin).delete()
        kinds = list(OwnSheet.objects.filter(book=left).values_list("kind", flat=True))
        for sheet in OwnSheet.objects.using(REPLACED).filter(book=joined, kind__in=kinds):
            sheet.pk = None
            OwnSheet.objects.bulk_create([sheet], ignore_conflicts=True)
    return brought


def _choose_current_games(in_the_backup: Mapping[str, str | None]) -> None:
    """The backup's, unless the table's guests may not open it."""
    StoredGame.objects.filter(table__closed=True).update(table=None, invited=0)
    games, newest = _games(DEFAULT_DB_ALIAS), _newest_invitations()
    for table, current in list(Table.objects.values_list("id", "current")):
        fitting = (
            game.id
            for game in (games.get(in_the_backup.get(table) or ""), games.get(current or ""))
            if game and game.table == table and not game.deleted
            if game.invited >= newest.get(table, 0)
        )
        if (chosen := next(fitting, None)) != current:
            Table.objects.filter(id=table).update(current=chosen)


def _tidy_up() -> None:
    """Bring in line what follows from the invitations and the tables."""
    lasting = Invitation.objects.filter(ended=False, table=OuterRef("id")).order_by("until")
    Table.objects.update(
        due=Subquery(lasting.values("until")[:1]), stamp=RawSQL("lower(hex(randomblob(16)))", [])
    )
    visits = Guest.objects.filter(has_left=False, invitation__ended=False)
    freezing = visits.filter(invitation=OuterRef("frozen_by"), device__book=OuterRef("book"))
    StoredGame.objects.exclude(frozen_by=None).exclude(Exists(freezing)).update(frozen_by=None)

    open_tables = Table.objects.filter(closed=False).order_by("number", "id")
    _number(open_tables)
    own = open_tables.filter(book=OuterRef("book"))
    is_at_home = Exists(own.filter(id=OuterRef("table")))
    is_a_guest = Exists(visits.filter(device=OuterRef("id"), invitation__table=OuterRef("table")))
    astray = Device.objects.filter(removed=False).exclude(is_at_home | is_a_guest)
    astray.update(table=Subquery(own.values("id")[:1]))


def _number(tables: QuerySet[Table]) -> None:
    """Two of a book's tables may have had one number, each in its own database."""
    last: dict[str, int] = {}
    for table, book, number in list(tables.values_list("id", "book", "number")):
        last[book] = max(number, last.get(book, 0) + 1)
        if last[book] != number:
            Table.objects.filter(id=table).update(number=last[book])


def _games(alias: str) -> dict[str, _Game]:
    rows = StoredGame.objects.using(alias).values_list(*_Game._fields)
    return {row[0]: _Game(*row) for row in rows}


def _newest_invitations() -> dict[str, int]:
    """For each table that has guests, the `invited` of a game that they all may open."""
    return dict(Invitation.objects.filter(ended=False).values_list("table").annotate(Max("number")))


def _put(model: type[Model], rows: Iterable[Model]) -> None:
    """Store rows, in place of any with the same keys."""
    others = [field.name for field in model._meta.fields if not field.primary_key]
    model._default_manager.bulk_create(
        rows, update_conflicts=True, unique_fields=["pk"], update_fields=others
    )
