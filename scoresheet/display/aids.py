"""The bar that a table gets once it has asked for the coach, on-screen dice or a computer."""

from dataclasses import dataclass

from rules.box_sheet import BoxSheet
from rules.document import Document
from rules.moves import Throw
from rules.sheet import Sheet

from ..coach import tables
from ..coach.tables import NotReady, RuleSet


@dataclass(frozen=True)
class Bar:
    player: int | None = None  # whose turn it is
    name: str = ""
    turn: str = ""
    throw: Throw | None = None  # their latest
    is_computer: bool = False
    is_paused: bool = False
    waiting: NotReady | None = None


def bar(document: Document) -> Bar | None:
    sheet = document.sheet
    if not (sheet.setup.coach or sheet.setup.screen_dice or sheet.setup.has_computer):
        return None
    if (player := sheet.next_player) is None:
        return Bar() if sheet.setup.coach else None
    waiting = None
    if player.computer == "best" and isinstance(sheet, BoxSheet):
        try:
            tables.get(RuleSet.of(sheet))
        except NotReady as not_ready:
            waiting = not_ready
    return Bar(
        player=player.id,
        name=sheet.names()[player.id],
        turn=turn_of(sheet, player.id),
        throw=next(reversed(sheet.hand(player.id)), None),
        is_computer=bool(player.computer),
        # Or Undo could never get past its turn, and it would start before the table is ready.
        is_paused=bool(document.undone) or not (sheet.under_way or sheet.drawn),
        waiting=waiting,
    )


def turn_of(sheet: Sheet, player: int) -> str:
    return f"{player}-{sheet.turns(player)}"
