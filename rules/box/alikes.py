"""How often a player has had all the dice alike, as far as their card can tell."""

from functools import lru_cache

from ..dice import FIVE_ALIKE, all_alike
from ..moves import Spot
from .card import Card


@lru_cache(maxsize=256)  # a score leaves the other players' cards as they were
def count(card: Card) -> int:
    """An extra that was counted by hand and the box that its roll went in are one roll."""
    if card.declaration.dice < FIVE_ALIKE:
        return 0
    shown = [spot for spot in card.entries if _shows_it(card, spot)]
    unpaid = sum(_follows_the_fifty(card, spot) and not card.earned_extra(spot) for spot in shown)
    by_hand = sum(extra.spot is None for extra in card.extras)
    return len(shown) + max(0, by_hand - unpaid)


def face(card: Card, spot: Spot) -> int | None:
    """The face of the five alike that was written here, if the entry tells."""
    entry, box = card.entries[spot], card.declaration.box[spot.box]
    fitting = [roll for roll in card.declaration.alike_rolls if box.score(roll) == entry.points]
    rolls = [entry.dice] if entry.dice else fitting
    return rolls[0][0] if len(rolls) == 1 else None


def _shows_it(card: Card, spot: Spot) -> bool:
    entry = card.entries[spot]
    if entry.dice:
        return all_alike(entry.dice)
    values = card.declaration.values[spot.box]
    return entry.points in values.surely_alike or card.earned_extra(spot)


def _follows_the_fifty(card: Card, spot: Spot) -> bool:
    fifties = [card.entries.get(fifty) for fifty in card.declaration.alike_spots]
    return all(fifty and fifty.turn < card.entries[spot].turn for fifty in fifties)
