"""Whether points or dice may go in a spot of a card, and the entry that they make there."""

from ..dice import FACES, Roll
from ..errors import Illegal
from ..moves import Spot
from ..text import Text, _, one_of
from . import joker
from .card import Card, Entry
from .declaration import Name


def check_order(card: Card, spot: Spot) -> None:
    if first := card.waits_for(spot):
        box = card.declaration.spot_name(first)
        if card.declaration.column(spot.column).order == "up":
            text = _("Boxes are filled from bottom to top: %(box)s is next.", box=box)
        else:
            text = _("Boxes are filled from top to bottom: %(box)s is next.", box=box)
        raise Illegal("out_of_order", text)


def of_points(card: Card, spot: Spot, points: int, first_roll: bool) -> Entry:
    """In a column for first rolls, points are taken on trust to be those of a first roll."""
    if not points:
        return Entry(0)
    if card.only_scratch(spot):
        after = card.declaration.box[spot.box].after
        awaited = card.declaration.spot_name(Spot(after, spot.column))
        text = _(
            "%(box)s can only be scratched until %(other)s has scored.",
            box=card.declaration.spot_name(spot),
            other=awaited,
        )
        raise Illegal("too_early", text)
    as_first_roll = first_roll or card.declaration.column(spot.column).first_roll
    values = card.declaration.values[spot.box]
    legal = values.legal(as_first_roll)
    if points not in legal:
        name = card.declaration.box_names[spot.box]
        raise Illegal("illegal_value", _why_not(name, legal, points))
    return Entry(points, None, first_roll, first_roll and points in values.winning)


def _why_not(box: Name, legal: tuple[int, ...], points: int) -> Text:
    low, high = legal[0], legal[-1]
    is_unbroken = len(legal) > len(FACES) and high - low + 1 == len(legal)
    span = _("%(low)s to %(high)s", low=low, high=high)
    return _(
        "%(box)s can be %(values)s, or scratched; not %(points)s.",
        box=box,
        values=span if is_unbroken else one_of(legal),
        points=points,
    )


def of_roll(card: Card, spot: Spot, roll: Roll, first_roll: bool) -> Entry:
    """The entry for a spot that is empty on this card."""
    offer = joker.offer(card, roll, first_roll)
    if spot in offer.points:
        points = offer.points[spot]
    elif offer.joker and not card.waits_for(spot):
        raise Illegal("joker", offer.joker)
    else:  # a correction, further down an ordered column than a box that was cleared
        points = joker.ordinary(card, spot, roll, first_roll)
    return Entry(points, roll, first_roll, first_roll and wins(card, spot, roll))


def wins(card: Card, spot: Spot, roll: Roll) -> bool:
    """A first roll wins in its box. If that is filled everywhere, it wins wherever it goes."""
    winning = [s for s in card.declaration.spots if card.declaration.box[s.box].wins(roll)]
    possible = [s for s in winning if not card.only_scratch(s)]
    return spot in possible or (bool(possible) and all(s in card.entries for s in possible))


def check_nothing_rests_on(card: Card, spot: Spot) -> None:
    """Refuse a card on which this spot has lost its score, if another box scored after it."""
    if card.points(spot):
        return
    for box in card.declaration.boxes:
        if box.after == spot.box and card.points(later := Spot(box.key, spot.column)):
            text = _(
                "%(box)s could score only after %(other)s. Clear or scratch %(box)s first.",
                box=card.declaration.spot_name(later),
                other=card.declaration.spot_name(spot),
            )
            raise Illegal("box_needed", text)
