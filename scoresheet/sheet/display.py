"""How one shape of game is shown. Each `S` is that game's own class of sheet."""

from abc import ABC, abstractmethod
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from rules.box.declaration import Declaration
from rules.dice import Roll
from rules.moves import Move
from rules.sheet import Sheet

from .grid import Cell, Grid
from .tapped import Tapped

S = TypeVar("S", bound=Sheet)


class Picker(Protocol):
    """What a tap on a cell opens. The cell names it by its key."""

    @property
    def key(self) -> str: ...

    @property
    def template(self) -> str: ...


class Destination(NamedTuple):
    """Where an entry may be moved, and what it would score there."""

    name: str
    points: int
    fields: str  # that the move adds to the cell's own, as a query string
    extra: int = 0  # that it would earn besides


class Destinations(NamedTuple):
    other_players: list[Destination]
    other_boxes: list[Destination]
    dice: Roll = ()  # of the entry, if it has them


class Display(ABC, Generic[S]):
    # Under static/, for its pages:
    stylesheets: tuple[str, ...] = ()
    scripts: tuple[str, ...] = ()

    roll_template: str  # "Enter dice"
    paper_rules_template: str = "sheet/paper_rules.html"  # under a printed sheet
    below_sheet_template: str = ""
    has_editor: bool = False  # "Make your own sheet"

    @abstractmethod
    def grid(self, sheet: S) -> Grid: ...

    @abstractmethod
    def address(self, sheet: S, move: Move) -> str:
        """Of the cell that a move wrote in, on the sheet that it led to. Empty if there is none."""

    def paper_grid(self, sheet: S) -> Grid:
        """The rows of a printed game. Spare ones at the end give way if the page is short."""
        return self.grid(sheet)

    def blank_grid(self, sheet: S) -> Grid:
        """The rows of a sheet that is filled in by hand."""
        return self.grid(sheet)

    def declaration(self, sheet: S) -> Declaration | None:
        """The rules in force as data, for a table to make its own sheet from."""
        return None

    @abstractmethod
    def pickers(self, sheet: S) -> list[Picker]: ...

    def pickers_version(self, sheet: S) -> str:
        """Text that changes whenever the pickers do, in any one language."""
        return f"{sheet.game.key} {sheet.setup.options!r}"

    @abstractmethod
    def destinations(self, sheet: S, cell: Cell) -> Destinations | None:
        """Where the cell's entry may be moved. None if it holds no entry."""

    @abstractmethod
    def roll(self, sheet: S, tapped: Tapped) -> dict[str, Any]:
        """The context of `roll_template`."""
