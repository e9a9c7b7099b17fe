"""What a box or a column is called, in the reader's language."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ..text import Text, _, joined, pgettext

if TYPE_CHECKING:
    from .declaration import Column, DeclaredBox, Name

FACE_NAMES = (_("Ones"), _("Twos"), _("Threes"), _("Fours"), _("Fives"), _("Sixes"))
STANDARD_NAMES = {
    "one_pair": _("One pair"),
    "two_pairs": _("Two pairs"),
    "three_pairs": _("Three pairs"),
    "three_of_a_kind": _("3 of a kind"),
    "four_of_a_kind": _("4 of a kind"),
    "five_of_a_kind": _("5 of a kind"),
    "six_of_a_kind": _("6 of a kind"),
    "full_house": _("Full house"),
    "castle": _("Castle"),
    "tower": _("Tower"),
    "straight": pgettext("a box for dice in a row", "Straight"),
    "small_straight": _("Small straight"),
    "large_straight": _("Large straight"),
    "full_straight": _("Full straight"),
    "chance": _("Chance"),
    "plus": pgettext("a box for a high sum", "Plus"),
    "minus": pgettext("a box for a low sum", "Minus"),
    "max": pgettext("a box for a high sum", "Max"),
    "min": pgettext("a box for a low sum", "Min"),
    "double": pgettext("a box for a second five alike", "Double"),
}
ORDER_NAMES = {
    "any": pgettext("a column that is filled in any order", "Free"),
    "down": pgettext("a column that is filled from the top", "Down"),
    "up": pgettext("a column that is filled from the bottom", "Up"),
}


def name_of(box: "DeclaredBox", dice: int = 5) -> "Name":
    if box.name:
        return box.name
    if box.face:
        return FACE_NAMES[box.face - 1]
    if box.key == "five_of_a_kind" and dice > 5:
        return pgettext("five of six dice, below the top box", "5 of a kind")
    return STANDARD_NAMES.get(box.key, box.key)


def column_names(columns: Sequence["Column"]) -> tuple["Name", ...]:
    """A different name for each column. It says how often the column counts, if not once."""
    are_plain = all(column.is_plain for column in columns)
    if are_plain and len(columns) > 1 and all(column.times == 1 for column in columns):
        return tuple(str(number) for number in range(1, len(columns) + 1))
    if are_plain:
        names: list[Name] = [f"×{column.times}" for column in columns]
    else:
        names = [_column_name(column) for column in columns]
    return tuple(
        name if names.count(name) == 1 else joined(": ", [number, name])
        for number, name in enumerate(names, 1)
    )


def _column_name(column: "Column") -> "Name":
    name = column.name or _rule_name(column)
    return name if column.times == 1 else _("%(name)s ×%(times)s", name=name, times=column.times)


def _rule_name(column: "Column") -> Text:
    if column.announced:
        return pgettext("a column of Yamb", "Announced")
    return _("First roll") if column.first_roll else ORDER_NAMES[column.order]
