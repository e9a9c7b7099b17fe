"""Whether best play can be worked out for a declaration, and if not, why."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, combinations

from ..game import TOO_MANY_POSITIONS
from ..text import Text, _
from .declaration import Declaration, DeclaredBox

MOST_POSITIONS = 2_000_000  # a solution of 8 MB
# These cost time and memory, however small the solution:
MOST_PARTS = 2**12  # positions of the upper boxes alone, or of the lower ones
MOST_CARDS = 2**18  # positions, the upper sum aside

WON = -1  # short of a bonus that is won, and goes on paying for each further point


@lru_cache(maxsize=32)
def obstacle(declaration: Declaration) -> Text | None:
    """The reason, as the end of a sentence."""
    if len(declaration.columns) > 1:
        return _("with several columns there are too many positions to work out")
    if declaration.saves_rolls:
        return _("with saved rolls there are too many positions to work out")
    if declaration.spread:
        return _("the coach cannot weigh two boxes that count as their difference")
    if _is_too_large(declaration):
        return TOO_MANY_POSITIONS
    return None


def openers(declaration: Declaration) -> frozenset[DeclaredBox]:
    """The boxes whose having scored, and not just being filled, matters to later turns."""
    keys = {box.after for box in declaration.boxes} | {
        declaration.alike_box if declaration.extra_points else ""
    }
    return frozenset(box for box in declaration.boxes if box.key in keys)


def shortfall(declaration: Declaration, short: int, room: int) -> int:
    """What matters of being `short` of the bonus, while the open upper boxes can give `room`.

    It is 0 once the bonus is settled, either way.
    """
    if not (declaration.has_bonus and room):
        return 0
    if short <= 0:
        return WON if declaration.upper_bonus.excess else 0
    return short if short <= room else 0


def shortfalls(declaration: Declaration, filled: Sequence[DeclaredBox]) -> set[int]:
    """Those that play can reach with these upper boxes filled."""
    sums = {0}
    for box in filled:
        sums = {
            total + points for total in sums for points in (0, *declaration.values[box.key].usual)
        }
    room = sum(declaration.values[box.key].best for box in declaration.upper if box not in filled)
    return {shortfall(declaration, declaration.upper_bonus.at - total, room) for total in sums}


def _is_too_large(declaration: Declaration) -> bool:
    opening = openers(declaration)
    lowers, uppers = (
        3 ** len(opening & set(boxes)) * 2 ** len(set(boxes) - opening)
        for boxes in (declaration.lower, declaration.upper)
    )
    if lowers > MOST_PARTS or lowers * uppers > MOST_CARDS:
        return True
    with_sums = accumulate(
        len(shortfalls(declaration, filled)) * 2 ** len(opening & set(filled))
        for count in range(len(declaration.upper) + 1)
        for filled in combinations(declaration.upper, count)
    )
    return any(count > MOST_PARTS or lowers * count > MOST_POSITIONS for count in with_sums)
