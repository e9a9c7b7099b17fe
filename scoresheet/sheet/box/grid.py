"""The grid of a game that is played into boxes."""

from collections.abc import Iterator
from functools import lru_cache

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from rules.box import examples, extras, saved_rolls, wording
from rules.box.declaration import Declaration, DeclaredBox
from rules.box.sheet import BoxSheet
from rules.players import distinct_names
from rules.text import all_of

from ..grid import HIDDEN, Cell, Grid, Row, heads, totals
from . import cells, columns
from .cells import Seat

_MOST_PLAYERS, _MOST_COLUMNS = 6, 9  # on an upright page


def build(sheet: BoxSheet) -> Grid:
    declaration = sheet.declaration
    names = distinct_names(sheet.players)
    cautions = {column: columns.caution(sheet, column) for column in declaration.column_numbers}
    seats = [
        Seat(sheet.card(player.id), column, player.id, names[player.id], caution)
        for player in sheet.players
        for column, caution in cautions.items()
    ]
    rows = zip(*(_rows(seat, sheet.hides_totals, get_language()) for seat in seats), strict=True)
    return Grid(
        corner=str(sheet.game.name),
        heads=heads(sheet),
        sections=(tuple(map(_joined, rows)),),
        foot=(totals(sheet, len(declaration.columns)),),
        columns=columns.heads(declaration),
        heads_per_page=min(_MOST_PLAYERS, _MOST_COLUMNS // len(declaration.columns)),
    )


def _joined(rows: tuple[Row, ...]) -> Row:
    row = rows[0]._replace(cells=tuple(row.cells[0] for row in rows))
    if all(cell.look == "idle" for cell in row.cells):  # nobody can earn an extra yet
        return row._replace(look=f"{row.look} unopened")
    return row


@lru_cache(maxsize=1024)
def _rows(seat: Seat, hidden: bool, language: str) -> list[Row]:
    """One column's rows. They are kept, because a move changes only one player's card."""
    declaration, rows = seat.card.declaration, []
    spread = (declaration.spread.high, declaration.spread.low) if declaration.spread else ()
    last_of_spread = next((box for box in reversed(declaration.boxes) if box.key in spread), None)
    for box in declaration.boxes:
        rows.append(_box_row(seat, box))
        if box is last_of_spread:
            rows.append(_spread_row(seat))
        if declaration.has_bonus and box in declaration.upper[-1:]:
            rows += _bonus_rows(seat, hidden)
    return [*rows, *_last_rows(seat, hidden)]


def _has_two_halves(declaration: Declaration) -> bool:
    """Whether "upper" and "lower" say where the boxes are, so that each can have its total."""
    return (
        declaration.has_bonus
        and bool(declaration.lower)
        and declaration.boxes == declaration.upper + declaration.lower
    )


def _bonus_rows(seat: Seat, hidden: bool) -> Iterator[Row]:
    declaration, sums = seat.card.declaration, seat.card.sums[seat.column]
    subtotal = _sum_row(_("Subtotal"), sums.upper_subtotal, hidden=False)
    if declaration.boxes[: len(declaration.upper)] != declaration.upper:
        subtotal = subtotal._replace(
            hint=all_of(declaration.box_names[box.key] for box in declaration.upper)
        )
    yield subtotal
    words = {"points": declaration.upper_bonus.points, "at": declaration.upper_bonus.at}
    hint = _("%(points)s at %(at)s or more") % words
    worth = f"{declaration.upper_bonus.at}+: {declaration.upper_bonus.points}"
    if declaration.upper_bonus.excess:
        hint = _("%(points)s at %(at)s, and each point above that") % words
        worth += "+"
    yield Row("sum bonus", _("Bonus"), (cells.bonus(seat),), hint, worth=worth)
    if _has_two_halves(declaration):
        yield _sum_row(_("Upper total"), sums.upper_total, hidden)


def _spread_row(seat: Seat) -> Row:
    declaration, spread = seat.card.declaration, seat.card.declaration.spread
    assert spread
    hint = f"{declaration.box_names[spread.high]} − {declaration.box_names[spread.low]}"
    if spread.times:
        hint = f"({hint}) × {declaration.box_names[spread.times]}"
    figure = Cell(str(seat.card.sums[seat.column].spread))
    return Row("sum spread", _("Difference"), (figure,), hint, worth=hint)


def _last_rows(seat: Seat, hidden: bool) -> Iterator[Row]:
    declaration, sums = seat.card.declaration, seat.card.sums[seat.column]
    if declaration.extra_points:
        hint = _("%(points)s for each one after your first") % {"points": declaration.extra_points}
        cell = cells.extra_count(seat)
        yield Row("box tally", str(extras.NAME), (cell,), hint, worth=str(declaration.extra_points))
    if _has_two_halves(declaration):
        yield _sum_row(_("Lower total"), sums.lower_total, hidden)
    multiplies = any(column.times > 1 for column in declaration.columns)
    if len(declaration.columns) > 1 or multiplies:
        yield _sum_row(_("Column total"), sums.total, hidden, repeats=not multiplies)
    if multiplies:
        # With one column, no head says how often it counts.
        times = "" if len(declaration.columns) > 1 else f"×{declaration.column(1).times}"
        yield _sum_row(_("Multiplied"), sums.multiplied, hidden, repeats=False)._replace(
            shape=times
        )
    if declaration.saves_rolls:
        hint = _("A tally only: no points")
        yield Row("box tally", str(saved_rolls.NAME), (cells.saved_roll_count(seat),), hint)


def _box_row(seat: Seat, box: DeclaredBox) -> Row:
    declaration = seat.card.declaration
    name = str(declaration.box_names[box.key])
    cell = cells.box(seat, box.key, name)
    hint = str(wording.how_to_score(box))
    worth = str(box.fixed or "")
    shape = wording.shape(box, declaration.dice)
    pattern = examples.pattern(box, declaration.dice)
    return Row("box", name, (cell,), hint, box.face, shape, worth=worth, pattern=pattern)


def _sum_row(name: str, figure: int, hidden: bool, repeats: bool = True) -> Row:
    return Row("sum repeat" if repeats else "sum", name, (Cell(HIDDEN if hidden else str(figure)),))
