"""A short game, of the upper boxes alone: six turns, and nothing to do but count."""

from collections.abc import Mapping
from dataclasses import replace

from ..box.declaration import UPPER, Declaration
from ..box.game import BoxGame
from ..options import Choice, OneOf, Value
from ..text import _
from . import yahtzee

NAME = _("Short game")


def declare(options: Mapping[str, Value]) -> Declaration:
    points = int(options["bonus_points"])
    bonus = replace(yahtzee.BONUS, points=points) if points else None
    return Declaration(NAME, boxes=UPPER, bonus=bonus)


SHORT = BoxGame(
    key="short",
    name=NAME,
    offered_as=_("A short game"),
    summary=_("Five dice, only the six upper boxes"),
    options=(
        OneOf(
            "bonus_points",
            _("Bonus"),
            _("The points for reaching 63."),
            35,
            (
                Choice(35, "35"),
                Choice(50, "50"),
                Choice(0, _("No bonus"), said=_("There is no bonus.")),
            ),
            in_view=True,
            said=_("The bonus is %(value)s points."),
        ),
    ),
    declare=declare,
    tips=(
        _("Keep the number that you have most of, and roll the other dice again."),
        _("Ones is the cheapest place for a bad roll: giving it up costs only a few points."),
    ),
)
