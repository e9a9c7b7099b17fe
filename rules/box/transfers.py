"""Moving an entry to another box of the same card."""

from dataclasses import replace
from itertools import takewhile

from ..moves import Spot
from . import entries, extras
from .card import Card, Entry, Extra


def within(card: Card, old: Spot, new: Spot) -> Card:
    """The card as if the entry had been written in the empty box `new` in the first place.

    It keeps its turn, so that a roll from before the 50 does not become a Joker or earn an extra.
    """
    earlier = takewhile(lambda item: item[0] != old, card.entries.items())
    then = Card(card.declaration, dict(earlier))
    entry = _scored(then, card.entries[old], new)
    written = dict((new, entry) if spot == old else (spot, e) for spot, e in card.entries.items())
    still_pays = entry.dice is not None and extras.pays_in(then, entry.dice, new)
    kept = tuple(
        Extra(new.column, new, extra.turn) if extra.spot == old else extra
        for extra in card.extras
        if extra.spot != old or still_pays
    )
    return replace(card, entries=written, extras=kept)


def _scored(card: Card, entry: Entry, spot: Spot) -> Entry:
    entries.check_order(card, spot)
    if entry.dice is None:
        return entries.of_points(card, spot, entry.points, entry.first_roll)
    return entries.of_roll(card, spot, entry.dice, entry.first_roll)
