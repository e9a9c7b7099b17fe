"""The grid of a game of Farkle: a row for each round."""

from dataclasses import replace
from functools import lru_cache
from typing import Any

from django.utils.translation import get_language, ngettext
from django.utils.translation import gettext as _

from rules.farkle.account import Line
from rules.farkle.sheet import FarkleSheet
from rules.players import distinct_names

from ..grid import Cell, Grid, NextTurn, Row, heads, totals
from . import warnings

LEAST_ROUNDS = 10  # so that a new sheet looks like a pad
BLANK_ROUNDS = 22


def build(sheet: FarkleSheet) -> Grid:
    names = distinct_names(sheet.players)
    columns = {player.id: _column(sheet, player.id, names[player.id]) for player in sheet.players}
    length = max(LEAST_ROUNDS, *map(len, columns.values()))
    padded = (cells + [Cell()] * (length - len(cells)) for cells in columns.values())
    rounds = tuple(
        Row("box", str(number), cells, is_spare=not any(cell.text for cell in cells))
        for number, cells in enumerate(zip(*padded, strict=True), 1)
    )
    next_turn = None
    if player := sheet.next_player:
        next_turn = NextTurn(names[player.id], columns[player.id][-1])
    return Grid(
        corner=_("Turn"),
        heads=heads(sheet),
        sections=(rounds,),
        foot=(totals(sheet), *_distances(sheet)),
        look="rounds",
        heads_per_page=8,
        next_turn=next_turn,
    )


def for_paper(grid: Grid) -> Grid:
    """The game's rounds, and spare ones to fill the page."""
    [rounds] = grid.sections
    cells = (Cell(),) * len(grid.heads)
    numbers = range(len(rounds) + 1, BLANK_ROUNDS + 1)
    spare = tuple(Row("box", str(number), cells, is_spare=True) for number in numbers)
    return replace(grid, sections=(rounds + spare,))


def for_blank_paper(grid: Grid) -> Grid:
    """A page of rounds, and no sums that a pencil would have to redo each turn."""
    cells = (Cell(),) * len(grid.heads)
    rounds = tuple(Row("box", str(n), cells, is_spare=True) for n in range(1, BLANK_ROUNDS + 1))
    return replace(grid, sections=(rounds,), foot=grid.foot[:1])


def address(player: int, turn: int) -> str:
    return f"player={player}&turn={turn}"


def _column(sheet: FarkleSheet, player: int, name: str) -> list[Cell]:
    language = get_language()
    cells = [
        _written(line, player, name, turn, sheet.hides_totals, language)
        for turn, line in enumerate(sheet.account(player).lines, 1)
    ]
    if sheet.has_turns_left(player):
        warning = warnings.of_next_turn(sheet, player)
        cells.append(_cell(player, name, len(cells) + 1, _("empty"), look="open", warning=warning))
    return cells


@lru_cache(maxsize=8192)
def _written(line: Line, player: int, name: str, turn: int, hidden: bool, language: str) -> Cell:
    """A turn's cell. It is kept, because a long game has hundreds and a move changes one."""
    total = _("hidden") if hidden else line.total
    text = str(line.points)
    look = ""
    note = "" if hidden else str(total)
    if line.void:
        look = "void"
        note = {
            "below_opening": _("too low to open"),
            "past_target": _("past the target"),
            "after_the_end": _("after the end"),
        }[line.void]
        state = _("%(points)s, not counted: %(why)s") % {"points": text, "why": note}
    elif line.penalty:
        text, look = f"−{line.penalty}", "penalty"
        state = _("farkle, %(points)s, total %(total)s") % {"points": text, "total": total}
    elif line.points:
        state = _("%(points)s, total %(total)s") % {"points": line.points, "total": total}
    else:
        text = _("Farkle")
        look = "farkle"
        state = _("farkle, total %(total)s") % {"total": total}
    return _cell(player, name, turn, state, text=text, note=note, look=look, was=str(line.points))


def _cell(player: int, name: str, turn: int, state: str, **content: Any) -> Cell:
    title = _("Turn %(turn)s, %(name)s") % {"turn": turn, "name": name}
    return Cell(
        address=address(player, turn),
        picker="turn",
        title=title,
        label=f"{title}, {state}",
        queue=f"turns-{player}",
        **content,
    )


def _distances(sheet: FarkleSheet) -> list[Row]:
    players = [player.id for player in sheet.players]
    notes = Row("sum notes", _("Notes"), tuple(_notes(sheet, player) for player in players))
    if sheet.hides_totals:
        return [notes]
    return [
        Row("sum", _("To go"), tuple(Cell(str(sheet.to_target(player))) for player in players)),
        Row("sum", _("Behind"), tuple(_behind(sheet, player) for player in players)),
        notes,
    ]


def _behind(sheet: FarkleSheet, player: int) -> Cell:
    points = sheet.behind(player)
    leads = not points and sheet.total(player) > 0
    return Cell(_("leads"), look="won") if leads else Cell(str(points))


def _notes(sheet: FarkleSheet, player: int) -> Cell:
    said = [_("not on the board")] if sheet.must_open(player) else []
    if farkles := sheet.account(player).farkles:
        said.append(ngettext("%(n)s farkle", "%(n)s farkles", farkles) % {"n": farkles})
    return Cell(note=", ".join(said))
