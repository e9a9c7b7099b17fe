"""Generala, played in Latin America: a pattern pays more if it is served on the first roll."""

from collections.abc import Mapping

from ..box.declaration import UPPER, Declaration, Way, lower_box
from ..box.game import BoxGame
from ..options import Choice, OneOf, Switch, Value
from ..text import _

NAME = _("Generala")
SERVED = 5


def declare(options: Mapping[str, Value]) -> Declaration:
    straights = [Way(run=5, points=20, first_roll=SERVED)]
    if options["around_the_corner"]:
        straights.append(Way(faces=(3, 4, 5, 6, 1), points=20, first_roll=SERVED))
    wins = bool(options["first_roll_wins"])
    five_alike = Way(alike=(5,), points=int(options["five_alike_points"]), wins=wins)
    boxes = [
        *UPPER,
        lower_box("straight", *straights),
        lower_box("full_house", Way(alike=(3, 2), points=30, first_roll=SERVED)),
        lower_box("four_of_a_kind", Way(alike=(4,), points=40, first_roll=SERVED)),
        lower_box("five_of_a_kind", five_alike, name=NAME),
    ]
    if options["double"]:
        again = Way(alike=(5,), points=100, wins=wins)
        boxes.append(lower_box("double", again, after="five_of_a_kind"))
    return Declaration(NAME, boxes=tuple(boxes))


GENERALA = BoxGame(
    key="generala",
    name=NAME,
    summary=_("Five dice, 10 boxes, more for a first roll"),
    also_called=("General",),
    languages=("es",),
    options=(
        Switch(
            "first_roll_wins",
            _("A first-roll Generala wins"),
            _("Five alike on the first roll wins the game at once."),
            True,
            in_view=True,
            said=_("Five alike on the first roll does not win the game."),
        ),
        Switch(
            "double",
            _("Double Generala"),
            _("An eleventh box pays 100 for five alike, once the Generala box has scored."),
            False,
            in_view=True,
            said=_("A second Generala has a box of its own."),
        ),
        OneOf(
            "five_alike_points",
            _("Points for a Generala"),
            _("What five alike scores."),
            50,
            (Choice(50, "50"), Choice(60, "60")),
            said=_("A Generala scores %(value)s."),
        ),
        Switch(
            "around_the_corner",
            _("Around the corner"),
            _("3-4-5-6-1 is a straight."),
            True,
            said=_("3-4-5-6-1 is not a straight."),
        ),
    ),
    declare=declare,
    tips=(
        _("Ones is the cheapest place for a bad roll: giving it up costs only a few points."),
        _("Write down a pattern that comes on the first roll: rolling on gives up the 5 more."),
    ),
)
