"""Deleting games: first with a way back, later for good."""

from datetime import timedelta

from django.db import connection, transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from rules.document import Document

from ..hosting import database
from ..models import Book, Code, Device, Import, OwnSheet, Seat, StoredGame, Table
from . import invitations, playing, storage, tables, tokens

WAY_BACK = timedelta(days=30)


def delete(game: StoredGame) -> None:
    with database.alone_with(game.table_id or game.book_id):
        StoredGame.objects.filter(id=game.id).update(deleted=timezone.now())
        if table := Table.objects.filter(current=game.id).first():
            _go_on_without(table, game)
        tables.look_again(Table.objects.filter(id=game.table_id))
    erase_expired()


def _go_on_without(table: Table, game: StoredGame) -> None:
    """To the game before. Guests get a blank sheet rather than one that was never theirs to see."""
    newest = invitations.newest_number(table.id)
    others = tables.games_at(table.id).filter(invited__gte=newest).values_list("id", flat=True)
    game_id = others.filter(number__lte=game.number).first() or others.first()
    if game_id is None and newest:
        game_id = tokens.game_id(tokens.new_token())
        deleted = storage.as_stored(game).document
        blank = Document(deleted.start, game_id, timezone.now(), table=game.label)
        playing.add_at(table, game_id, blank)
    playing.turn_to(table, game_id)


def recoverable(book: str) -> QuerySet[StoredGame]:
    return StoredGame.objects.filter(book=book, deleted__gt=timezone.now() - WAY_BACK).exclude(
        kind=""
    )


def bring_back(book: str, game_id: str) -> bool:
    """It is current again if its table has been left on an earlier game or a blank sheet."""
    with transaction.atomic():
        game = recoverable(book).filter(id=game_id).first()
        if game is None:
            return False
        StoredGame.objects.filter(id=game_id).update(deleted=None)
        at_its_table = StoredGame.objects.filter(table=game.table_id, deleted=None, revision__gt=0)
        gone_on = at_its_table.filter(Q(number__gt=game.number) | Q(changed__gt=game.deleted))
        table = Table.objects.filter(id=game.table_id).first()
        newest = invitations.lasting_at(game.table_id or "").filter(number__gt=game.invited)
        if table and not gone_on.exists() and not newest.exists():
            playing.turn_to(table, game_id)
    return True


def revive(book: str, origins: set[str]) -> set[str]:
    """For games that are imported on purpose. Returns the ids of those that were brought back."""
    revived = set()
    deleted = StoredGame.objects.filter(book=book, deleted__isnull=False)
    for game_id, origin in list(deleted.values_list("id", "origin")):
        if origin in origins and bring_back(book, game_id):
            revived.add(game_id)
        elif origin in origins:  # erased, so it comes in as a new game
            deleted.filter(id=game_id).update(origin=game_id)
    return revived


def make_way(games: QuerySet[StoredGame]) -> None:
    """Erase deleted games, and free their origins for those that are imported anew."""
    _erase(games)
    games.update(origin=F("id"))


def erase_expired() -> None:
    _erase(StoredGame.objects.filter(deleted__lt=timezone.now() - WAY_BACK).exclude(kind=""))


@transaction.atomic
def close(table: Table) -> None:
    """Its games stay in the book, and its guests are sent away."""
    invitations.end(table.id, invitations.lasting_at(table.id))
    tables.look_again(Table.objects.filter(id=table.id), closed=True, current=None)
    StoredGame.objects.filter(table=table).update(table=None, invited=0)
    tables.send_home(Device.objects.filter(table=table))
    tables.look_again(tables.of_book(table.book_id))


@transaction.atomic
def erase_book(book: str) -> None:
    for table in tables.of_book(book):
        close(table)
    _erase(StoredGame.objects.filter(book=book))
    OwnSheet.objects.filter(book=book).delete()
    Import.objects.filter(book=book).delete()
    Code.objects.filter(book=book).update(used=True)
    Book.objects.filter(id=book).update(recovery="", reminded=0, reminded_on="", copied=None)
    if database.is_sqlite():
        transaction.on_commit(_empty_the_log)


def untouched_for(days: int) -> QuerySet[StoredGame]:
    """The games that nobody has changed for so long.

    Deleted ones are left out: their rows keep a browser's copy from bringing them back.
    """
    return StoredGame.objects.filter(deleted=None, changed__lt=timezone.now() - timedelta(days))


def remove(games: QuerySet[StoredGame]) -> None:
    """Remove games without a trace."""
    with transaction.atomic():
        games.only("id").delete()


def remove_abandoned_books(days: int) -> None:
    """Remove the books that have no game left, and in which nothing else has happened for so long.

    One that remembers a deleted game or a removed device stays, so that neither can come back.
    """
    since = timezone.now() - timedelta(days)
    with transaction.atomic():
        in_use = Device.objects.filter(Q(removed=True) | Q(added__gt=since) | Q(scored__gt=since))
        in_use |= Device.objects.filter(visits__has_left=False, visits__invitation__until__gt=since)
        empty = Book.objects.filter(games=None).exclude(id__in=in_use.values("book"))
        empty.exclude(own_sheets__changed__gt=since).delete()
        with_games = StoredGame.objects.filter(deleted=None).values("book")
        OwnSheet.objects.filter(changed__lt=since).exclude(book__in=with_games).delete()


def _empty_the_log() -> None:
    """Empty SQLite's write-ahead log, which still holds the erased pages."""
    with connection.cursor() as cursor:
        cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def _erase(games: QuerySet[StoredGame]) -> None:
    Seat.objects.filter(game__in=games).delete()
    games.update(
        text="",
        summary={},
        kind="",
        label="",
        fingerprint="",
        revision=0,
        frozen_by=None,
        deleted=timezone.now(),
    )
