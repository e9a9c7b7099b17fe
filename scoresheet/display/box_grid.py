"""The grid of a game that is played into boxes."""

from collections.abc import Callable, Iterator
from functools import cache, lru_cache

from django.utils.translation import get_language, ngettext
from django.utils.translation import gettext as _

from rules import extras, saved_rolls
from rules.box_sheet import BoxSheet
from rules.boxes import Box
from rules.card import Card, Sums
from rules.moves import Spot
from rules.pad import Pad
from rules.players import distinct_names
from rules.text import Text

from .grid import HIDDEN, Cell, Grid, Row, cell_id, heads, totals


def build(sheet: BoxSheet) -> Grid:
    pad, names = sheet.pad, distinct_names(sheet.players)
    language = get_language()
    strips = [
        _strip(sheet.card(p.id), p.id, names[p.id], sheet.hides_totals, language)
        for p in sheet.players
    ]

    def side_by_side(rows: tuple[Row, ...]) -> Row:
        return rows[0]._replace(cells=tuple(cell for row in rows for cell in row.cells))

    sections = (
        tuple(map(side_by_side, zip(*parts, strict=True))) for parts in zip(*strips, strict=True)
    )
    columns = tuple(f"×{times}" for times in pad.multipliers) if len(pad.columns) > 1 else ("",)
    return Grid(
        corner=str(sheet.game.name),
        heads=heads(sheet),
        sections=tuple(sections),
        foot=(totals(sheet, len(columns)),),
        columns=columns,
        heads_per_page=6 if len(columns) == 1 else 3,
    )


def address(player: int, spot: Spot) -> str:
    return f"player={player}&box={spot.box}&column={spot.column}"


@lru_cache(maxsize=2048)
def _strip(
    card: Card, player: int, name: str, hidden: bool, language: str
) -> tuple[tuple[Row, ...], ...]:
    """One player's rows. Kept, because a move changes only one player's card."""
    pad = card.pad

    def box_row(box: Box) -> Row:
        cells = tuple(
            _box_cell(card, player, name, Spot(box.key, c), language) for c in pad.columns
        )
        name_of_box, hint = _box_words(box, language)
        return Row("box", name_of_box, cells, hint, box.face, box.shape)

    def sum_row(title: str, figure: Callable[[Sums], int], hidden: bool = hidden) -> Row:
        cells = (Cell(HIDDEN if hidden else str(figure(sums))) for sums in card.sums.values())
        return Row("sum", title, tuple(cells))

    def upper() -> Iterator[Row]:
        yield from map(box_row, pad.upper)
        yield sum_row(_("Subtotal"), lambda sums: sums.upper_subtotal, hidden=False)
        hint = _("%(points)s at %(at)s or more") % {"points": pad.bonus_points, "at": pad.bonus_at}
        yield Row("sum bonus", _("Bonus"), tuple(map(_bonus_cell, card.sums.values())), hint)
        yield sum_row(_("Upper total"), lambda sums: sums.upper_total)

    def lower() -> Iterator[Row]:
        yield from map(box_row, pad.lower)
        if pad.extra_points:
            cells = tuple(_extras_cell(card, player, name, column) for column in pad.columns)
            hint = _("%(points)s each, with the 50") % {"points": pad.extra_points}
            yield Row("box tally", str(extras.NAME), cells, hint)
        yield sum_row(_("Lower total"), lambda sums: sums.lower_total)
        if len(pad.columns) > 1:
            yield sum_row(_("Column total"), lambda sums: sums.total)
            yield sum_row(_("Multiplied"), lambda sums: sums.multiplied)
        if pad.saves_rolls:
            cell, hint = _saved_rolls_cell(card, player, name), _("A tally only: no points")
            yield Row("box tally", str(saved_rolls.NAME), (cell,), hint)

    return tuple(upper()), tuple(lower())


@cache
def _box_words(box: Box, language: str) -> tuple[str, str]:
    return str(box.name), str(box.how_to_score)


def _naming(pad: Pad, row: object, name: str, column: int, state: str) -> tuple[str, str]:
    """A cell's title, and its accessible name."""
    title, label = f"{row}, {name}", f"{row}, {name}, {state}"
    if len(pad.columns) == 1:
        return title, label
    times = _("column ×%(times)s") % {"times": pad.multipliers[column - 1]}
    return f"{title}, {times}", f"{label}, {times}"


def _box_cell(card: Card, player: int, name: str, spot: Spot, language: str) -> Cell:
    pad, points = card.pad, card.points(spot)
    if points is None and spot not in card.open_spots:
        earlier = (s for s in pad.spots[: pad.spots.index(spot)] if s not in card.entries)
        after = cell_id(address(player, list(earlier)[-1]))
        cell = _entry_cell(pad, player, name, spot, None, False, None, language)
        return cell._replace(look="locked", after=after)
    another = points is None and extras.can_earn(card)
    warning = None if points is None else extras.warning(card, spot)
    return _entry_cell(pad, player, name, spot, points, another, warning, language)


@lru_cache(maxsize=4096)
def _entry_cell(
    pad: Pad,
    player: int,
    name: str,
    spot: Spot,
    points: int | None,
    another: bool,
    warning: Text | None,
    language: str,
) -> Cell:
    state = _("empty") if points is None else str(points) if points else _("scratched")
    title, label = _naming(pad, pad.box[spot.box].name, name, spot.column, state)
    return Cell(
        text="" if points is None else str(points),
        look="scratched" if points == 0 else "",
        address=address(player, spot),
        was="" if points is None else str(points),
        picker=spot.box,
        title=title,
        label=label,
        offers="another" if another else "",
        warning=str(warning or ""),
    )


def _bonus_cell(sums: Sums) -> Cell:
    if sums.upper_bonus:
        return Cell(str(sums.upper_bonus), _("won"), "won")
    if sums.bonus_in_reach:
        return Cell(note=_("%(points)s to go") % {"points": sums.short_of_bonus})
    return Cell("0", _("out of reach"), "missed")


def _extras_cell(card: Card, player: int, name: str, column: int) -> Cell:
    sums, obstacle = card.sums[column], extras.obstacle(card, column)
    count, idle = sums.extras, sums.extras - sums.counted_extras
    state = str(count)
    if count:
        state += ", " + ngettext("%(n)s point", "%(n)s points", sums.extra_bonus) % {
            "n": sums.extra_bonus
        }
    look = "" if count or card.holds_the_fifty else "idle"
    note = _("%(count)s on hold") % {"count": idle} if idle else f"×{count}" if count > 1 else ""
    if extras.overlooked(card, column):
        note, look = _("add one?"), "nudge"
        state += f", {note}"
    title, label = _naming(card.pad, extras.NAME, name, column, state)
    return Cell(
        text=str(sums.extra_bonus) if count else "",
        note=note,
        look=look,
        address=f"player={player}&column={column}",
        was=str(count),
        picker="extras",
        title=title,
        label=label,
        offers=" ".join(["1"] * (obstacle is None) + ["-1"] * bool(count)),
        warning=str(obstacle or ""),
    )


def _saved_rolls_cell(card: Card, player: int, name: str) -> Cell:
    count = str(card.saved_rolls)
    title, label = _naming(card.pad, saved_rolls.NAME, name, 1, count)
    steps = (step for step in saved_rolls.STEPS if not saved_rolls.obstacle(card, step))
    return Cell(
        text=count if card.saved_rolls else "",
        address=f"player={player}",
        was=count,
        picker="saved_rolls",
        title=title,
        label=label,
        offers=" ".join(map(str, steps)),
        warning=str(saved_rolls.obstacle(card, 1) or ""),
    )
