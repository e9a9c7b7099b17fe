"""Triple Yahtzee: three columns of Yahtzee's boxes, counted once, twice and three times."""

from collections.abc import Mapping
from dataclasses import replace

from ..box.declaration import Column, Declaration
from ..box.game import BoxGame
from ..options import Value
from ..text import _
from . import yahtzee

NAME = _("Triple Yahtzee")
COLUMNS = (Column(times=1), Column(times=2), Column(times=3))


def declare(options: Mapping[str, Value]) -> Declaration:
    return replace(yahtzee.declare(options), name=NAME, columns=COLUMNS)


TRIPLE_YAHTZEE = BoxGame(
    key="triple_yahtzee",
    name=NAME,
    summary=_("Five dice, three columns each, 39 turns"),
    options=(
        replace(
            yahtzee.EXTRA_BONUS,
            help=_("For each extra 5 of a kind, while all three 5 of a kind boxes hold 50."),
        ),
        yahtzee.JOKER,
    ),
    declare=declare,
    has_coach=False,
    tips=(
        _("Put your best rolls in the third column, and your misses in the first."),
        _("The third column’s upper bonus is worth 105, so build that one first."),
        _("Keep a few boxes of the first column empty for bad rolls late in the game."),
    ),
)
