"""Dice, and the patterns that games look for in them."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import combinations, combinations_with_replacement, permutations
from math import factorial, prod

FACES = (1, 2, 3, 4, 5, 6)

Roll = tuple[int, ...]

# Gives the dice of a roll that count, or none if the roll does not fit.
Pattern = Callable[[Roll], Roll]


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


def anything(roll: Roll) -> Roll:
    return roll


def showing(face: int) -> Pattern:
    return lambda roll: (face,) * roll.count(face)


def groups(*sizes: int) -> Pattern:
    """Groups of alike dice, each of another face: (3, 2) is a full house. The best fit counts."""

    def pattern(roll: Roll) -> Roll:
        fits = (
            tuple(sorted(face for face, size in pairs for _ in range(size)))
            for faces in permutations(set(roll), len(sizes))
            for pairs in [tuple(zip(faces, sizes, strict=True))]
            if all(roll.count(face) >= size for face, size in pairs)
        )
        return max(fits, key=sum, default=())

    return pattern


def run(length: int, start: int | None = None) -> Pattern:
    """Faces in a row, from `start` or from anywhere."""
    starts = FACES if start is None else (start,)
    runs = [tuple(range(first, first + length)) for first in starts]
    return lambda roll: next((faces for faces in runs if set(faces) <= set(roll)), ())


def all_dice_if(pattern: Pattern) -> Pattern:
    return lambda roll: roll if pattern(roll) else ()


def either(first: Pattern, second: Pattern) -> Pattern:
    return lambda roll: max(first(roll), second(roll), key=sum)
