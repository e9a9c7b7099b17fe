"""Kniffel: Yahtzee's boxes. Its editions differ on a further five alike, so a table can choose."""

from collections.abc import Mapping
from dataclasses import replace

from ..box import joker
from ..box.declaration import Declaration
from ..box.game import BoxGame
from ..options import Choice, OneOf, Value
from ..text import _
from . import yahtzee

NAME = _("Kniffel")


def declare(options: Mapping[str, Value]) -> Declaration:
    points = int(options["extra_points"]) if options["extra_bonus"] else 0
    return replace(yahtzee.declare(options), name=NAME, extra_points=points)


KNIFFEL = BoxGame(
    key="kniffel",
    name=NAME,
    languages=("de",),
    summary=_("Five dice, 13 boxes, a generous Joker"),
    options=(
        replace(yahtzee.EXTRA_BONUS, name=_("Bonus for an extra 5 of a kind")),
        OneOf(
            "extra_points",
            _("Points for each extra"),
            _("Editions differ: look at the rules in your own box."),
            50,
            (Choice(50, "50"), Choice(100, "100")),
        ),
        joker.joker_option(joker.TOP, joker.EITHER, joker.FORCED, joker.FREE, joker.OFF),
    ),
    declare=declare,
    tips=yahtzee.YAHTZEE.tips,
)
