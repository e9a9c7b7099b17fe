"""Dice, and the ways in which they can fall."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations, combinations_with_replacement
from math import factorial, prod
from typing import NamedTuple

FACES = (1, 2, 3, 4, 5, 6)
FIVE_ALIKE = 5  # the fewest dice alike that are cheered and counted

Roll = tuple[int, ...]


class Alike(NamedTuple):
    dice: int
    face: int | None  # a value that was tapped may not tell


def distinct_rolls(dice: int) -> Iterator[Roll]:
    """Every roll of this many dice, once, whatever its order."""
    return combinations_with_replacement(FACES, dice)


def orders(roll: Roll) -> int:
    """In how many ways the dice can fall to give this roll."""
    return factorial(len(roll)) // prod(factorial(roll.count(face)) for face in set(roll))


@lru_cache(maxsize=1024)
def parts_of(roll: Roll) -> tuple[Roll, ...]:
    """Every choice of dice from a roll, once and sorted, from none to all."""
    sizes = range(len(roll) + 1)
    return tuple(dict.fromkeys(part for n in sizes for part in combinations(sorted(roll), n)))


def all_alike(roll: Roll) -> bool:
    return len(set(roll)) == 1
