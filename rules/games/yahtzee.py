"""Yahtzee."""

from collections.abc import Mapping

from ..box import joker
from ..box.declaration import CHANCE, UPPER, Bonus, Declaration, Way, lower_box
from ..box.game import BoxGame
from ..options import Switch, Value
from ..text import _

NAME = _("Yahtzee")
BOXES = (
    *UPPER,
    lower_box("three_of_a_kind", Way(alike=(3,), sum="all")),
    lower_box("four_of_a_kind", Way(alike=(4,), sum="all")),
    lower_box("full_house", Way(alike=(3, 2), points=25)),
    lower_box("small_straight", Way(run=4, points=30)),
    lower_box("large_straight", Way(run=5, points=40)),
    lower_box("five_of_a_kind", Way(alike=(5,), points=50)),
    CHANCE,
)
BONUS = Bonus(at=63, points=35)

EXTRA_BONUS = Switch(
    "extra_bonus",
    _("100-point bonus"),
    _("For each extra 5 of a kind, while the 5 of a kind box holds 50."),
    True,
    in_view=True,
)
JOKER = joker.joker_option(joker.FORCED, joker.FREE, joker.OFF)


def declare(options: Mapping[str, Value]) -> Declaration:
    return Declaration(
        NAME,
        boxes=BOXES,
        bonus=BONUS,
        alike_box="five_of_a_kind",
        extra_points=100 if options["extra_bonus"] else 0,
        joker=str(options["joker"]),
    )


YAHTZEE = BoxGame(
    key="yahtzee",
    name=NAME,
    languages=("en",),
    summary=_("Five dice, 13 boxes"),
    options=(EXTRA_BONUS, JOKER),
    declare=declare,
    tips=(
        _("Go for the upper bonus. Four fives or four sixes make up for a weak Ones or Twos."),
        _("Ones is the cheapest place for a bad roll: giving it up costs only a few points."),
        _("Save Chance for late in the game, when few boxes are left to catch a miss."),
        _("Keep 2-3-4-5 for a large straight: two faces complete it, not just one."),
    ),
)
