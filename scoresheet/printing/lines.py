"""Sets the rows of a very large sheet as lines of tabbed figures.

WeasyPrint spends about 1 ms on each cell and each text: seconds, for a long game of Farkle.
The page looks alike, but a screen reader gets such a row as one cell, so small sheets keep theirs.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby

from ..display.grid import Cell, Grid, Row

MOST_PIECES = 260  # cells, and texts in them
ROUNDS_TO_A_RULE = 5
# CSS pixels between the margins of the narrower paper: A4 upright, and Letter on its side.
PAGE_WIDTH, WIDE_PAGE_WIDTH = 700, 984
_FIGURE_SPACE = "\u2007"


def are_needed(grid: Grid) -> bool:
    cells = (cell for row in grid.rows for cell in row.cells)
    return sum(1 + bool(cell.text) + bool(cell.note) for cell in cells) > MOST_PIECES


def set_in_lines(grid: Grid, *, wide: bool) -> Grid:
    paired = grid.look == "rounds"  # points, then the running total
    columns = len(grid.heads) * len(grid.columns)
    if paired:  # the round's number takes half a column
        width = min(int((PAGE_WIDTH - 20) / (2 * columns + 1)) * 2, 120)
        names = width // 2 + 20
    else:
        page, names = (WIDE_PAGE_WIDTH, 192) if wide else (PAGE_WIDTH, 220)
        width = min((page - names) // columns, 80)
    digits = 6 if paired else 4

    def parts(cell: Cell) -> list[str]:
        return (
            [cell.text, cell.note] if paired else ["X" if cell.look == "scratched" else cell.text]
        )

    def is_only_a_note(cell: Cell) -> bool:
        return bool(cell.note) and not cell.text

    def line(row: Row) -> Row:
        texts = [text for cell in row.cells for text in parts(cell)]
        if any(len(text) > digits for text in texts) or any(map(is_only_a_note, row.cells)):
            return row
        # Empty cells are padded too: after two tabs in a row, WeasyPrint draws the rest askew.
        tabbed = "\t".join(text.rjust(digits, _FIGURE_SPACE) for text in texts)
        return row.with_cells((Cell(tabbed, look="line"),))

    sections = tuple(tuple(map(line, section)) for section in grid.sections)
    if paired:
        sections = tuple(tuple(_ruled_in_fives(section)) for section in sections)
    style = (
        f"--names: {names}px; --column: {width}px; width: {names + width * columns}px; "
        f"tab-size: {width // 2 if paired else width}px"
    )
    return replace(grid, sections=sections, look=f"{grid.look} in-lines", style=style)


def _ruled_in_fives(rounds: Iterable[Row]) -> Iterator[Row]:
    """Rounds share a row, as in a ledger, and each line starts with its number."""

    def block(row: Row) -> tuple[int, bool]:
        return (int(row.name) - 1) // ROUNDS_TO_A_RULE, row.cells[0].look == "line"

    for (_block, are_lines), rows in groupby(rounds, block):
        if are_lines:
            text = "\n".join(f"{row.name}\t{row.cells[0].text}" for row in rows)
            yield Row("box", "", (Cell(text, look="lines"),))
        else:
            yield from rows
