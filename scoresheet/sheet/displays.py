"""Which display shows which class of sheet."""

from typing import Any

from rules.box.sheet import BoxSheet
from rules.farkle.sheet import FarkleSheet
from rules.results import ResultSheet
from rules.sheet import Sheet

from .box.display import BoxDisplay
from .display import Display, Picker
from .farkle.display import FarkleDisplay
from .grid import Grid
from .result import ResultDisplay

DISPLAYS: dict[type[Sheet], Display[Any]] = {
    BoxSheet: BoxDisplay(),
    FarkleSheet: FarkleDisplay(),
    ResultSheet: ResultDisplay(),
}


def of(sheet: Sheet) -> Display[Sheet]:
    for sheet_class, display in DISPLAYS.items():
        if isinstance(sheet, sheet_class):
            return display
    raise TypeError(f"{type(sheet).__name__} has no entry in scoresheet.sheet.displays.DISPLAYS.")


def grid_for(sheet: Sheet) -> Grid:
    return of(sheet).grid(sheet)


def pickers_for(sheet: Sheet) -> dict[str, Picker]:
    return {picker.key: picker for picker in of(sheet).pickers(sheet)}
