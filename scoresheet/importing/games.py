"""Taking game files in. Every file is checked before anything is stored."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from django.http import HttpRequest
from django.utils.translation import gettext as _

from rules import game_file
from rules.box.declaration import Declaration
from rules.document import Document
from rules.errors import Refusal
from rules.game_file import sheet_file

from ..book import deleting, editions, own_sheets, seats, storage, tables, tokens
from ..frame import access
from ..frame.refusals import in_file
from ..hosting import database, limits
from ..models import Holding, Key, Role, StoredGame
from .uploads import Refused

MAX_EDITIONS = 200  # the values of each own sheet are worked out from every roll

_turn = threading.Semaphore(2)  # a large import takes seconds, and scoring needs threads too


class Arrival(NamedTuple):
    """A game that is ready to be stored. Thousands of documents would fill the memory."""

    columns: dict[str, Any]
    label: str  # of its table

    @staticmethod
    def of(document: Document) -> "Arrival":
        columns = storage.new_columns(document, game_file.write(document))
        return Arrival(columns, storage.table_label(document))


@dataclass
class Report:
    added: int = 0
    updated: int = 0
    known: int = 0
    clashing: int = 0
    overfull: int = 0
    new_sheets: list[str] = field(default_factory=list)  # their names
    known_sheets: int = 0
    has_games: bool = True


@contextmanager
def turn() -> Iterator[None]:
    if not _turn.acquire(blocking=False):
        raise limits.Exceeded(
            _("The server is busy with other imports.") + " " + limits.try_again(60), 60
        )
    try:
        yield
    finally:
        _turn.release()


def take(request: HttpRequest, files: list[tuple[str, bytes]]) -> Report:
    limits.games_brought_in(request, [len(content) for _name, content in files])
    games, sheets = _read_all(files)
    return store(request, games, sheets)


def store(request: HttpRequest, games: list[Arrival], sheets: Sequence[Declaration] = ()) -> Report:
    browser = access.name_browser(request)
    report = Report(has_games=bool(games) or not sheets)
    with database.alone_with(browser):
        # Sheets come first, as the games may have earlier editions.
        report.new_sheets = own_sheets.take(browser, sheets)
        report.known_sheets = len(sheets) - len(report.new_sheets)
        mine = Holding.objects.filter(browser=browser, key__role__gte=Role.SCORE)
        usable = mine.filter(game__deleted=None, deleted=None) | deleting.recoverable(browser)
        held = dict(usable.values_list("game__origin", "key_id"))
        fresh: dict[str, Arrival] = {}
        for game in games:
            if game.columns["origin"] not in held:
                fresh.setdefault(game.columns["origin"], game)
        access.check_room(request, len(fresh))
        held |= _add(browser, list(fresh.values()))
        report.added = len(fresh)
    # A merge replays both copies, so it must not keep other writers waiting.
    for game in games:
        if fresh.get(game.columns["origin"]) is not game:
            _merge(browser, held[game.columns["origin"]], game.columns["text"], report)
    return report


def _add(browser: str, games: list[Arrival]) -> dict[str, str]:
    """Store new games. Returns the owner's token of each, by its origin."""
    rows = {}
    for game in games:
        token = tokens.new_token()
        rows[token] = StoredGame(id=tokens.game_id(token), **game.columns)
    tables.place_imported(browser, zip(rows.values(), (game.label for game in games), strict=True))
    StoredGame.objects.bulk_create(rows.values())
    seats.add(rows.values())
    Key.objects.bulk_create(Key(token=token, game=row) for token, row in rows.items())
    Holding.objects.bulk_create(
        Holding(browser=browser, game=row, key_id=token) for token, row in rows.items()
    )
    return {row.origin: token for token, row in rows.items()}


def _merge(browser: str, token: str, text: str, report: Report) -> None:
    stored = StoredGame.objects.get(keys=token)
    revived = deleting.bring_back(browser, stored.id)
    grown = False
    refusals: list[Refusal] = []
    if stored.text != text:
        try:
            opened, refusals = storage.take_copy(token, game_file.read(text))
            grown = opened.text != stored.text
        except Refusal as refusal:
            refusals = [refusal]
    if any(refusal.code in ("too_large", "too_many_moves") for refusal in refusals):
        report.overfull += 1
    elif refusals:
        report.clashing += 1
    if revived:
        report.added += 1
    elif grown:
        report.updated += 1
    elif not refusals:
        report.known += 1


def _read_all(files: list[tuple[str, bytes]]) -> tuple[list[Arrival], list[Declaration]]:
    games = []
    sheets = []
    seen = set()
    for name, content in files:
        try:
            found = sheet_file.read_game_or_sheet(content)
            if isinstance(found, Declaration):
                sheets.append(found)
                own_sheets.check_room(len(sheets))
            else:
                seen.add(editions.of(found.sheet.game))
                games.append(Arrival.of(_with_ids(found)))
        except Refusal as refusal:
            raise Refused(in_file(name, refusal)) from None
        if len(seen) > MAX_EDITIONS:
            text = _("An import can hold games on up to %(most)s different sheets.")
            raise Refused(text % {"most": MAX_EDITIONS})
    return games, sheets


def _with_ids(document: Document) -> Document:
    """The game, with the ids that undo and merging go by.

    Those that a file lacks are made from what it says.
    """
    if document.id and all(move.id for move in document.moves):
        return document
    id = document.id or tokens.derive(game_file.write(document))[:24]
    moves = (
        replace(move, id=move.id or tokens.derive(id, str(number), repr(move))[:12])
        for number, move in enumerate(document.moves)
    )
    return Document(document.start, id, document.started, table=document.table).play(*moves)
