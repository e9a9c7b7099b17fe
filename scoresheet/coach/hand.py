"""The on-screen dice of the player whose turn it is."""

from collections.abc import Collection
from typing import Any, NamedTuple

from rules.sheet import Sheet

from . import coaches


class Die(NamedTuple):
    face: int
    is_held: bool
    is_new: bool


def context(sheet: Sheet, player: int, held: Collection[int] | None) -> dict[str, Any]:
    """What the panel shows. `held` are places among the dice; None keeps those held before."""
    hand = sheet.hand(player)
    showing = sheet.showing(player)
    old = len(showing) - len(hand[-1].thrown) if hand else 0
    held = range(old) if held is None else held
    dice = [Die(face, place in held, place >= old) for place, face in enumerate(showing)]
    common = {
        "player": player,
        "name": sheet.names()[player],
        "throws": len(hand),
        "hand": dice,
        "may_choose": True,
        "advice_template": "coach/advice.html",
    }
    faces_held = tuple(die.face for die in dice if die.is_held)
    return common | coaches.of(sheet).hand(sheet, player, faces_held)
