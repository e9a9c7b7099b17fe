"""One player's cells in a game that is played into boxes."""

from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from rules.box import extras, judging, saved_rolls
from rules.box.card import Card
from rules.box.declaration import Declaration
from rules.moves import CountExtra, CountSavedRolls, EnterPoints, EnterRoll, Move, Spot, TransferBox

from ..grid import Cell, cell_id, tick_boxes

_OPEN_LOOKS = {"down": "downward", "up": "upward"}


class Seat(NamedTuple):
    """One player's column of their card, which is all that its cells depend on."""

    card: Card
    column: int
    player: int
    name: str
    caution: str  # about the column


def address(player: int, spot: Spot) -> str:
    return f"player={player}&box={spot.box}&column={spot.column}"


def _extras_address(player: int, column: int) -> str:
    return f"player={player}&column={column}"


def _saved_rolls_address(player: int) -> str:
    return f"player={player}"


def written_by(move: Move) -> str:
    """The address of the cell that the move wrote in, if it did."""
    if isinstance(move, TransferBox):
        return address(move.to_player, move.to_spot)
    if isinstance(move, EnterPoints | EnterRoll):
        return address(move.player, move.spot)
    if isinstance(move, CountExtra):
        return _extras_address(move.player, move.column)
    if isinstance(move, CountSavedRolls):
        return _saved_rolls_address(move.player)
    return ""


def picker_key(declaration: Declaration, spot: Spot) -> str:
    """The prefix keeps a family's own keys, such as "form", apart from the page's ids."""
    is_first_roll = declaration.column(spot.column).first_roll
    return f"{'first' if is_first_roll else 'box'}-{spot.box}"


def box(seat: Seat, key: str, row: str) -> Cell:
    card = seat.card
    spot = Spot(key, seat.column)
    points = card.points(spot)
    cell = _empty_box(seat, spot, row) if points is None else _filled_box(seat, spot, row, points)
    if card.only_scratch(spot):
        needed = Spot(card.declaration.box[key].after, seat.column)
        return cell._replace(needs=cell_id(address(seat.player, needed)))
    return cell


def _filled_box(seat: Seat, spot: Spot, row: str, points: int) -> Cell:
    card = seat.card
    title, label = _naming(seat, row, str(points) if points else _("scratched"))
    return Cell(
        text=str(points),
        look="" if points else "scratched",
        address=address(seat.player, spot),
        was=str(points),
        picker=picker_key(card.declaration, spot),
        title=title,
        label=label,
        offers=" ".join(_extra_offers(card, spot)),
        warning=str(extras.warning(card, spot) or seat.caution),
    )


def extra_offer(points: int) -> str:
    """How a cell says that this value of its picker earns an extra."""
    return f"extra-{points}"


def _extra_offers(card: Card, spot: Spot) -> list[str]:
    return [extra_offer(points) for points in judging.paying_values(card, spot)]


def _empty_box(seat: Seat, spot: Spot, row: str) -> Cell:
    card, declaration = seat.card, seat.card.declaration
    title, label = _naming(seat, row, _("empty"))
    cell = Cell(
        look=_OPEN_LOOKS.get(declaration.column(seat.column).order, ""),
        address=address(seat.player, spot),
        picker=picker_key(declaration, spot),
        title=title,
        label=label,
        warning=seat.caution,
    )
    if card.waits_for(spot):
        # Each waits for its neighbour, so that a page without the server opens one at a time.
        sequence = declaration.sequences[seat.column]
        earlier = reversed(sequence[: sequence.index(spot)])
        after = cell_id(address(seat.player, next(s for s in earlier if s not in card.entries)))
        return cell._replace(look=f"locked {cell.look}", after=after)
    offers = ["another", *_extra_offers(card, spot)] if judging.alike_earns_more(card) else []
    return cell._replace(offers=" ".join(offers))


def bonus(seat: Seat) -> Cell:
    sums = seat.card.sums[seat.column]
    if sums.upper_bonus:
        return Cell(str(sums.upper_bonus), _("won"), "won")
    if sums.bonus_in_reach:
        return Cell(note=_("%(points)s to go") % {"points": sums.short_of_bonus})
    return Cell("0", _("out of reach"), "missed")


def extra_count(seat: Seat) -> Cell:
    card, column = seat.card, seat.column
    sums = card.sums[column]
    obstacle = extras.obstacle(card, column)
    count, points = sums.extras, sums.extra_bonus
    state = str(count)
    note = ""
    offers = []
    look = "" if count or card.holds_the_fifty else "idle"
    if not obstacle:
        offers.append("1")
    if count:
        offers.append("-1")
        state += ", " + ngettext("%(n)s point", "%(n)s points", points) % {"n": points}
    if on_hold := count - sums.counted_extras:
        note = _("%(count)s on hold") % {"count": on_hold}
    elif count > 1:
        note = f"{count}×{card.declaration.extra_points}"
    title, label = _naming(seat, str(extras.NAME), state)
    return Cell(
        text=str(points) if count else "",
        note=note,
        look=look,
        ticks=tick_boxes(count),
        address=_extras_address(seat.player, column),
        was=str(count),
        picker="extras",
        title=title,
        label=label,
        offers=" ".join(offers),
        warning=str(obstacle or ""),
    )


def saved_roll_count(seat: Seat) -> Cell:
    card = seat.card
    count = str(seat.card.saved_rolls)
    title, label = _naming(seat, str(saved_rolls.NAME), count)
    steps = (step for step in saved_rolls.STEPS if not saved_rolls.objection(card, step))
    return Cell(
        text=count if card.saved_rolls else "",
        address=_saved_rolls_address(seat.player),
        was=count,
        picker="saved_rolls",
        title=title,
        label=label,
        offers=" ".join(map(str, steps)),
        warning=str(saved_rolls.objection(card, 1) or ""),
    )


def _naming(seat: Seat, row: str, state: str) -> tuple[str, str]:
    """A cell's title, and its accessible name."""
    declaration = seat.card.declaration
    title, label = f"{row}, {seat.name}", f"{row}, {seat.name}, {state}"
    if len(declaration.columns) == 1:
        return title, label
    column = _("column %(name)s") % {"name": declaration.column_name(seat.column)}
    return f"{title}, {column}", f"{label}, {column}"
