"""A sheet as plain text."""

import unicodedata

from rules.document import Document

from ..sheet import displays, status
from ..sheet.grid import Cell


def draw(document: Document) -> str:
    grid = displays.grid_for(document.sheet)
    state = status.of(document)
    lines = [
        [
            grid.corner,
            *(
                f"{head.name} {head.suffix} {column}".replace("  ", " ").strip()
                for head in grid.heads
                for column in grid.columns
            ),
        ]
    ]
    for row in grid.rows:
        if row.is_spare:
            continue
        texts = [_text(cell) for cell in row.cells]
        lines.append([row.name, *(t for text in texts for t in [""] * (row.span - 1) + [text])])
    widths = [max(map(_width, column)) for column in zip(*lines, strict=True)]

    def aligned(line: list[str]) -> str:
        gaps = [" " * (width - _width(text)) for text, width in zip(line, widths, strict=True)]
        return "  ".join([line[0] + gaps[0], *map(str.__add__, gaps[1:], line[1:])])

    questions = [str(question.text) for question in document.sheet.questions]
    return "\n".join([*map(aligned, lines), *questions, f"{state.round}: {state.headline}"])


def _text(cell: Cell) -> str:
    """Brackets stand for the line through an entry that does not count."""
    return f"({cell.text})" if cell.look == "void" else cell.text or cell.note or "."


def _width(text: str) -> int:
    return sum(
        2 if unicodedata.east_asian_width(letter) in "WF" else 1
        for letter in text
        if unicodedata.category(letter) not in {"Mn", "Me", "Cf"}
    )
