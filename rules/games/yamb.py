"""Yamb, played in the Balkans: four columns, each with a rule for how it is filled."""

from ..box.declaration import ANY_ROLL, UPPER, Bonus, Column, Declaration, Spread, Way, lower_box
from ..box.game import BoxGame
from ..text import _

NAME = _("Yamb")
DECLARATION = Declaration(
    NAME,
    boxes=(
        *UPPER,
        lower_box("max", ANY_ROLL),
        lower_box("min", ANY_ROLL),
        lower_box("three_of_a_kind", Way(alike=(3,), sum="matching", points=10)),
        lower_box(
            "straight", Way(faces=(1, 2, 3, 4, 5), points=35), Way(faces=(2, 3, 4, 5, 6), points=45)
        ),
        lower_box("full_house", Way(alike=(3, 2), sum="all", points=30)),
        lower_box("four_of_a_kind", Way(alike=(4,), sum="matching", points=40)),
        lower_box("five_of_a_kind", Way(alike=(5,), sum="all", points=50), name=NAME),
    ),
    bonus=Bonus(at=60, points=30),
    spread=Spread("max", "min", times="ones"),
    columns=(
        Column(order="down"),
        Column(order="up"),
        Column(),
        Column(announced=True),
    ),
)

YAMB = BoxGame(
    key="yamb",
    name=NAME,
    summary=_("Five dice, four columns each, 52 turns"),
    also_called=("Jamb",),
    options=(),
    declare=lambda options: DECLARATION,
    has_coach=False,
    tips=(
        _("Ones multiplies the difference of Max and Min, so it is worth far more than it looks."),
        _("Fill Down and Up whenever a roll fits, and keep Free for the rolls that do not."),
        _("Announce early, while the other columns still have room for your misses."),
    ),
)
