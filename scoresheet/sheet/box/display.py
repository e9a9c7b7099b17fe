"""The display of a game that is played into boxes."""

from typing import Any

from django.utils.translation import get_language

from rules.box.declaration import Declaration
from rules.box.sheet import BoxSheet
from rules.moves import Move

from ..display import Destinations, Display, Picker
from ..grid import Cell, Grid
from ..tapped import Tapped
from . import cells, dice, grid, moving, pickers


class BoxDisplay(Display[BoxSheet]):
    has_editor = True
    roll_template = "sheet/box/roll.html"
    below_sheet_template = "sheet/box/below_sheet.html"

    def grid(self, sheet: BoxSheet) -> Grid:
        return grid.build(sheet)

    def address(self, sheet: BoxSheet, move: Move) -> str:
        return cells.written_by(move)

    def declaration(self, sheet: BoxSheet) -> Declaration | None:
        return sheet.declaration

    def pickers(self, sheet: BoxSheet) -> list[Picker]:
        return list(pickers.for_declaration(sheet.declaration, get_language()))

    def pickers_version(self, sheet: BoxSheet) -> str:
        return pickers.digest(sheet.declaration, get_language())

    def destinations(self, sheet: BoxSheet, cell: Cell) -> Destinations | None:
        return moving.destinations(sheet, cell)

    def roll(self, sheet: BoxSheet, tapped: Tapped) -> dict[str, Any]:
        return dice.entered(sheet, tapped)
