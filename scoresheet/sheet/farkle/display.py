"""Farkle's display."""

from dataclasses import dataclass
from typing import Any

from rules.farkle.sheet import FarkleSheet
from rules.moves import BankDice, BankPoints, Move, TransferTurn

from ..display import Destinations, Display, Picker
from ..grid import Cell, Grid
from ..tapped import Tapped
from . import calculator, grid, moving


@dataclass(frozen=True)
class PointsPicker:
    key: str = "turn"
    keys = (*"1234567890", "00", "50")
    template = "sheet/farkle/points.html"


class FarkleDisplay(Display[FarkleSheet]):
    stylesheets = ("css/rounds.css",)
    scripts = ("js/rounds.js",)
    roll_template = "sheet/farkle/calculator.html"
    below_sheet_template = "sheet/farkle/below_sheet.html"

    def grid(self, sheet: FarkleSheet) -> Grid:
        return grid.build(sheet)

    def address(self, sheet: FarkleSheet, move: Move) -> str:
        if isinstance(move, TransferTurn):
            return grid.address(move.to_player, sheet.turns(move.to_player))
        if not isinstance(move, BankPoints | BankDice):
            return ""
        return grid.address(move.player, move.turn or sheet.turns(move.player))

    def paper_grid(self, sheet: FarkleSheet) -> Grid:
        return grid.for_paper(grid.build(sheet))

    def blank_grid(self, sheet: FarkleSheet) -> Grid:
        return grid.for_blank_paper(grid.build(sheet))

    def pickers(self, sheet: FarkleSheet) -> list[Picker]:
        return [PointsPicker()]

    def destinations(self, sheet: FarkleSheet, cell: Cell) -> Destinations | None:
        return moving.destinations(sheet, cell)

    def roll(self, sheet: FarkleSheet, tapped: Tapped) -> dict[str, Any]:
        return calculator.context(sheet, tapped)
