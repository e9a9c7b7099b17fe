"""A browser hands in its copy of a game: to the game's table if it may, or else to its own book."""

from django.utils import timezone

from rules.document import Document
from rules.errors import Malformed, Refusal
from rules.text import _

from ..hosting import database
from ..models import Device, Role, StoredGame, Table
from . import access, guest_copies, intake, playing, storage, summaries, tables, tokens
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
    if opened is None:
        opened = access.open_game(device.id, _place(device, copy, game_id, table_id, is_current))
    if opened is None:
        raise Gone
    if not opened.may_score:
        return opened, []
    merge = storage.Merge(copy)
    return playing.change(opened, merge), merge.refusals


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
        if elsewhere:
            game_id = tokens.game_id(tokens.new_token())
        elif table is None and is_current and not copy.sheet.result:
            table = _free_table(device)
        _store(book, game_id, copy, table)
    return game_id


def _table_to_go_back_to(device: Device, table_id: str, origin: str) -> Table | None:
    """A lost game's table, if it is the book's own or the device is invited to score there."""
    table = Table.objects.filter(id=table_id, closed=False).first()
    if table is None or table.book_id == device.book_id:
        return table
    invited = tables.visits(device.id).filter(
        invitation__table=table, invitation__role=Role.SCORE, invitation__until__gt=timezone.now()
    )
    hosts_has_it = StoredGame.objects.filter(book=table.book_id, origin=origin)
    return table if invited.exists() and not hosts_has_it.exists() else None


def _free_table(device: Device) -> Table | None:
    table = tables.at_home(device)
    return None if table.current_id else table


def _store(book: str, game_id: str, copy: Document, table: Table | None) -> None:
    """At a table it is current, unless that has gone on to a later game."""
    if table is None:
        storage.insert(book, game_id, copy, number=1)  # as played, so a blank one is not listed
        return
    later = StoredGame.objects.filter(id=table.current_id, started__gt=storage.start_time(copy))
    if later.exists():
        storage.insert(book, game_id, copy, table=table, invited=table.invited)
    else:
        playing.add_at(table, game_id, copy)
        playing.turn_to(table, game_id)
    if table.due and copy.sheet.finished:
        guest_copies.send(game_id)
