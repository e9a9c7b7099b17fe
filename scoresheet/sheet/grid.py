"""A sheet as rows and cells, ready to show. The screen, paper and the terminal share it."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple

from django.utils.translation import gettext as _

from rules.dice import Roll
from rules.players import Player, distinct_names
from rules.sheet import Sheet

from .short_names import Shorts, by_room
from .status import ordinal

HIDDEN = "?"


class Cell(NamedTuple):
    text: str = ""
    note: str = ""
    look: str = ""  # a CSS class
    place: str = ""  # in the standings, shown on paper
    ticks: tuple[bool, ...] = ()  # boxes on paper, and whether each is ticked
    # The rest is for a cell that can be tapped.
    address: str = ""  # the move's fields that say which cell this is, as a query string
    was: str = ""  # what a move expects to find here
    picker: str = ""
    title: str = ""
    label: str = ""  # its accessible name
    offers: str = ""  # the optional parts of its picker that apply
    warning: str = ""
    after: str = ""  # the id of the cell that must be filled before this one is offered
    needs: str = ""  # the id of the cell that must score before this one offers more than a scratch
    queue: str = ""  # entries in the cells of one queue must be saved in the order of making
    mark: str = ""  # a CSS class for the screen: the newest entry, or the winner's total

    @property
    def classes(self) -> str:
        return f"{self.look} {self.mark}".strip()

    @property
    def id(self) -> str:
        return cell_id(self.address)


def tick_boxes(ticked: int = 0) -> tuple[bool, ...]:
    """Three, as on a bought pad, unless more are ticked."""
    return tuple(place < ticked for place in range(max(3, ticked)))


def cell_id(address: str) -> str:
    return address.replace("=", "-").replace("&", "-")


class Row(NamedTuple):
    look: str
    name: str
    cells: tuple[Cell, ...]
    hint: str = ""
    face: int = 0
    shape: str = ""
    span: int = 1  # the columns that each cell covers
    is_spare: bool = False  # only there to make the sheet look like a pad
    worth: str = ""  # its fixed points, for large print, which has no room for the hint
    pattern: tuple[Roll, ...] = ()  # a lower box's picture

    @property
    def shorts(self) -> Shorts:
        """The names' column is never narrow, so only a very long word is cut."""
        [shorts] = by_room((self.name,), lines=9, stop=".")
        has_long_word = any(under > 12 for under, _form in shorts)
        return tuple(short for short in shorts if short[0] > 7) if has_long_word else ()


class Head(NamedTuple):
    name: str = ""
    suffix: str = ""  # "(2)", for a second player of that name
    is_next: bool = False
    is_out: bool = False
    is_computer: bool = False  # under a name that does not say so
    is_winner: bool = False
    is_own: bool = False  # the device stands for this player
    player: int = 0
    shorts: Shorts = ()  # for the screen

    @property
    def called(self) -> str:
        return f"{self.name} {self.suffix}".strip()

    @property
    def look(self) -> str:
        if len(self.name) > 15:
            return "long longest"
        return "long" if any(len(word) > 6 for word in self.name.split()) else ""


class NextTurn(NamedTuple):
    """Where a sheet has just one cell for the next player, it gets buttons of its own."""

    name: str
    cell: Cell


@dataclass(frozen=True)
class Grid:
    corner: str
    heads: tuple[Head, ...]
    sections: tuple[tuple[Row, ...], ...]
    foot: tuple[Row, ...]
    columns: tuple[str, ...] = ("",)  # of each player
    look: str = "boxes"
    heads_per_page: int = 6
    next_turn: NextTurn | None = None

    @property
    def rows(self) -> list[Row]:
        return [row for section in (*self.sections, self.foot) for row in section]

    @property
    def is_untouched(self) -> bool:
        """Whether it has boxes, and nothing in any of them. Paper then leaves its sums empty."""
        boxes = [row for row in self.rows if "box" in row.look]
        return bool(boxes) and not any(cell.text for row in boxes for cell in row.cells)

    @property
    def top(self) -> "Grid":
        """The heads alone, which stay the same from round to round."""
        return Grid(self.corner, self.heads, (), (), self.columns)

    @property
    def large_heads_per_page(self) -> int:
        return max(1, self.heads_per_page * 2 // 3)

    @property
    def has_columns(self) -> bool:
        return len(self.columns) > 1

    @property
    def column_heads(self) -> list[Head]:
        return column_heads(self.columns)

    @property
    def density(self) -> str:
        """How close the rows must be to fit one page."""
        count = len(self.rows) + self.has_columns
        steps = {8: "sparse", 20: "roomy", 23: "close", 28: "tight"}
        return next((look for most, look in steps.items() if count <= most), "packed")

    @property
    def breadth(self) -> str:
        """How many columns a wide screen has to make room for."""
        count = len(self.heads) * math.ceil(len(self.columns) * 2 / 3)  # three take two's room
        return "few" if count <= 6 else "many" if count <= 9 else "crowded"

    def with_newest(self, address: str) -> "Grid":
        """The grid with that cell marked as the latest entry."""

        def marked(row: Row) -> Row:
            if address not in [cell.address for cell in row.cells]:
                return row
            cells = (c._replace(mark="newest") if c.address == address else c for c in row.cells)
            return row._replace(cells=tuple(cells))

        sections = tuple(tuple(map(marked, section)) for section in self.sections)
        return replace(self, sections=sections) if address else self

    def with_own(self, players: tuple[int, ...]) -> "Grid":
        """The grid with these players' columns marked."""
        heads = tuple(head._replace(is_own=head.player in players) for head in self.heads)
        return replace(self, heads=heads) if players else self

    def find(self, address: str) -> Cell | None:
        cells = (cell for row in self.rows for cell in row.cells)
        return next(
            (cell for cell in cells if address and cell.address == address and not cell.after), None
        )

    def only(self, start: int, stop: int) -> "Grid":
        """Some of the players, in cells that cannot be tapped."""

        def cut(row: Row, each: int) -> tuple[Cell, ...]:
            return tuple(
                Cell(c.text, c.note, c.look, c.place, c.ticks, mark=c.mark)
                for c in row.cells[start * each : stop * each]
            )

        return self._with(self.heads[start:stop], cut)

    def blank(self, heads: tuple[Head, ...]) -> "Grid":
        def empty(row: Row, each: int) -> tuple[Cell, ...]:
            return (Cell(ticks=tick_boxes() if row.cells[0].ticks else ()),) * (each * len(heads))

        return self._with(heads, empty)

    def _with(
        self, heads: tuple[Head, ...], cells: Callable[[Row, int], tuple[Cell, ...]]
    ) -> "Grid":
        def redo(rows: tuple[Row, ...]) -> tuple[Row, ...]:
            return tuple(r._replace(cells=cells(r, len(r.cells) // len(self.heads))) for r in rows)

        sections = tuple(map(redo, self.sections))
        return replace(self, heads=heads, sections=sections, foot=redo(self.foot))


def _victors(sheet: Sheet) -> tuple[Player, ...]:
    return sheet.announced if len(sheet.players) > 1 else ()


def column_heads(names: tuple[str, ...]) -> list[Head]:
    shorts = by_room(names, lines=2, stop=".")
    return [Head(name, shorts=its) for name, its in zip(names, shorts, strict=True)]


def heads(sheet: Sheet) -> tuple[Head, ...]:
    names = distinct_names(sheet.players)
    shorts = dict(zip(names, by_room(tuple(names.values()), lines=2), strict=True))
    return tuple(
        Head(
            name=player.called,
            suffix=names[player.id].removeprefix(player.called).strip(),
            is_next=player == sheet.next_player,
            is_out=player.out,
            is_computer=bool(player.computer and player.name),
            is_winner=player in _victors(sheet),
            player=player.id,
            shorts=shorts[player.id],
        )
        for player in sheet.players
    )


def totals(sheet: Sheet, span: int = 1) -> Row:
    places = {s.player: ordinal(s.place) for s in sheet.standings} if _victors(sheet) else {}
    cells = tuple(
        Cell(
            HIDDEN if sheet.hides_totals else str(sheet.total(p.id)),
            place=places.get(p, ""),
            mark="winner" if p in _victors(sheet) else "",
        )
        for p in sheet.players
    )
    return Row("total", _("Total"), cells, span=span)
