"""Yatzy, the Scandinavian game: only the dice that make the pattern count."""

from collections.abc import Mapping

from ..box.declaration import CHANCE, UPPER, Bonus, Column, Declaration, DeclaredBox, Way, lower_box
from ..box.game import BoxGame
from ..options import Choice, OneOf, Switch, Value
from ..text import _

NAME = _("Yatzy")


def alike_box(key: str, *groupings: tuple[int, ...]) -> DeclaredBox:
    """A box that adds up the dice of any one of these groupings."""
    return lower_box(key, *(Way(alike=sizes, sum="matching") for sizes in groupings))


PATTERNS = {
    box.key: box
    for box in (
        alike_box("one_pair", (2,)),
        alike_box("two_pairs", (2, 2)),
        alike_box("three_of_a_kind", (3,)),
        alike_box("four_of_a_kind", (4,)),
        lower_box("small_straight", Way(faces=(1, 2, 3, 4, 5), points=15)),
        lower_box("large_straight", Way(faces=(2, 3, 4, 5, 6), points=20)),
        alike_box("full_house", (3, 2)),
    )
}


def declare(options: Mapping[str, Value]) -> Declaration:
    patterns = dict(PATTERNS)
    if options["four_alike_is_two_pairs"]:
        patterns["two_pairs"] = alike_box("two_pairs", (2, 2), (4,))
    if options["five_alike_is_full_house"]:
        patterns["full_house"] = alike_box("full_house", (3, 2), (5,))
    five_alike = lower_box("five_of_a_kind", Way(alike=(5,), points=50), name=NAME)
    return Declaration(
        NAME,
        boxes=(*UPPER, *patterns.values(), CHANCE, five_alike),
        bonus=Bonus(at=int(options["bonus_at"]), points=50),
        columns=(Column(order="down" if options["forced_order"] else "any"),),
    )


YATZY = BoxGame(
    key="yatzy",
    name=NAME,
    languages=("sv", "da", "nb", "fi"),
    summary=_("Five dice, 15 boxes, with pairs"),
    options=(
        Switch(
            "forced_order",
            _("Forced order"),
            _("Fill the boxes from top to bottom."),
            False,
            in_view=True,
        ),
        OneOf(
            "bonus_at",
            _("Upper bonus at"),
            _("42 is the usual choice with forced order."),
            63,
            (Choice(63, "63"), Choice(42, "42")),
            said=_("You need only %(value)s for the bonus."),
        ),
        Switch(
            "four_alike_is_two_pairs",
            _("Four alike is two pairs"),
            _("Four dice of five alike count too."),
            False,
            said=_("Four alike counts as two pairs."),
        ),
        Switch(
            "five_alike_is_full_house",
            _("Five alike is a full house"),
            _("It scores the sum of the dice."),
            False,
            said=_("Five alike counts as a full house."),
        ),
    ),
    declare=declare,
    tips=(
        _("The upper bonus is worth as much as a Yatzy, and is far easier to get."),
        _("Save the pairs and the 3 and 4 of a kind for high faces: low ones pay very little."),
        _("The straights are hard and pay little, so they are cheap boxes to scratch."),
    ),
)
