"""What the ways of a declared box make of a roll."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import permutations
from typing import TYPE_CHECKING, NamedTuple

from ..dice import FACES, Roll

if TYPE_CHECKING:
    from .declaration import Way


class Outcome(NamedTuple):
    """Of the ways that a roll meets, the best."""

    points: int = 0
    counted: Roll = ()
    first_roll_points: int = 0
    wins: bool = False


def outcome(ways: Iterable["Way"], roll: Roll) -> Outcome:
    best = 0
    best_dice: Roll = ()
    first_roll_points = 0
    wins = False
    for way in ways:
        if dice := counted(way, roll):
            points = way.points + (sum(dice) if way.sum else 0)
            if points > best:
                best = points
                best_dice = dice
            first_roll_points = max(first_roll_points, points + way.first_roll)
            wins = wins or way.wins
    return Outcome(best, best_dice, first_roll_points, wins)


def counted(way: "Way", roll: Roll) -> Roll:
    """The dice of a roll that count in this way, or none if the roll does not meet it."""
    if way.total and sum(roll) != way.total:
        return ()
    matches = []
    if way.faces:
        matches.append(_among(way.faces, roll))
    if way.run:
        matches.append(_run(way.run, roll))
    if way.alike:
        matches.append(_alike(tuple(sorted(way.alike)), roll))
    if not all(matches):
        return ()
    is_one_pattern = len(matches) == 1 and not way.total
    return matches[0] if way.sum == "matching" or (is_one_pattern and not way.sum) else roll


def _among(faces: Roll, roll: Roll) -> Roll:
    for face in faces:
        if roll.count(face) < faces.count(face):
            return ()
    return tuple(sorted(faces))


@lru_cache(maxsize=4096)
def _run(length: int, roll: Roll) -> Roll:
    highest_first = (tuple(range(start, start + length)) for start in reversed(FACES))
    return next((faces for faces in highest_first if set(faces) <= set(roll)), ())


@lru_cache(maxsize=16384)  # every grouping of six dice, for every roll of them
def _alike(sizes: tuple[int, ...], roll: Roll) -> Roll:
    have = sorted(map(roll.count, set(roll)), reverse=True)
    if len(have) < len(sizes) or any(map(int.__lt__, have, reversed(sizes))):
        return ()
    if sum(sizes) == len(roll):
        return tuple(sorted(roll))
    fits = []
    for faces in permutations(set(roll), len(sizes)):
        groups = tuple(zip(faces, sizes, strict=True))
        if all(roll.count(face) >= size for face, size in groups):
            fits.append(tuple(sorted(face for face, size in groups for _ in range(size))))
    return max(fits, key=sum, default=())
