"""A tab, turned so that its games run down. Rows and columns are those of the turned table."""

import re
from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from rules.errors import quoted
from rules.text import Text, _

from . import cells, dates, words
from .cells import Tab

_HEADINGS_WITHIN = 500  # rows


class Cell(NamedTuple):
    text: str
    number: float | None
    days: dates.Readings
    is_blank: bool
    is_ditto: bool
    is_word: bool
    has_year: bool  # it is a whole date, and cannot be a total instead
    has_digit: bool
    says_total: bool


class Cells(dict[str, Cell]):
    """Each text is made sense of once, however often a file has it."""

    def __missing__(self, text: str) -> Cell:
        number = cells.number(text)
        is_short = number is not None and len(text) < len("45370")
        days = {} if is_short else dates.readings(text)
        is_blank = cells.is_blank(text)
        is_figure = re.fullmatch(r"[-+(~]?\d[\W\d]*\w?\W*", text[:50])
        is_ditto = dates.is_ditto(text)
        is_word = number is None and not (days or is_blank or is_ditto or is_figure)
        has_year = number is None and any(day.year != dates.NO_YEAR for day in days.values())
        has_digit = re.search(r"\d", text) is not None
        says_total = is_word and words.meaning(text) in words.TOTALS[:2]
        self[text] = Cell(
            text, number, days, is_blank, is_ditto, is_word, has_year, has_digit, says_total
        )
        return self[text]


@dataclass
class Table:
    tab: Tab
    number: int  # of the tab in its file
    rows: list[list[Cell]] = field(repr=False)
    is_turned: bool = False

    @cached_property
    def turned(self) -> "Table":
        rows = [*map(list, zip(*self.rows, strict=True))]
        return Table(self.tab, self.number, rows, not self.is_turned)

    @property
    def width(self) -> int:
        return len(self.rows[0]) if self.rows else 0

    def label(self, row: int) -> str:
        return next((cell.text for cell in self.rows[row] if cell.text), "")

    def address(self, row: int, column: int) -> str:
        row, column = (column, row) if self.is_turned else (row, column)
        return f"{cells.letters(column)}{row + 1}"

    def place(self, row: int, column: int) -> Text:
        address = self.address(row, column)
        if self.tab.name:
            return _("Tab %(tab)s, cell %(cell)s", tab=quoted(self.tab.name), cell=address)
        return _("Cell %(cell)s", cell=address)

    def line(self, at: int, *, is_row: bool) -> Text:
        """A row or a column, as the file has it."""
        if is_row != self.is_turned:
            return _("Row %(number)s", number=at + 1)
        return _("Column %(number)s", number=cells.letters(at))

    def could_be_headings(self, row: int) -> bool:
        """Whether it is mostly different words, and so not units such as "pts"."""
        filled = [cell for cell in self.rows[row] if not cell.is_blank]
        if len(filled) > 2 and filled[0].has_year and all(cell.is_word for cell in filled[1:]):
            del filled[0]  # a card's date, in its corner
        different = {cell.text for cell in filled if cell.is_word}
        if not different or not all(cell.is_word for cell in filled[:2]):
            return False
        is_units = len(different) == 1 and len(filled) > 1
        return not is_units and 2 * sum(cell.is_word for cell in filled) > len(filled)

    @cached_property
    def headed(self) -> dict[int, Counter[int]]:
        """How many numbers each row of words stands over, by column."""
        found: dict[int, Counter[int]] = {}
        over: dict[int, int] = {}
        for at, row in enumerate(self.rows[:_HEADINGS_WITHIN]):
            numbers = [column for column in over if row[column].number is not None]
            for column in numbers:
                found.setdefault(over[column], Counter())[column] += 1
            if not numbers and self.could_be_headings(at):
                over |= {column: at for column, cell in enumerate(row) if cell.is_word}
        return found

    @cached_property
    def header(self) -> int | None:
        """The first row with the words that stand over the most numbers."""
        alike: dict[tuple[str, ...], list[int]] = {}
        for at in sorted(self.headed):
            alike.setdefault(tuple(cell.text for cell in self.rows[at]), []).append(at)
        best = max(
            alike.values(),
            key=lambda rows: sum(self.headed[at].total() for at in rows),
            default=None,
        )
        return best[0] if best else None

    @property
    def headings_of_figures(self) -> list[str]:
        if self.header is None:
            return []
        return [self.rows[self.header][at].text for at in sorted(self.headed[self.header])]

    @property
    def most_dates_down(self) -> int:
        """In one column, counting those that have figures beside them."""
        rows = [
            row[:_HEADINGS_WITHIN]
            for row in self.rows[:_HEADINGS_WITHIN]
            if any(c.number for c in row)
        ]
        return max((sum(c.has_year for c in cells) for cells in zip(*rows, strict=True)), default=0)


def _starts_with_game_numbers(table: Table) -> bool:
    for row in table.rows[: table.header]:
        if numbers := [cell.number for cell in row if cell.number is not None]:
            return numbers[:3] in ([1, 2], [1, 2, 3])
    return False


def runs_across(table: Table) -> bool:
    """Whether the players are down the side, and the games across."""
    turned = table.turned
    if turned.header is None:
        return False
    down, across = table.most_dates_down, turned.most_dates_down
    if across > max(down, 1) or (down <= across and table.header is None):
        return True
    if down:
        return False
    headings = table.headings_of_figures
    names = turned.headings_of_figures
    if _starts_with_game_numbers(table):
        return True
    if any(
        words.meaning(heading) in ("game", "number") and heading.isalpha() for heading in headings
    ):
        return False
    numbered = [heading for heading in headings if words.stem(heading) is not None]
    [(stem, count)] = Counter(map(words.stem, numbered)).most_common(1) or [("", 0)]
    is_series = (
        count > 2 or (count == 2 and len(headings) < 8) or words.meaning(stem or "") == "game"
    )
    if not is_series or words.meaning(stem or "") in ("player", *words.TOTALS):
        return False
    series = {at for at, cell in enumerate(table.rows[table.header or 0]) if cell.text in numbered}
    blocks = [at for at in table.headed if series <= table.headed[at].keys()]
    is_repeated = len({table.rows[at][min(series)].text for at in blocks}) < len(blocks)
    return not is_repeated and 2 * len(set(names)) >= len(names)
