"""Yacht, the older game that Yahtzee came from, and its modern edition."""

from collections.abc import Mapping

from ..box.declaration import ANY_ROLL, UPPER, Bonus, Declaration, Way, lower_box
from ..box.game import BoxGame
from ..options import Choice, OneOf, Value
from ..text import _, pgettext

NAME = _("Yacht")
CLASSIC = (
    lower_box("full_house", Way(alike=(3, 2), sum="matching")),
    lower_box("four_of_a_kind", Way(alike=(4,), sum="matching")),
    lower_box("small_straight", Way(faces=(1, 2, 3, 4, 5), points=30)),
    lower_box("large_straight", Way(faces=(2, 3, 4, 5, 6), points=30)),
)
MODERN = (
    lower_box("full_house", Way(alike=(3, 2), sum="matching"), Way(alike=(5,), sum="matching")),
    lower_box("four_of_a_kind", Way(alike=(4,), sum="all")),
    lower_box("small_straight", Way(run=4, points=15)),
    lower_box("large_straight", Way(run=5, points=30)),
)


def declare(options: Mapping[str, Value]) -> Declaration:
    is_modern = options["edition"] == "modern"
    boxes = (
        *UPPER,
        *(MODERN if is_modern else CLASSIC),
        lower_box("chance", ANY_ROLL, name=pgettext("Yacht’s box for any roll", "Choice")),
        lower_box("five_of_a_kind", Way(alike=(5,), points=50), name=NAME),
    )
    return Declaration(NAME, boxes=boxes, bonus=Bonus(63, 35) if is_modern else None)


YACHT = BoxGame(
    key="yacht",
    name=NAME,
    summary=_("Five dice, 12 boxes"),
    also_called=("Yacht Dice", "Yot"),
    options=(
        OneOf(
            "edition",
            _("Edition"),
            _("The two differ in the bonus, the straights, the full house and 4 of a kind."),
            "classic",
            (
                Choice(
                    "classic",
                    pgettext("an edition of Yacht", "Classic"),
                    _("No bonus. The straights are 1-2-3-4-5 and 2-3-4-5-6, at 30 each."),
                ),
                Choice(
                    "modern",
                    pgettext("an edition of Yacht", "Modern"),
                    _("A bonus of 35 at 63. Four in a row is 15, and five in a row is 30."),
                    said=_("This is the modern game, with a bonus and easier straights."),
                ),
            ),
            in_view=True,
        ),
    ),
    declare=declare,
    tips=(
        _("Ones is the cheapest place for a bad roll: giving it up costs only a few points."),
        _("The full house and 4 of a kind pay by their dice, so build them from high faces."),
    ),
)
