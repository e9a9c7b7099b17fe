"""Maxi Yatzy: Yatzy with six dice, more patterns, and rolls that can be saved."""

from collections.abc import Mapping

from ..box.declaration import CHANCE, UPPER, Bonus, Declaration, Way, lower_box
from ..box.game import BoxGame
from ..options import Choice, OneOf, Value
from ..text import _
from .yatzy import PATTERNS, alike_box

NAME = _("Maxi Yatzy")
BOXES = (
    *UPPER,
    PATTERNS["one_pair"],
    PATTERNS["two_pairs"],
    alike_box("three_pairs", (2, 2, 2)),
    PATTERNS["three_of_a_kind"],
    PATTERNS["four_of_a_kind"],
    alike_box("five_of_a_kind", (5,)),
    PATTERNS["small_straight"],
    PATTERNS["large_straight"],
    lower_box("full_straight", Way(faces=(1, 2, 3, 4, 5, 6), points=21)),
    PATTERNS["full_house"],
    alike_box("castle", (3, 3)),
    alike_box("tower", (4, 2)),
    CHANCE,
    lower_box("six_of_a_kind", Way(alike=(6,), points=100), name=NAME),
)


def declare(options: Mapping[str, Value]) -> Declaration:
    bonus = Bonus(at=84, points=int(options["bonus_points"]))
    return Declaration(NAME, dice=6, boxes=BOXES, bonus=bonus, saves_rolls=True)


MAXI_YATZY = BoxGame(
    key="maxi_yatzy",
    name=NAME,
    summary=_("Six dice, 20 boxes, saved rolls"),
    options=(
        OneOf(
            "bonus_points",
            _("Upper bonus"),
            _("The points for reaching 84 in the upper boxes."),
            100,
            (Choice(100, "100"), Choice(50, "50")),
            in_view=True,
            said=_("The bonus is %(value)s points."),
        ),
    ),
    declare=declare,
    has_coach=False,
    tips=(
        _("Stop early on an easy box: the rolls you save are worth more on a hard one."),
        _("The upper bonus needs four of each face, so spend saved rolls on fives and sixes."),
        _("Use up your saved rolls in the last turns. They are worth nothing afterwards."),
    ),
)
