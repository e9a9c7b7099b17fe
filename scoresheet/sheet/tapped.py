"""Dice as a page holds them between taps."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from rules.dice import Roll
from rules.moves import Spot

MOST_ASKED = 16  # rolls in a turn; so many fit a move's `asked`
_ASKED = re.compile(r"([1-6]{0,12})(?:/([0-9]))?(?:-([1-6]{0,12}))?")


class Asked(NamedTuple):
    """A roll of real dice that the coach advised on."""

    roll: Roll = ()  # in Farkle, empty if only the dice set aside were tapped
    rolls_left: int | None = None  # in a box game, unless the player has not said
    picked: Roll | None = None  # None unless it is known

    def has(self, dice: Roll) -> bool:
        return Counter(dice) <= Counter(self.roll)

    def is_of(self, dice: Roll) -> bool:
        return sorted(dice) == sorted(self.roll)

    def __str__(self) -> str:
        left = "" if self.rolls_left is None else f"/{self.rolls_left}"
        picked = "" if self.picked is None else f"-{spell_rolls([self.picked])}"
        return spell_rolls([self.roll]) + left + picked


@dataclass(frozen=True)
class Tapped:
    player: int
    dice: Roll
    alike: bool = False  # one tap stands for all the dice
    kept: tuple[Roll, ...] = ()  # from the turn's earlier rolls
    rolls_left: int | None = None  # for the coach; None until the player says
    asked: tuple[Asked, ...] = ()  # in this turn so far
    meant: Spot | None = None  # the box whose picker led here


def spell_rolls(rolls: Iterable[Roll]) -> str:
    """As a form field has them: 111,5."""
    return ",".join("".join(map(str, roll)) for roll in rolls)


def spell_asked(asked: Iterable[Asked]) -> str:
    """As a form field and a move have it: 12346/2-1234,12345/1."""
    return ",".join(map(str, asked))


def read_asked(text: str) -> tuple[Asked, ...]:
    """Nothing, unless all of it can be read."""
    asked: list[Asked] = []
    for part in text.split(",") if text else ():
        if not (found := _ASKED.fullmatch(part)) or len(asked) == MOST_ASKED:
            return ()
        roll, left, picked = found.groups()
        dice = None if picked is None else tuple(map(int, picked))
        asked.append(Asked(tuple(map(int, roll)), int(left) if left else None, dice))
    return tuple(asked)
