"""Games that are played into boxes."""

from typing import Any

from django.utils.translation import get_language

from rules.box.declaration import Declaration
from rules.box.sheet import BoxSheet
from rules.dice import Roll
from rules.moves import Move

from ...display.dice import Tapped
from ...display.grid import Cell, Grid
from ..kind import Destinations, Kind, Picker
from . import cells, dice, grid, moving, pickers
from .coaching import BoxCoach


class BoxKind(Kind[BoxSheet]):
    coach = BoxCoach()
    has_editor = True
    roll_template = "box/roll.html"
    below_sheet_template = "box/below_sheet.html"
    hand_template = "box/hand.html"
    paper_rules_template = "box/paper_rules.html"

    def grid(self, sheet: BoxSheet) -> Grid:
        return grid.build(sheet)

    def address(self, sheet: BoxSheet, move: Move) -> str:
        return cells.written_by(move)

    def declaration(self, sheet: BoxSheet) -> Declaration | None:
        return sheet.declaration

    def has_card(self, sheet: BoxSheet) -> bool:
        return len(sheet.declaration.columns) == 1

    def pickers(self, sheet: BoxSheet) -> list[Picker]:
        return pickers.for_declaration(sheet.declaration)

    def pickers_version(self, sheet: BoxSheet) -> str:
        return pickers.digest(sheet.declaration, get_language())

    def destinations(self, sheet: BoxSheet, cell: Cell) -> Destinations | None:
        return moving.destinations(sheet, cell)

    def roll(self, sheet: BoxSheet, tapped: Tapped) -> dict[str, Any]:
        return dice.entered(sheet, tapped)

    def hand(self, sheet: BoxSheet, player: int, held: Roll) -> dict[str, Any]:
        return dice.on_screen(sheet, player)
