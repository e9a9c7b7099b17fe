"""A result: a row of totals, with nothing to tap and no dice."""

from typing import Any

from rules.moves import Move
from rules.results import ResultSheet, no_sheet

from . import grid
from .display import Destinations, Display, Picker
from .grid import Cell, Grid
from .tapped import Tapped


class ResultDisplay(Display[ResultSheet]):
    paper_rules_template = ""  # nobody knows which house rules it was played by

    def grid(self, sheet: ResultSheet) -> Grid:
        return Grid("", grid.heads(sheet), ((grid.totals(sheet),),), ())

    def address(self, sheet: ResultSheet, move: Move) -> str:
        return ""

    def pickers(self, sheet: ResultSheet) -> list[Picker]:
        return []

    def destinations(self, sheet: ResultSheet, cell: Cell) -> Destinations | None:
        return None

    def roll(self, sheet: ResultSheet, tapped: Tapped) -> dict[str, Any]:
        raise no_sheet()
