"""Deleting games: first with a way back, later for good."""

from datetime import timedelta

from django.db import connection, transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from ..hosting import database
from ..models import Holding, Key, Link, Member, OwnSheet, Role, Seat, StoredGame, Table
from . import tables

WAY_BACK = timedelta(days=30)


def delete(holding: Holding) -> None:
    """The owner deletes a game for everyone, a guest only from their own list."""
    if holding.key.role == Role.OWN:
        with database.alone_with(holding.game.table_id):
            StoredGame.objects.filter(id=holding.game_id).update(deleted=timezone.now())
            tables.after_deleting(holding.game)
    else:
        Holding.objects.filter(id=holding.id).update(deleted=timezone.now())
    erase_expired()


def recoverable(browser: str) -> QuerySet[Holding]:
    since = timezone.now() - WAY_BACK
    as_owner = Q(key__role=Role.OWN, game__deleted__gt=since)
    as_guest = Q(deleted__gt=since, game__deleted=None)
    return Holding.objects.filter(as_owner | as_guest, browser=browser).exclude(game__origin="")


@transaction.atomic
def bring_back(browser: str, game_id: str) -> bool:
    holding = recoverable(browser).filter(game_id=game_id).select_related("game").first()
    if holding:
        StoredGame.objects.filter(id=game_id).update(deleted=None)
        Holding.objects.filter(id=holding.id).update(deleted=None)
        if holding.game.deleted:
            tables.after_bringing_back(holding.game)
    return holding is not None


def reclaim(browser: str, token: str) -> None:
    """Give the way back to a deleted game to an owner who has its token but no cookie."""
    key = Key.objects.filter(token=token, role=Role.OWN).exclude(game__origin="").first()
    if key:
        Holding.objects.update_or_create(browser=browser, game=key.game, defaults={"key": key})
        tables.admit(browser, key)


def erase_expired() -> None:
    _erase(StoredGame.objects.filter(deleted__lt=timezone.now() - WAY_BACK).exclude(origin=""))


def erase_all(browser: str) -> None:
    with transaction.atomic():
        _erase(StoredGame.objects.filter(holdings__browser=browser, holdings__key__role=Role.OWN))
        emptied = Table.objects.filter(members__browser=browser, current__deleted__isnull=False)
        Link.objects.filter(table__in=emptied).update(revoked=True)
        emptied.update(current=None)
        Member.objects.filter(browser=browser).delete()
        Holding.objects.filter(browser=browser).delete()
        OwnSheet.objects.filter(browser=browser).delete()
        if database.is_sqlite():
            transaction.on_commit(_empty_the_log)


def untouched_for(days: int) -> QuerySet[StoredGame]:
    """The games that nobody has changed for so long.

    Deleted ones are left out: their rows keep a browser's copy from bringing them back.
    """
    return StoredGame.objects.filter(deleted=None, changed__lt=timezone.now() - timedelta(days))


def remove(games: QuerySet[StoredGame]) -> None:
    """Remove games without a trace, and the tables that are left with none."""
    with transaction.atomic():
        games.only("id").delete()
        Table.objects.filter(games=None).delete()


def remove_abandoned_sheets(days: int) -> None:
    """Remove the own sheets that are so old, of the browsers that have no game left."""
    old = OwnSheet.objects.filter(changed__lt=timezone.now() - timedelta(days))
    old.exclude(browser__in=Holding.objects.filter(game__deleted=None).values("browser")).delete()


def _empty_the_log() -> None:
    """Empty SQLite's write-ahead log, which still holds the erased pages."""
    with connection.cursor() as cursor:
        cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def _erase(games: QuerySet[StoredGame]) -> None:
    Seat.objects.filter(game__in=games).delete()
    games.update(
        text="", summary={}, kind="", origin="", fingerprint="", revision=0, deleted=timezone.now()
    )
