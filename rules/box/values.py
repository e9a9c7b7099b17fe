"""What can be written in a box, found by trying every roll of the game's dice."""

from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

from ..dice import Roll, all_alike, distinct_rolls
from .ways import Outcome

if TYPE_CHECKING:
    from .declaration import DeclaredBox


class Values:
    """A scratch is legal besides these."""

    def __init__(self, box: "DeclaredBox", dice: int) -> None:
        self._box = box
        self._dice = dice

    @cached_property
    def outcomes(self) -> dict[Roll, Outcome]:
        return {roll: self._box.outcome(roll) for roll in distinct_rolls(self._dice)}

    @cached_property
    def usual(self) -> tuple[int, ...]:
        """What some roll scores, in rising order."""
        return tuple(sorted(self._dice_by_value))

    @cached_property
    def first_roll(self) -> tuple[int, ...]:
        """What some first roll scores. Empty if a first roll makes no difference."""
        if not any(way.first_roll or way.wins for way in self._box.ways):
            return ()
        outcomes = self.outcomes.values()
        if not any(found.wins or found.first_roll_points != found.points for found in outcomes):
            return ()
        return tuple(sorted({found.first_roll_points for found in outcomes} - {0}))

    @cached_property
    def winning(self) -> frozenset[int]:
        """The first-roll values that only a winning roll scores."""
        others = {found.first_roll_points for found in self.outcomes.values() if not found.wins}
        return frozenset(self.first_roll) - others

    def legal(self, first_roll: bool = False) -> tuple[int, ...]:
        """What may be written. A value of first rolls alone speaks for itself."""
        if not self.first_roll:
            return self.usual
        if first_roll:
            return self.first_roll
        return tuple(sorted({*self.usual, *self.first_roll}))

    @property
    def best(self) -> int:
        return self.usual[-1]

    @cached_property
    def dice_behind(self) -> dict[int, Roll]:
        """The dice behind each value (9 is three threes), if every value tells its dice."""
        if any(len(dice) > 1 for dice in self._dice_by_value.values()):
            return {}
        return {points: min(dice) for points, dice in self._dice_by_value.items()}

    @cached_property
    def only_alike(self) -> dict[int, Roll]:
        """The values that only alike dice score, each with its roll: 20 in Fours is 44444."""
        scores = {roll: found.points for roll, found in self.outcomes.items()}
        others = {0, *(points for roll, points in scores.items() if not all_alike(roll))}
        return {points: roll for roll, points in scores.items() if points not in others}

    @cached_property
    def surely_alike(self) -> frozenset[int]:
        """The values that no other dice score, on the first roll or a later one."""
        alike: set[int] = set()
        others = {0}
        for roll, found in self.outcomes.items():
            (alike if all_alike(roll) else others).update((found.points, found.first_roll_points))
        return frozenset(alike - others)

    @cached_property
    def _dice_by_value(self) -> dict[int, set[Roll]]:
        dice: dict[int, set[Roll]] = {}
        for found in self.outcomes.values():
            if found.points:
                dice.setdefault(found.points, set()).add(found.counted)
        return dice


@lru_cache(maxsize=512)
def values_of(box: "DeclaredBox", dice: int) -> Values:
    return Values(box, dice)
