"""Names a solution by what its rules do, so that it changes with them and equal rules share it.

Names and keys play no part. Nor do a column's multiplier and an instant win: no solution has them.
"""

import hashlib
from collections.abc import Iterator
from functools import lru_cache

from rules.box import extras, joker
from rules.box.card import Card, Entry
from rules.box.declaration import Declaration

from .positions import Positions, positions

LAYOUT = 2  # raise it when the numbering or the meaning of a solution changes


@lru_cache(maxsize=64)
def fingerprint(declaration: Declaration) -> str:
    known = positions(declaration)
    place = {box.key: i for i, box in enumerate(known.boxes)}
    facts: list[object] = [declaration.dice, declaration.rolls, _order(known, place)]
    if declaration.has_bonus:
        bonus = declaration.upper_bonus
        facts += [bonus.at, bonus.points, bonus.excess]
    for box in known.boxes:
        facts += [box.face, known.scores[box, False], known.scores[box, True], place.get(box.after)]
    if declaration.alike_box and (declaration.extra_points or declaration.joker != joker.OFF.value):
        # Without extras, the rule that weighs them against the Joker is the forced one.
        is_forced = declaration.extras_only_in_own_box and not declaration.extra_points
        facts += [joker.FORCED.value if is_forced else declaration.joker, declaration.extra_points]
        facts += [place[declaration.alike_box], *_five_alike_again(known, place)]
    return f"{LAYOUT}-{hashlib.sha256(repr(facts).encode()).hexdigest()[:16]}"


def _order(known: Positions, place: dict[str, int]) -> list[list[int]]:
    """The boxes that are open at each turn of one game."""
    card = Card(known.declaration)
    turns = []
    for _turn in known.boxes:
        turns.append(sorted(place[spot.box] for spot in card.open_spots))
        card = card.write(known.spot[known.boxes[turns[-1][0]]], Entry(0))
    return turns


def _five_alike_again(known: Positions, place: dict[str, int]) -> Iterator[object]:
    """What the Joker rule and the extras make of it, with each box open alone and with the rest."""
    declaration = known.declaration
    full = {spot: Entry(declaration.values[box.key].best) for box, spot in known.spot.items()}
    others = [box for box in known.boxes if box.key != declaration.alike_box]
    for empty in (others, [box for box in others if not box.face], *([box] for box in others)):
        card = Card(
            declaration,
            {s: entry for s, entry in full.items() if declaration.box[s.box] not in empty},
        )
        for roll in known.alike_rolls:
            yield extras.pays(card, roll)
            for first in (False, True):
                offered = joker.offer(card, roll, first).points
                yield sorted((place[spot.box], points) for spot, points in offered.items())
