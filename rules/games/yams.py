"""Yams. French tables agree on little, so this is a starting point for a sheet of one's own."""

from collections.abc import Mapping

from ..box.declaration import ANY_ROLL, CHANCE, Column, Declaration, Spread, lower_box
from ..box.game import BoxGame
from ..options import Choice, OneOf, Switch, Value
from ..text import _
from . import yahtzee

NAME = _("Yams")
COLUMNS = (Column(order="down"), Column(), Column(order="up"), Column(first_roll=True))


def declare(options: Mapping[str, Value]) -> Declaration:
    boxes = yahtzee.BOXES
    spread = None
    if options["plus_minus"]:
        others = (box for box in boxes if box != CHANCE)
        boxes = (*others, lower_box("plus", ANY_ROLL), lower_box("minus", ANY_ROLL))
        spread = Spread("plus", "minus")
    count = int(options["columns"])
    columns = COLUMNS[:count] if count > 1 else (Column(),)
    return Declaration(NAME, boxes=boxes, bonus=yahtzee.BONUS, spread=spread, columns=columns)


YAMS = BoxGame(
    key="yams",
    name=NAME,
    summary=_("Five dice, 13 boxes, up to four columns"),
    also_called=("Yam’s", "Yam"),
    languages=("fr",),
    options=(
        OneOf(
            "columns",
            _("Columns"),
            _("How many columns each player fills."),
            1,
            (
                Choice(1, "1", _("One column, filled in any order.")),
                Choice(3, "3", _("One is filled downward, one in any order, and one upward.")),
                Choice(4, "4", _("Those three, and one that takes only a first roll.")),
            ),
            in_view=True,
        ),
        Switch(
            "plus_minus",
            _("Plus and Minus"),
            _("Two boxes for any roll replace Chance, and count as their difference."),
            False,
            in_view=True,
            said=_("Take Minus away from Plus, and score what is left."),
        ),
    ),
    declare=declare,
    tips=(
        _("Go for the upper bonus. Four fives or four sixes make up for a weak Ones or Twos."),
        _("Keep 2-3-4-5 for a large straight: two faces complete it, not just one."),
    ),
)
