"""Where a roll may go and what it scores there, under each Joker rule."""

from collections.abc import Iterable
from dataclasses import dataclass

from ..dice import Roll, all_alike
from ..moves import Spot
from ..options import Choice, OneOf
from ..text import Text, _
from .card import Card
from .declaration import Declaration

FORCED = Choice(
    "forced",
    _("Forced"),
    _(
        "Five alike must go in its own upper box. If that is filled, it is a Joker in any lower "
        "box. If those are filled too, it is 0 in an upper box."
    ),
)
FREE = Choice(
    "free",
    _("Free choice"),
    _("Five alike may go in any open box, and is a Joker once its own upper box is filled."),
)
TOP = Choice(
    "top",
    _("Top value"),
    _("Five alike may go in any open box, and scores the most that the box can."),
)
EITHER = Choice(
    "either",
    _("Bonus or Joker"),
    _(
        "Five alike must go in its own upper box, and earns the bonus only there. If that is "
        "filled, it is a Joker in any lower box. If those are filled too, it is 0 in an upper box."
    ),
    version=2,
)
OFF = Choice(
    "off",
    _("No Joker"),
    _("Five alike may go in any open box, but is no full house and no straight."),
)
RULES = (OFF, FORCED, FREE, TOP, EITHER)


def joker_option(*choices: Choice) -> OneOf:
    explanation = _("Where five alike may go once the 5 of a kind box is filled or scratched.")
    return OneOf("joker", _("Joker rule"), explanation, choices[0].value, choices)


@dataclass(frozen=True)
class Offer:
    points: dict[Spot, int]
    joker: Text | None = None  # the Joker rule as it bears on this roll


def is_in_play(card: Card) -> bool:
    spots = card.declaration.alike_spots
    has_joker = bool(spots) and card.declaration.joker != OFF.value
    return has_joker and all(spot in card.entries for spot in spots)


def takes(card: Card, spot: Spot, first_roll: bool) -> bool:
    """Whether dice can score in this spot at all. If not, they scratch it."""
    needs_first_roll = card.declaration.column(spot.column).first_roll
    return (first_roll or not needs_first_roll) and not card.only_scratch(spot)


def ordinary(card: Card, spot: Spot, roll: Roll, first_roll: bool = False) -> int:
    """What a roll scores in a spot when it is no Joker."""
    if not takes(card, spot, first_roll):
        return 0
    return card.declaration.box[spot.box].score(roll, first_roll)


def offer(card: Card, roll: Roll, first_roll: bool = False) -> Offer:
    declaration = card.declaration

    def scored(spots: Iterable[Spot], *, as_joker: bool = False) -> dict[Spot, int]:
        points = {spot: ordinary(card, spot, roll, first_roll) for spot in spots}
        for spot in points:
            if as_joker and takes(card, spot, first_roll):
                points[spot] = max(points[spot], _as_joker(declaration, spot, roll))
        return points

    spots = card.open_spots
    if not (all_alike(roll) and is_in_play(card)):
        return Offer(scored(spots))

    if declaration.joker == TOP.value:
        why = _("Joker: this roll scores the top value of any open box.")
        return Offer(scored(spots, as_joker=True), why)

    own_box = declaration.box_for_face(roll[0])
    of_its_face = [spot for spot in declaration.spots if declaration.box[spot.box].face == roll[0]]
    own = [spot for spot in of_its_face if spot in spots and takes(card, spot, first_roll)]
    lower = [spot for spot in spots if not declaration.box[spot.box].face]
    if own_box is None:
        why = _("Joker: this roll has no upper box of its own, so it fits every lower box.")
        return Offer(scored(spots, as_joker=True), why)
    box = declaration.box_names[own_box.key]
    if not own and any(spot not in card.entries for spot in of_its_face):
        return Offer(scored(spots))  # its own box is empty, but cannot take it now
    if declaration.joker == FREE.value:
        if own:
            why = _("No Joker yet: %(box)s is open, so this roll scores as usual.", box=box)
        else:
            why = _("Joker: %(box)s is filled, so this roll fits every lower box.", box=box)
        return Offer(scored(spots, as_joker=not own), why)
    if own:
        return Offer(scored(own), _("Joker rule: %(box)s is open, so it must go there.", box=box))
    if lower:
        why = _("Joker rule: %(box)s is filled, so it goes in a lower box, at full value.", box=box)
        return Offer(scored(lower, as_joker=True), why)
    why = _("Joker rule: %(box)s and the lower boxes are filled, so it scores 0.", box=box)
    return Offer(scored(spots), why)


def _as_joker(declaration: Declaration, spot: Spot, roll: Roll) -> int:
    """What five alike scores if it is let off the box's conditions."""
    box = declaration.box[spot.box]
    values = declaration.values[spot.box]
    if declaration.joker == TOP.value:
        return values.best
    if box.face:
        return 0
    if points := box.fixed or box.score(roll):
        return points
    pays = [way.points + (sum(roll) if way.sum else 0) for way in box.ways]
    return min(max(*pays, values.usual[0]), values.best)
