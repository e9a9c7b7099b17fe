"""Which game is played at which table: starting one, going back to one, and saving its moves."""

from dataclasses import replace

from django.db.models import Max
from django.utils import timezone

from rules import game_file
from rules.document import Document
from rules.moves import PlayerMove
from rules.registry import GAMES

from ..hosting import database
from ..models import Device, StoredGame, Table
from . import (
    access,
    devices,
    guest_copies,
    holders,
    invitations,
    news,
    reminders,
    storage,
    tables,
    tokens,
)
from .storage import Edit, Gone, OpenGame


def draft(device: Device, document: Document, current: OpenGame | None, first: str) -> OpenGame:
    """A game that is shown, and stored only with its first change.

    Its id follows from the book, so two tabs, two devices, or a tap and its retry start one game.
    The static site shows a sheet before there is a book; `first` is that one's id, if any.
    """
    game_id = _draft_id(device.book_id, document.start.game.key, first)
    document = replace(document, id=game_id)
    has_companions = devices.has_companions(device)
    return OpenGame(
        id=game_id,
        text=game_file.write(document),
        book=device.book_id,
        device=device.id,
        news=device.news,
        has_companions=has_companions,
        stamp=current.id if current else "",  # so its page learns that a game has been started
        shared=current is None and (has_companions or _is_a_guest(device)),
        stored=False,
        known=document,
    )


def _is_a_guest(device: Device) -> bool:
    return bool(device.table_id) and tables.visits(device.id).exists()


def drafted_as(book: str, game_id: str, first: str) -> str | None:
    """The key of the game whose draft has this id."""
    return next((key for key in GAMES if _draft_id(book, key, first) == game_id), None)


def _draft_id(book: str, key: str, first: str) -> str:
    game_id = first if first.startswith(f"{key}-") else tokens.game_id(book, key)
    while StoredGame.objects.filter(id=game_id).exists():  # that one has been played, or deleted
        game_id = tokens.game_id(game_id)
    return game_id


def stored(opened: OpenGame) -> OpenGame:
    """The game, started at the device's table if it was a draft."""
    if opened.stored:
        return opened
    return start(devices.settled(opened.device), opened.id, opened.document)


def change(opened: OpenGame, edit: Edit) -> OpenGame:
    """Save a device's change, with all that follows from it at the table."""
    if not opened.stored:
        edit(opened.document)  # one that is refused stores nothing
        opened = stored(opened)
    saved = storage.change(opened, edit)
    if saved.text == opened.text:
        return saved
    if not saved.has_scored_lately and isinstance(saved.document.moves[-1], PlayerMove):
        Device.objects.filter(id=saved.device).update(scored=timezone.now(), scored_in=saved.id)
    if saved.is_current and saved.sheet.players != opened.sheet.players:
        holders.follow_renaming(saved.table, opened.sheet, saved.sheet)
    if saved.one_ends_soon and saved.is_current and saved.sheet.under_way:
        invitations.play_on(saved.table, is_finished=saved.sheet.finished)
    is_in_play = saved.is_current and not (saved.sheet.finished or opened.sheet.finished)
    if saved.has_invitations and not is_in_play:
        guest_copies.send(saved.id)
    if saved.sheet.finished and not opened.sheet.finished:
        reminders.after_a_game(saved.book, saved.id)
    return saved


def start(
    device: Device,
    game_id: str,
    document: Document,
    after: OpenGame | None = None,
    *,
    separate: bool = False,
) -> OpenGame:
    """Make a new game current where it belongs. If its id has started one already, that is it."""
    with database.alone_with(after.table if after and after.table else device.book_id):
        if not StoredGame.objects.filter(id=game_id).exists():
            table = _separate_table(device) if separate else _table_for(device, after)
            game_id = _just_begun(table, after, document) or _add(table, game_id, document)
            if device.table_id != table.id:
                tables.sit(device.id, table.id)
    return _open(device, game_id)


def resume(device: Device, opened: OpenGame) -> OpenGame:
    """Go back to a game, and take its table along unless others are playing there."""
    if opened.is_current:
        tables.sit(device.id, opened.table)
        return replace(opened, sits_there=True)
    with database.alone_with(opened.table or device.book_id):
        if opened.is_own:
            table = _table_for(device, opened)
        elif _is_out_of_time(opened) or tables.playing_at(opened.table, besides=device.id).exists():
            return opened
        else:
            table = Table.objects.get(id=opened.table)
        turn_to(table, opened.id)
        tables.sit(device.id, table.id)
    return _open(device, opened.id)


def follow(device: Device, opened: OpenGame) -> OpenGame:
    """Go to a game that the device has just changed, unless that would take others along."""
    if opened.is_current:
        return resume(device, opened)
    if not opened.is_own or opened.sheet.result:
        return opened
    table = Table.objects.get(id=opened.table) if opened.table else tables.at_home(device)
    is_in_use = table.due or (opened.has_companions and tables.has_lately_changed(table.id))
    return opened if is_in_use else resume(device, opened)


def turn_to(table: Table, game_id: str | None) -> None:
    """Make a game the table's current one, which opens it to the table's guests."""
    if table.due:
        guest_copies.send(table.current_id)
        invitations.end_overtime(table.id)
    StoredGame.objects.filter(id=game_id).update(table=table, invited=table.invited)
    tables.look_again(Table.objects.filter(id=table.id), current=game_id)


def add_at(table: Table, game_id: str, document: Document) -> None:
    """Store a game as the latest at a table."""
    last = StoredGame.objects.filter(table=table).aggregate(last=Max("number", default=0))["last"]
    storage.insert(
        table.book_id, game_id, document, table=table, number=last + 1, invited=table.invited
    )


def _add(table: Table, game_id: str, document: Document) -> str:
    """It shares the label of the game before it, so that they make one evening."""
    label = StoredGame.objects.filter(id=table.current_id).values_list("label", flat=True).first()
    add_at(table, game_id, replace(document, id=game_id, table=label or table.id))
    turn_to(table, game_id)
    return game_id


def _table_for(device: Device, after: OpenGame | None) -> Table:
    """Where the device goes on from a game, unless others are in the middle of another there."""
    if after and _is_out_of_time(after):
        invitations.leave(device, after.table)
        news.tell(Device.objects.filter(id=device.id), "invitation_over")
        table = tables.at_home(device)
    elif after and after.table and not _is_past_at_a_group(after):
        table = Table.objects.get(id=after.table)
    else:
        table = tables.at_home(device)
    is_from_its_game = after is not None and after.id == table.current_id
    if is_from_its_game or not tables.playing_at(table.id, besides=device.id).exists():
        return table
    news.tell(Device.objects.filter(id=device.id), "separate")
    return _separate_table(device)


def _is_out_of_time(game: OpenGame) -> bool:
    """For a guest whose invitation lasts only while the table's game goes on."""
    return not (game.is_own or invitations.to_score_on(game.device, game.table).exists())


def _is_past_at_a_group(game: OpenGame) -> bool:
    """An earlier game of a table that has guests, opened from another. They must not get it."""
    return game.is_own and game.has_invitations and not (game.is_current or game.sits_there)


def _separate_table(device: Device) -> Table:
    unused = tables.of_book(device.book_id).filter(current=None, due=None)
    return unused.first() or tables.add(device.book_id)


def _just_begun(table: Table, after: OpenGame | None, document: Document) -> str | None:
    """The same next game, if someone else has started it: of two who tap Rematch, one follows."""
    if after is None or not after.shared or after.id == table.current_id:
        return None
    blank = StoredGame.objects.filter(id=table.current_id, revision=0).first()
    begun = storage.as_stored(blank).sheet if blank else None
    wanted = document.start
    is_same = begun and (begun.game, begun.setup) == (wanted.game, wanted.setup)
    return table.current_id if is_same else None


def _open(device: Device, game_id: str) -> OpenGame:
    if (opened := access.open_game(device.id, game_id)) is None:
        raise Gone
    return opened
