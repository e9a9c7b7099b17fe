"""The grid of a game that is played into boxes."""

from collections.abc import Iterator
from functools import lru_cache

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from rules.box import extras, saved_rolls
from rules.box.boxes import Box
from rules.box.pad import Pad
from rules.box.sheet import BoxSheet
from rules.players import distinct_names
from rules.text import all_of

from ..grid import HIDDEN, Cell, Grid, Row, heads, totals
from . import cells, columns
from .cells import Seat

_MOST_PLAYERS, _MOST_COLUMNS = 6, 9  # on an upright page


def build(sheet: BoxSheet) -> Grid:
    pad, names = sheet.pad, distinct_names(sheet.players)
    cautions = {column: columns.caution(sheet, column) for column in pad.columns}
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
        foot=(totals(sheet, len(pad.columns)),),
        columns=columns.heads(pad),
        heads_per_page=min(_MOST_PLAYERS, _MOST_COLUMNS // len(pad.columns)),
        legend=columns.legend(sheet),
    )


def _joined(rows: tuple[Row, ...]) -> Row:
    row = rows[0]._replace(cells=tuple(row.cells[0] for row in rows))
    if all(cell.look == "idle" for cell in row.cells):  # nobody can earn an extra yet
        return row._replace(look=f"{row.look} unopened")
    return row


@lru_cache(maxsize=1024)
def _rows(seat: Seat, hidden: bool, language: str) -> list[Row]:
    """One column's rows. They are kept, because a move changes only one player's card."""
    pad, rows = seat.card.pad, []
    spread = (pad.spread.high, pad.spread.low) if pad.spread else ()
    last_of_spread = next((box for box in reversed(pad.boxes) if box.key in spread), None)
    for box in pad.boxes:
        rows.append(_box_row(seat, box))
        if box is last_of_spread:
            rows.append(_spread_row(seat))
        if pad.has_bonus and box in pad.upper[-1:]:
            rows += _bonus_rows(seat, hidden)
    return [*rows, *_last_rows(seat, hidden)]


def _has_two_halves(pad: Pad) -> bool:
    """Whether "upper" and "lower" say where the boxes are, so that each can have its total."""
    return pad.has_bonus and bool(pad.lower) and pad.boxes == pad.upper + pad.lower


def _bonus_rows(seat: Seat, hidden: bool) -> Iterator[Row]:
    pad, sums = seat.card.pad, seat.card.sums[seat.column]
    subtotal = _sum_row(_("Subtotal"), sums.upper_subtotal, hidden=False)
    if pad.boxes[: len(pad.upper)] != pad.upper:
        subtotal = subtotal._replace(hint=all_of(box.name for box in pad.upper))
    yield subtotal
    words = {"points": pad.bonus_points, "at": pad.bonus_at}
    hint, worth = _("%(points)s at %(at)s or more") % words, f"{pad.bonus_at}+: {pad.bonus_points}"
    if pad.bonus_excess:
        hint = _("%(points)s at %(at)s, and each point above that") % words
        worth += "+"
    yield Row("sum bonus", _("Bonus"), (cells.bonus(seat),), hint, worth=worth)
    if _has_two_halves(pad):
        yield _sum_row(_("Upper total"), sums.upper_total, hidden)


def _spread_row(seat: Seat) -> Row:
    pad, spread = seat.card.pad, seat.card.pad.spread
    assert spread
    hint = f"{pad.box[spread.high].name} − {pad.box[spread.low].name}"
    if spread.times:
        hint = f"({hint}) × {pad.box[spread.times].name}"
    figure = Cell(str(seat.card.sums[seat.column].spread))
    return Row("sum spread", _("Difference"), (figure,), hint, worth=hint)


def _last_rows(seat: Seat, hidden: bool) -> Iterator[Row]:
    pad, sums = seat.card.pad, seat.card.sums[seat.column]
    if pad.extra_points:
        words = {"points": pad.extra_points, "first": pad.box[pad.alike_box].best}
        hint = _("%(points)s each, with the %(first)s") % words
        cell = cells.extra_count(seat)
        yield Row("box tally", str(extras.NAME), (cell,), hint, worth=str(pad.extra_points))
    if _has_two_halves(pad):
        yield _sum_row(_("Lower total"), sums.lower_total, hidden)
    multiplies = max(pad.multipliers) > 1
    if len(pad.columns) > 1 or multiplies:
        yield _sum_row(_("Column total"), sums.total, hidden, repeats=not multiplies)
    if multiplies:
        times = "" if len(pad.columns) > 1 else f"×{pad.multipliers[0]}"  # as no head says so
        yield _sum_row(_("Multiplied"), sums.multiplied, hidden, repeats=False)._replace(
            shape=times
        )
    if pad.saves_rolls:
        hint = _("A tally only: no points")
        yield Row("box tally", str(saved_rolls.NAME), (cells.saved_roll_count(seat),), hint)


def _box_row(seat: Seat, box: Box) -> Row:
    cell = cells.box(seat, box.key, str(box.name))
    hint, worth = str(box.how_to_score), str(box.fixed or "")
    return Row("box", str(box.name), (cell,), hint, box.face, box.shape, worth=worth)


def _sum_row(name: str, figure: int, hidden: bool, repeats: bool = True) -> Row:
    return Row("sum repeat" if repeats else "sum", name, (Cell(HIDDEN if hidden else str(figure)),))
