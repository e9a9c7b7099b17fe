"""Deals a grid's rows, and the game's note, onto as few pages as hold them."""

from dataclasses import dataclass, replace

from ..sheet.grid import Grid, Row
from .fitting import LEAST_ROW, Room, fill

_MOST_HINT_LINES = 3  # on a sheet that does not fit its page


@dataclass(frozen=True)
class Body:
    """All that is under a page's heading. Copies share it, so a PDF draws it once."""

    grid: Grid | None  # None on a page that has only the note
    row_height: float = LEAST_ROW
    has_rules: bool = False
    note: str = ""
    is_dense: bool = False  # a long game of rounds has its two figures on one line


def deal(grid: Grid, room: Room, rules: str, note: str) -> list[Body]:
    rules_height = room.rules_height(rules)
    note_height = room.note_height(note)
    space = room.for_rows(grid) - rules_height
    grid = _shortened(grid, room, space)
    rows = [row for section in grid.sections for row in section]
    needs = room.needs(grid, rows)
    totals = room.needs(grid, grid.foot)
    while rows[-1].is_spare and len(rows) > 1 and not fill(needs + totals, space - note_height):
        rows.pop()
        needs.pop()
    whole = _cut(grid, 0, len(rows), grid.foot)
    if height := fill(needs + totals, space - note_height):
        return [Body(whole, height, has_rules=True, note=note)]
    if grid.look != "rounds" and (height := fill(needs + totals, space)):
        return [Body(whole, height, has_rules=True), Body(None, note=note)]
    return _run_on(whole, room, rules_height + note_height, note)


def _shortened(grid: Grid, room: Room, space: float) -> Grid:
    """Hints give way to boxes: first the long ones, and then all, if that saves a page."""

    def without_hints(over: int) -> Grid:
        sections = (
            tuple(_bare(row) if room.hint_lines(grid, row) > over else row for row in rows)
            for rows in grid.sections
        )
        return replace(grid, sections=tuple(sections))

    ways = (grid, without_hints(over=_MOST_HINT_LINES), without_hints(over=0))
    return next((way for way in ways if fill(room.needs(way, way.rows), space)), ways[1])


def _bare(row: Row) -> Row:
    """Its name and its fixed points, as in large print."""
    shape = f"{row.shape} ({row.worth})".strip() if row.worth else row.shape
    return row._replace(shape=shape, hint="", worth="", pattern=())


def _run_on(grid: Grid, room: Room, foot_height: float, note: str) -> list[Body]:
    """Pages that are about equally full. The last has the totals, the rules and the note."""
    is_dense = grid.look == "rounds" and not room.lettering.is_large
    rows = [row for section in grid.sections for row in section]
    needs = room.needs(grid, rows, is_dense=is_dense)
    totals = room.needs(grid, grid.foot)
    space = room.for_rows(grid)
    ending = foot_height + sum(need.least for need in totals)
    left = ending + sum(need.least for need in needs)
    bodies, start = [], 0
    while left > space and start < len(rows) - 1:
        share = left / (left // space + 1)
        stop, used = start, 0.0
        while stop < len(rows) - 1 and used < share and used + needs[stop].least <= space:
            used += needs[stop].least
            stop += 1
        height = fill(needs[start:stop], space) or LEAST_ROW
        bodies.append(Body(_cut(grid, start, stop, ()), height, is_dense=is_dense))
        start, left = stop, left - used
    height = fill(needs[start:] + totals, space - foot_height) or LEAST_ROW
    last = _cut(grid, start, len(rows), grid.foot)
    return [*bodies, Body(last, height, has_rules=True, note=note, is_dense=is_dense)]


def _cut(grid: Grid, start: int, stop: int, foot: tuple[Row, ...]) -> Grid:
    """Some of the rows, counted through all the sections."""
    sections, first = [], 0
    for section in grid.sections:
        if kept := section[max(0, start - first) : max(0, stop - first)]:
            sections.append(kept)
        first += len(section)
    return replace(grid, sections=tuple(sections), foot=foot)
