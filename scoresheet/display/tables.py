"""Chooses the grid for a kind of sheet."""

from rules.box_sheet import BoxSheet
from rules.sheet import Sheet

from . import box_grid
from .grid import Grid


def for_sheet(sheet: Sheet) -> Grid:
    if isinstance(sheet, BoxSheet):
        return box_grid.build(sheet)
    raise TypeError(sheet)
