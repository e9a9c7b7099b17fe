"""The one judgement of a turn: what a roll earns in a box, given the boxes filled before it.

Every way of entering a score ends here: a tapped value, dice, a correction and a move.
"""

from dataclasses import replace
from typing import NamedTuple

from ..dice import Roll, all_alike
from ..moves import Spot
from . import entries, extras, joker
from .card import Card, Entry
from .declaration import Declaration, DeclaredBox


class Verdict(NamedTuple):
    points: int
    wins: bool = False
    earns_extra: bool = False


def judge(then: Card, spot: Spot, entry: Entry) -> Verdict:
    """`then` is the card at the entry's turn. A roll that was forbidden there earns no extra."""
    roll = entry.dice or only_roll(then.declaration, spot, entry.points)
    if roll is None:
        return Verdict(entry.points, entry.wins)
    offer = joker.offer(then, roll, entry.first_roll)
    points = offer.points.get(spot, joker.ordinary(then, spot, roll, entry.first_roll))
    if not entry.dice and points != entry.points:
        return Verdict(entry.points, entry.wins)
    is_allowed = spot in offer.points or not offer.joker
    may_earn = is_allowed and not (entry.as_written or entry.extras_were_off)
    return Verdict(
        points,
        wins=entry.first_roll and entries.wins(then, spot, roll),
        earns_extra=may_earn and extras.pays_in(then, roll, spot),
    )


def only_roll(declaration: Declaration, spot: Spot, points: int) -> Roll | None:
    """The five alike that a value stands for, if no other roll scores it: 20 in Fours is 44444."""
    return declaration.values[spot.box].only_alike.get(points)


def write(card: Card, spot: Spot, entry: Entry) -> Card:
    """The card with an entry, and with all that it earned at its turn."""
    verdict = judge(card.before(entry.turn), spot, entry)
    card = card.write(spot, replace(entry, points=verdict.points, wins=verdict.wins))
    return extras.add(card, spot.column, spot) if verdict.earns_extra else card


def follow_up(old: Card, new: Card) -> Card:
    """After an entry has changed, come or gone: the later ones as they would then have been.

    One that the change does not bear on stays as it is, by whatever rules it was judged.
    """
    for spot, entry in new.in_order:
        if old.entries.get(spot) is not entry or not _can_depend(new.declaration, spot, entry):
            continue
        was, now = (judge(card.before(entry.turn), spot, entry) for card in (old, new))
        if now != was:
            is_counted = now.earns_extra and extras.is_counted_by_hand(new.clear(spot))
            new = write(new, spot, replace(entry, as_written=entry.as_written or is_counted))
    return new


def _can_depend(declaration: Declaration, spot: Spot, entry: Entry) -> bool:
    """Whether what the entry earns can hang on other boxes."""
    if entry.dice is None:
        return only_roll(declaration, spot, entry.points) is not None
    return all_alike(entry.dice) or entry.first_roll or bool(declaration.box[spot.box].after)


def paying_values(card: Card, spot: Spot) -> dict[int, Roll]:
    """The values of a box that can only be five alike and earn an extra, each with its roll."""
    if not card.holds_the_fifty:
        return {}
    then = card.when_writing(spot)
    return {
        points: roll
        for points, roll in card.declaration.values[spot.box].only_alike.items()
        if points != card.points(spot) and judge(then, spot, Entry(points)).earns_extra
    }


def conditions(
    declaration: Declaration, box: DeclaredBox, points: int
) -> dict[str, int | None] | None:
    """What other boxes must hold, in every column, for this to be one of the `paying_values`.

    A box that stands with None must only be filled. A value that never pays has no conditions.
    """
    only_alike = declaration.values[box.key].only_alike
    if not declaration.extra_points or points not in only_alike:
        return None
    fifty: dict[str, int | None] = {
        declaration.alike_box: declaration.values[declaration.alike_box].best
    }
    own_box = declaration.box_for_face(only_alike[points][0])
    candidates = [fifty, fifty | {own_box.key: None}] if own_box else [fifty]
    for held in candidates:
        filled = {
            spot: Entry(held[spot.box] or 0) for spot in declaration.spots if spot.box in held
        }
        if points in paying_values(Card(declaration, filled), Spot(box.key)):
            return held
    return None


def alike_earns_more(card: Card) -> bool:
    """Whether five alike could now earn more than a value tells: an extra, or the game."""
    if extras.can_earn(card):
        return True
    if not card.declaration.can_be_won_outright:
        return False
    rolls = card.declaration.alike_rolls
    others = [spot for spot in card.open_spots if not card.declaration.values[spot.box].winning]
    return any(entries.wins(card, spot, roll) for spot in others[:1] for roll in rolls)
