"""Finding a device's current game, and the games that it may go on or back to."""

from django.db.models import Case, F, Q, QuerySet, When

from rules.games import own

from ..models import Device, Guest, Role, StoredGame, Table
from . import access, invitations, storage
from .storage import OpenGame


def current(device: Device) -> OpenGame | None:
    """The game of the table at which the device sits."""
    opened = current_at(device.table_id, device.id)
    if opened is None and device.table_id:  # the invitation may have just run out
        at_home = Device.objects.filter(id=device.id).values_list("table", flat=True).first()
        return current_at(at_home, device.id) if at_home != device.table_id else None
    return opened


def current_at(table_id: str | None, device_id: str) -> OpenGame | None:
    game_id = Table.objects.filter(id=table_id).values_list("current", flat=True).first()
    return access.open_game(device_id, game_id) if game_id else None


def gone_on_from(game_id: str, device_id: str) -> OpenGame | None:
    """The current game of a game's table, if the device may open that."""
    table_id = StoredGame.objects.filter(id=game_id).values_list("table", flat=True).first()
    found = current_at(table_id, device_id)
    return found if found and found.id != game_id else None


def is_sent_away_from(game_id: str, device: Device) -> bool:
    """For a game that it cannot open: whether that is of a book where the device was a guest."""
    hosts = StoredGame.objects.filter(id=game_id).exclude(book=device.book_id).values("book")
    return Guest.objects.filter(device=device.id, invitation__table__book__in=hosts).exists()


def latest_of(device: Device, key: str) -> StoredGame | None:
    """The latest game with this key, at the device's table if there is one."""
    of_kind = Q(kind__startswith=key) if key == own.KEY else Q(kind=key)
    return _nearest(_sheets(device).filter(of_kind), device.table_id)


def previous(device: Device, opened: OpenGame) -> StoredGame | None:
    """The latest other game that has been begun, at this table if there is one.

    Going back to it takes its table along. So it is never one of another table that is open,
    nor one that the guests at this table have not seen.
    """
    others = _sheets(device).exclude(storage.UNPLAYED).exclude(id=opened.id)
    table_id = opened.table or device.table_id
    if table_id and (newest := invitations.newest_number(table_id)):
        return _nearest(others.filter(table=table_id, invited__gte=newest), table_id)
    return _nearest(others.filter(Q(table=table_id) | Q(table=None)), table_id)


def _sheets(device: Device) -> QuerySet[StoredGame]:
    """The games that it may score in. A result is never one to go on from."""
    theirs = storage.games_of(device.book_id).filter(frozen_by=None)
    if visited := access.open_to_guest(device.id, Role.SCORE):
        theirs |= StoredGame.objects.filter(id__in=visited)
    return theirs.exclude(summary__has_key="is_result")


def _nearest(games: QuerySet[StoredGame], table_id: str | None) -> StoredGame | None:
    if table_id:
        is_current = Case(When(table__current=F("id"), then=0), default=1)
        if here := games.filter(table=table_id).order_by(is_current, "-number").first():
            return here
    return games.order_by("-started", "-number", "-id").first()
