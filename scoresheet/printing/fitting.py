"""How high rows must be to fill a page, worked out without drawing it.

WeasyPrint does not stretch a <table>, and the preview and the count of pages must cost no PDF. So
the text is measured roughly here, in millimetres, with the sizes that paper.css and
paper-pages.css give it. The page's bottom margin has room for what that misjudges.
"""

import math
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from ..sheet.grid import Cell, Grid, Head, Row
from ..sheet.short_names import shortened

POINT = 25.4 / 72
LEAST_ROW, MOST_ROW = 3.7, 15.9
_SUM_SHARE = 0.72  # of a box's height
_RULE = 0.4  # a row's line, and a little air
_BOLD = 1.12  # how much wider bold letters are
_DIGIT = 0.7  # in ems, when bold
_COLUMN_LINES = 3


class Need(NamedTuple):
    """What a row takes: a share of a box's height, but at least the height of its text."""

    share: float
    least: float


@dataclass(frozen=True)
class Lettering:
    """The sizes of a sheet's text in points, and of its fixed parts in millimetres."""

    name: float
    small: float
    figure: float
    total: float
    players: tuple[float, float, float]  # a short name, a long one and the longest
    foot: float
    note: float
    leading: float
    names_width: float
    rounds_width: float = 26  # the first column, where it only counts the rounds
    heading: float = 15
    heads: float = 11
    least_row: float = 5
    die: float = 8
    tick: float = 3.6  # a tick box, with the space around it
    title: float = 16
    has_hints: bool = True
    is_large: bool = False


NORMAL = Lettering(10, 7, 13, 14, (10, 9, 9), 8, 10, 1.15, 58)
SMALL = Lettering(8, 6, 11, 11, (9, 9, 9), 6.5, 8, 1.15, 50, heads=7, tick=2.5, title=13)
HALF = replace(SMALL, players=(7.5, 7.5, 7.5))  # a card's heads only count its games
TINY = replace(
    Lettering(7, 6, 8, 8, (6, 6, 6), 6, 6, 1.1, 39, rounds_width=22, has_hints=False),
    heading=10.5,
    heads=4.5,
    least_row=LEAST_ROW,
    die=4.5,
    tick=2.5,
    title=10,
)
LARGE = replace(
    Lettering(16, 12, 20, 20, (16, 12, 12), 12, 14, 1.05, 76, rounds_width=44, has_hints=False),
    tick=4.6,
    title=22,
    is_large=True,
)


@dataclass(frozen=True)
class Room:
    """The part of a page that one sheet has."""

    width: float
    height: float
    lettering: Lettering
    is_wide: bool = False  # the paper is on its side

    def for_columns(self, grid: Grid) -> float:
        return self.width - self._names_width(grid)

    def for_rows(self, grid: Grid) -> float:
        """The height that is left under the heading and the players' names."""
        return self.height - self.lettering.heading - self._heads(grid)

    def with_short_names(self, grid: Grid, everyone: Iterable[Head]) -> Grid:
        """Each name whole, or cut to its column so that nobody else could be meant."""
        names = tuple(head.called for head in everyone if head.name)
        width = self._column_width(grid) - 1
        in_large, in_small = (
            dict(zip(names, cut(names, size, width), strict=True))
            for size in self.lettering.players[:2]
        )

        def fitted(head: Head) -> Head:
            short = head._replace(name=in_small.get(head.called, ""), suffix="", shorts=())
            return short if short.look else short._replace(name=in_large.get(head.called, ""))

        return replace(grid, heads=tuple(map(fitted, grid.heads)))

    def with_short_columns(self, grid: Grid) -> Grid:
        if not grid.has_columns:
            return grid
        width = self._column_width(grid) / len(grid.columns) - 1
        room = _digits(self.lettering.small, width)
        return replace(grid, columns=shortened(grid.columns, room, lines=_COLUMN_LINES, stop="."))

    def needs(self, grid: Grid, rows: Iterable[Row], *, is_dense: bool = False) -> list[Need]:
        needs = []
        for row in rows:
            share = _SUM_SHARE if "sum" in row.look else 1
            width = self._column_width(grid) / len(grid.columns) * row.span
            if is_dense:
                cells = [self._dense_cell(cell, width) for cell in row.cells]
            else:
                cells = [self._cell(grid, row, cell, width) for cell in row.cells]
            least = max(self._row_name(grid, row), *cells) + _RULE
            needs.append(Need(share, max(least, share * self.lettering.least_row)))
        return needs

    def hint_lines(self, grid: Grid, row: Row) -> int:
        return lines(row.hint, self.lettering.small, self._names_width(grid) - 3)

    def rules_height(self, text: str) -> float:
        size = self.lettering.foot
        return 2.5 + lines(text, size, self.width) * size * POINT * 1.25

    def note_height(self, note: str) -> float:
        if not note:
            return 0
        size = self.lettering.note
        count = sum(lines(line, size, self.width - 3) or 1 for line in note.split("\n"))
        return 2.5 + count * size * POINT * 1.25

    def title_look(self, title: str) -> str:
        """The CSS class at which a title fits the heading."""
        width = self.width * 0.56 / _BOLD
        size = self.lettering.title
        if lines(title, size, width) == 1:
            return ""
        if size > 14 and lines(title, 14, width) == 1:
            return "medium"
        return "long" if lines(title, min(11, size - 2), width) <= 2 else "longest"

    def _names_width(self, grid: Grid) -> float:
        if grid.look == "rounds":
            return self.lettering.rounds_width
        return self.lettering.names_width

    def _column_width(self, grid: Grid) -> float:
        return self.for_columns(grid) / len(grid.heads)

    def _text(self, text: str, size: float, width: float) -> float:
        return lines(text, size, width) * size * POINT * self.lettering.leading

    def _heads(self, grid: Grid) -> float:
        width = self._column_width(grid) - 1
        names = max(self.lettering.heads, *(self._head(head, width) for head in grid.heads))
        return names + (self._column_names(grid) if grid.has_columns else 0)

    def _column_names(self, grid: Grid) -> float:
        width = (self._column_width(grid) / len(grid.columns) - 1) / _BOLD
        heights = (self._text(name, self.lettering.small, width) for name in grid.columns)
        return max(5, max(heights) + _RULE)

    def _head(self, head: Head, width: float) -> float:
        size = self.lettering.players[len(head.look.split())]
        height = self._text(f"{head.name} {head.suffix}", size, width / _BOLD)
        if head.is_out or head.is_computer:
            height += self.lettering.small * POINT * self.lettering.leading
        return height + _RULE

    def _row_name(self, grid: Grid, row: Row) -> float:
        lettering = self.lettering
        width = self._names_width(grid) - 3 - (lettering.die if row.face else 0)
        if "sum" not in row.look:
            width /= _BOLD
        size = lettering.total if "total" in row.look else lettering.name
        if not lettering.has_hints:
            worth = f"({row.worth})" if row.worth else ""
            name = self._text(f"{row.name} {row.shape} {worth}", size, width)
        else:
            picture = _pattern_width(row, size) / _BOLD
            name = self._text(f"{row.name} {row.shape}", size, width - picture)
            name += self._text(row.hint, lettering.small, width * _BOLD)
        return name

    def _dense_cell(self, cell: Cell, width: float) -> float:
        return self._text(f"{cell.text} {cell.note}", 8, width) + 2

    def _cell(self, grid: Grid, row: Row, cell: Cell, width: float) -> float:
        lettering = self.lettering
        is_rounds = grid.look == "rounds"
        if lettering.is_large:
            figure = lettering.figure * POINT * 0.95
        else:
            size = 11 if is_rounds or "sum" in row.look else lettering.figure
            figure = size * POINT * lettering.leading
        is_hidden = lettering.is_large and not is_rounds and (cell.text or "bonus" not in row.look)
        below = "" if is_hidden else cell.note
        ticks = math.ceil(len(cell.ticks) / max(1, width // lettering.tick)) * lettering.tick
        small = self._text(below or cell.place, lettering.small, width)
        return (figure if cell.text else 0) + small + ticks


def cut(names: tuple[str, ...], size: float, width: float, *, lines: int = 2) -> tuple[str, ...]:
    """The names as they fit `width` millimetres at `size` points."""
    return shortened(names, _digits(size, width), lines=lines)


def _digits(size: float, width: float) -> float:
    return width / (size * POINT * _DIGIT)


def _pattern_width(row: Row, size: float) -> float:
    """Of the picture beside a name, with its margin. A gap is a third of a die."""
    dice = sum(map(len, row.pattern)) + (len(row.pattern) - 1) / 3
    return dice * 1.09 * size * POINT + 1 if row.pattern else 0


def fill(needs: list[Need], space: float) -> float | None:
    """The height of a box at which these rows fill the space, or None if they cannot fit."""
    for tenths in range(round(MOST_ROW * 10), round(LEAST_ROW * 10) - 1, -1):
        if sum(max(need.share * tenths / 10, need.least) for need in needs) <= space:
            return tenths / 10
    return None


@lru_cache(maxsize=4096)
def lines(text: str, size: float, width: float) -> int:
    """About how many lines a text takes at `size` points, in `width` millimetres."""
    ems = width / (size * POINT)
    count, left = 0, 0.0
    for word in text.split():
        length = sum(map(_letter_width, word))
        if length > left:
            taken = max(1, math.ceil(length / ems))
            count += taken
            left = taken * ems
        left -= length + _letter_width(" ")
    return count


def _letter_width(letter: str) -> float:
    """In ems, as in DejaVu Sans, which is the widest of the fonts in paper.css."""
    if letter in " iljI.,:;!'’·()":
        return 0.32
    if letter in "ftr-":
        return 0.4
    if letter in "mwMW@%æÆœŒ" or unicodedata.east_asian_width(letter) in "WF":
        return 1.0
    if letter.isupper():
        return 0.72 if letter.isascii() else 0.9
    return 0.62 if ord(letter) < 0x250 else 0.75
