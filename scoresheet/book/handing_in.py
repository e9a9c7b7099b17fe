"""A browser hands in its copy of a game: to the game's table if it may, or else to its own book."""

from datetime import timedelta

from django.utils import timezone

from rules.document import Document
from rules.errors import Malformed, Refusal
from rules.evening import times_of_play
from rules.text import _

from ..hosting import database
from ..models import Device, StoredGame, Table
from . import access, guest_copies, intake, invitations, playing, storage, summaries, tables, tokens
from .storage import Gone, OpenGame


def take(
    device: Device, copy: Document, game_id: str, table_id: str, *, is_current: bool
) -> tuple[OpenGame, list[Refusal]]:
    """The game with the copy's moves, and why any of those could not be merged.

    The copy's own `game_id` and `table_id` are claims, and give no right.
    """
    if not all(move.id for move in copy.moves):
        raise Malformed("malformed", _("A move in the copy has no id."))
    opened = access.open_game(device.id, game_id)
    if opened and not (opened.is_own or opened.may_score):
        opened = None  # it is from when this watcher could score
    elif opened and _is_another_game(copy, opened.document):
        opened, game_id = None, tokens.game_id(tokens.new_token())
    if opened is None:
        opened = access.open_game(device.id, _place(device, copy, game_id, table_id, is_current))
    if opened is None:
        raise Gone
    if not opened.may_score:
        return opened, []
    merge = storage.Merge(copy)
    return playing.change(opened, merge), merge.refusals


def _is_another_game(copy: Document, stored: Document) -> bool:
    """A draft's id follows from the book, so a game that the server has lost can have an heir."""
    has_own_moves = bool(copy.moves) and not any(move.id in stored.ids for move in copy.moves)
    return has_own_moves and copy.id == stored.id and copy.started != stored.started


def _place(device: Device, copy: Document, game_id: str, table_id: str, is_current: bool) -> str:
    """The id of the game that takes the copy, which is stored now if the server lacks it."""
    origin = summaries.origin(copy)
    elsewhere = StoredGame.objects.filter(id=game_id).values_list("book", flat=True).first()
    table = None if elsewhere else _table_to_go_back_to(device, table_id, origin)
    book = table.book_id if table else device.book_id
    with database.alone_with(table.id if table else book):
        same = StoredGame.objects.filter(book=book, origin=origin)
        if found := same.values_list("id", flat=True).first():
            return found
        if elsewhere in (book, device.former_book):  # it was erased there, or left behind
            raise Gone
        intake.check_room(book, 1)
        # An id stays free for the book whose game it is, whoever is first with a copy.
        if elsewhere or Table.objects.filter(id=table_id).exclude(book=book).exists():
            game_id = tokens.game_id(tokens.new_token())
        if table is None and is_current and not copy.sheet.result:
            table = _free_table(device)
        if table:
            _put_back(device, game_id, copy, table, is_current)
        else:
            storage.insert(book, game_id, copy, number=1)  # as played, so a blank one is not listed
    return game_id


def _table_to_go_back_to(device: Device, table_id: str, origin: str) -> Table | None:
    """A lost game's table, if it is the book's own or the device is invited to score there."""
    table = Table.objects.filter(id=table_id, closed=False).first()
    if table is None or table.book_id == device.book_id:
        return table
    invited = invitations.to_score_on(device.id, table.id)
    hosts_has_it = StoredGame.objects.filter(book=table.book_id, origin=origin)
    return table if invited.exists() and not hosts_has_it.exists() else None


def _free_table(device: Device) -> Table | None:
    table = tables.at_home(device)
    return None if table.current_id else table


def _put_back(device: Device, game_id: str, copy: Document, table: Table, is_current: bool) -> None:
    """It is current again, unless the table has gone on to a later game, or to later guests."""
    invited = _last_invited(device, copy, table)
    later = StoredGame.objects.filter(id=table.current_id, started__gt=storage.start_time(copy))
    is_before_the_guests = invited < invitations.newest_number(table.id)
    if later.exists() or (is_before_the_guests and (table.current_id or not is_current)):
        storage.insert(table.book_id, game_id, copy, table=table, number=1, invited=invited)
    else:
        playing.add_at(table, game_id, copy)
        playing.turn_to(table, game_id)
    if table.due and copy.sheet.finished:
        guest_copies.send(game_id)


def _last_invited(device: Device, copy: Document, table: Table) -> int:
    """The number of the newest invitation that was there while the game was played."""
    times = times_of_play(copy) or [storage.start_time(copy)]
    last = min(times[-1], timezone.now()) + timedelta(seconds=1)  # a move's time is to the second
    there = table.invitations.filter(began__lt=last).values_list("number", flat=True)
    senders = invitations.to_score_on(device.id, table.id)
    return max([0, *there, *senders.values_list("invitation__number", flat=True)])
