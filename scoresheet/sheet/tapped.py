"""Dice as a page holds them between taps."""

from collections.abc import Iterable
from dataclasses import dataclass

from rules.dice import Roll


@dataclass(frozen=True)
class Tapped:
    player: int
    dice: Roll
    alike: bool = False  # one tap stands for all the dice
    kept: tuple[Roll, ...] = ()  # from the turn's earlier rolls
    rolls_left: int | None = None  # for the coach; None until the player says


def spell_rolls(rolls: Iterable[Roll]) -> str:
    """As a form field has them: 111,5."""
    return ",".join("".join(map(str, roll)) for roll in rolls)
