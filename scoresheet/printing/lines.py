"""Sets the rows of a very large sheet as lines of tabbed figures.

WeasyPrint spends about 2 ms on each text in a table, which is seconds for a long game of Farkle.
The page looks alike, but a screen reader gets such a row as one cell, so small sheets keep theirs.
"""

from dataclasses import replace

from ..display.grid import Cell, Grid, Row

MOST_TEXTS = 200
PAGE_WIDTH = 700  # CSS pixels between the margins of A4, the narrower paper
_FIGURE_SPACE = "\u2007"


def are_needed(grid: Grid) -> bool:
    texts = sum(bool(cell.text) + bool(cell.note) for row in grid.rows for cell in row.cells)
    return texts > MOST_TEXTS


def set_in_lines(grid: Grid) -> Grid:
    paired = grid.look == "rounds"  # points, then the running total
    names, columns = 60 if paired else 220, len(grid.heads) * len(grid.columns)
    width = min((PAGE_WIDTH - names) // columns // 2 * 2, 80)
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
        tabbed = "\t".join(text and text.rjust(digits, _FIGURE_SPACE) for text in texts)
        return row.with_cells((Cell(tabbed, look="line"),))

    sections = tuple(tuple(map(line, section)) for section in grid.sections)
    style = (
        f"--names: {names}px; --column: {width}px; width: {names + width * columns}px; "
        f"tab-size: {width // 2 if paired else width}px"
    )
    return replace(grid, sections=sections, look=f"{grid.look} in-lines", style=style)
