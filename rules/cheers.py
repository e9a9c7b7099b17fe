"""Five alike that has just been written down, which every screen at the table cheers."""

from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from .dice import Alike
from .document import Document
from .moves import PlayerMove
from .sheet import Sheet

FRESH_FOR = timedelta(seconds=30)  # longer than any page waits between two polls
_MOST_STEPS = 24  # that can have followed it so soon, with the computer's throws


class Cheer(NamedTuple):
    player: int
    alike: Alike
    key: str  # the same when its entry is taken back and put back, or written in another box


def due(game: Document, now: datetime) -> Cheer | None:
    for place in reversed(range(len(game.standing))[-_MOST_STEPS:]):
        move, sheet = game.standing[place]
        if not (isinstance(move, PlayerMove) and move.at):
            continue
        if abs(now - move.at.replace(tzinfo=move.at.tzinfo or UTC)) > FRESH_FOR:
            break
        before = game.standing[place - 1].sheet if place else game.start
        if alike := sheet.alike_in(move, before):
            key = f"{move.player}-{sheet.turns(move.player)}-{sheet.alikes(move.player)}"
            return Cheer(move.player, alike, key) if _stands(game, sheet, move.player) else None
    return None


def _stands(game: Document, then: Sheet, player: int) -> bool:
    """Not if it has since been cleared or moved away, or its player has been removed."""
    return player in game.sheet.names() and game.sheet.alikes(player) >= then.alikes(player)
