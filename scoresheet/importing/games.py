"""Taking game files in. Every file is checked before anything is stored."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from django.http import HttpRequest
from django.utils.translation import gettext as _

from rules import game_file
from rules.box.declaration import Declaration
from rules.document import Document
from rules.errors import Refusal

from ..book import editions, intake, own_sheets, tokens
from ..book.intake import Arrival, Report
from ..frame import browsers
from ..frame.refusals import in_file
from ..hosting import limits
from .uploads import Refused, read_game_or_sheet

_turn = threading.Semaphore(2)  # a large import takes seconds, and scoring needs threads too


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
    return intake.store_once(browsers.settled(request).book_id, games, sheets)


def _read_all(files: list[tuple[str, bytes]]) -> tuple[list[Arrival], list[Declaration]]:
    games = []
    sheets = []
    seen = set()
    for name, content in files:
        try:
            found = read_game_or_sheet(content)
            if isinstance(found, Declaration):
                sheets.append(found)
                own_sheets.check_room(len(sheets))
            else:
                seen.add(editions.of(found.sheet.game))
                games.append(intake.arrival_of(_with_ids(found)))
        except Refusal as refusal:
            raise Refused(in_file(name, refusal)) from None
        if len(seen) > limits.IMPORT_EDITIONS:
            text = _("An import can hold games on up to %(most)s different sheets.")
            raise Refused(text % {"most": limits.IMPORT_EDITIONS})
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
