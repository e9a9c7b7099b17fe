"""A Farkle turn told by its dice: what was set aside from each roll."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from ..dice import FACES, Roll
from ..errors import Illegal
from ..text import _, ngettext
from .scoring import Reading, Scoring, check_range

_FACES = frozenset(FACES)


@dataclass(frozen=True)
class Turn:
    scoring: Scoring
    kept: tuple[tuple[Roll, Reading], ...]
    points: int
    dice_left: int

    @property
    def has_hot_dice(self) -> bool:
        return bool(self.kept) and self.dice_left == self.scoring.dice

    def set_aside(self, dice: Roll) -> "Turn":
        """The turn after these dice are kept.

        Each roll is read alone: dice never combine across rolls.
        """
        reading = _read(self.scoring, dice, self.dice_left)
        points = self.points + reading.points
        check_range(points)
        left = dice_after(self.dice_left, dice, self.scoring.dice)
        return Turn(self.scoring, (*self.kept, (dice, reading)), points, left)


def dice_after(rolled: int, kept: Roll, all_dice: int) -> int:
    return rolled - len(kept) or all_dice


def play(scoring: Scoring, kept: Iterable[Roll] = ()) -> Turn:
    read = []
    points = 0
    left = scoring.dice
    for dice in kept:
        reading = _read(scoring, dice, left)
        read.append((dice, reading))
        points += reading.points
        check_range(points)
        left = dice_after(left, dice, scoring.dice)
    return Turn(scoring, tuple(read), points, left)


def points_of(scoring: Scoring, groups: Mapping[Roll, int]) -> int:
    """What groups of dice score, when each was set aside so many times in one turn."""
    points = sum(_read(scoring, dice, scoring.dice).points * n for dice, n in groups.items())
    check_range(points)
    return points


def _read(scoring: Scoring, dice: Roll, rolled: int) -> Reading:
    if not dice or not _FACES.issuperset(dice):
        raise Illegal("illegal_dice", _("Each roll sets aside at least one die, from 1 to 6."))
    if len(dice) > rolled:
        text = ngettext(
            "Only %(count)s die was rolled.", "Only %(count)s dice were rolled.", rolled
        )
        raise Illegal("illegal_dice", text)
    reading = scoring.read(dice)
    if fault := reading.fault:
        raise fault
    return reading
