"""What the coach adds to the sheet, as `sheet.aids` asks for it."""

from dataclasses import dataclass
from typing import Any

from rules.document import Document
from rules.moves import Throw
from rules.sheet import Sheet

from ..sheet.aids import are_asked_for
from ..sheet.tapped import Tapped
from . import coaches
from .solutions import NotReady


@dataclass(frozen=True)
class Bar:
    """What a table gets once it has asked for the coach, on-screen dice or a computer."""

    template = "coach/bar.html"

    has_coach: bool  # that anyone may ask now
    player: int | None = None  # whose turn it is
    name: str = ""
    turn: str = ""
    throw: Throw | None = None  # their latest
    at_stake: int = 0
    is_computer: bool = False
    is_paused: bool = False
    waiting: NotReady | None = None


def bar(document: Document) -> Bar | None:
    sheet = document.sheet
    if not are_asked_for(sheet):
        return None
    if (player := sheet.next_player) is None:
        return Bar(has_coach=True) if sheet.setup.coach else None
    wants_best_play = sheet.setup.coach or any(p.computer == "best" for p in sheet.players)
    waiting = _get_ready(sheet, player.id) if wants_best_play else None
    return Bar(
        has_coach=any(sheet.setup.advises(p.id) for p in sheet.players if not p.computer),
        player=player.id,
        name=sheet.names()[player.id],
        turn=turn_of(sheet),
        throw=next(reversed(sheet.hand(player.id)), None),
        at_stake=coaches.of(sheet).at_stake(sheet, player.id),
        is_computer=bool(player.computer),
        # Or Undo could never get past its turn, and it would start before the table is ready.
        is_paused=bool(document.undone) or not (sheet.under_way or sheet.drawn),
        waiting=waiting if player.computer == "best" else None,
    )


def advice(sheet: Sheet, tapped: Tapped) -> dict[str, Any]:
    return {"advice_template": "coach/advice.html", **coaches.of(sheet).on_roll(sheet, tapped)}


def turn_of(sheet: Sheet) -> str:
    """Names the turn that is being played."""
    player = sheet.next_player
    return f"{player.id}-{sheet.turns(player.id)}" if player else ""


def _get_ready(sheet: Sheet, player: int) -> NotReady | None:
    """Prepare before the first roll, so that advice on it seldom has to wait."""
    try:
        coaches.of(sheet).get_ready(sheet, player)
    except NotReady as waiting:
        return waiting
    return None
