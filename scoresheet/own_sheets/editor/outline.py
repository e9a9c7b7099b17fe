"""A declared sheet as the editor shows it: a line for each part, and a box's example."""

from collections.abc import Iterator
from operator import attrgetter
from typing import NamedTuple
from urllib.parse import urlencode

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from rules.box import checks, editing, examples, joker, wording
from rules.box.declaration import Column, Declaration, DeclaredBox, Name
from rules.box.names import column_names, name_of
from rules.box.values import values_of
from rules.dice import Roll
from rules.text import one_of

_LONGEST_LIST = 6  # of values that follow one another; more are given as a span
_RULES = {
    "bonus": attrgetter("bonus"),
    "columns": attrgetter("columns"),
    "extras": attrgetter("extra_points", "joker"),
    "spread": attrgetter("spread"),
    "dice": attrgetter("dice", "rolls", "saves_rolls"),
}


class Line(NamedTuple):
    id: str
    query: str  # that opens its form
    name: Name
    detail: Name
    is_changed: bool = False
    scores: str = ""


class Outline(NamedTuple):
    name: Line
    boxes: list[Line]
    rules: list[Line]
    is_changed: bool


class Preview(NamedTuple):
    dice: Roll  # empty if no roll scores
    counted: Roll = ()
    points: int = 0
    values: str = ""
    first_roll_values: str = ""
    wins: bool = False


def of(declaration: Declaration, before: Declaration) -> Outline:
    """What differs from the sheet `before` is marked."""
    boxes = [
        _box_line(box, declaration.dice, before) for box in editing.in_shown_order(declaration)
    ]
    rules = [
        Line(
            key,
            f"part={key}",
            name,
            detail,
            is_changed=_RULES[key](declaration) != _RULES[key](before),
        )
        for key, name, detail in _rules(declaration)
    ]
    name = Line("name", "part=name", _("Name of the sheet"), declaration.name)
    return Outline(name, boxes, rules, is_changed=declaration != before)


def _box_line(box: DeclaredBox, dice: int, before: Declaration) -> Line:
    values = values_of(box, dice).legal()
    return Line(
        id=f"box-{box.key}",
        query=urlencode({"part": "box", "box": box.key}),
        name=name_of(box, dice),
        detail=wording.needs_of(box),
        is_changed=box not in before.boxes,
        scores=f"{values[0]}–{values[-1]}" if len(values) > 1 else str(values[0]),
    )


def _rules(declaration: Declaration) -> Iterator[tuple[str, Name, str]]:
    yield "bonus", checks.BONUS_LABEL, _bonus(declaration)
    yield "columns", _("Columns"), _columns(declaration)
    yield "extras", editing.EXTRAS_LABEL, _extras(declaration)
    yield "spread", _("The difference of two boxes"), _spread(declaration)
    yield "dice", _("Dice and rolls"), _dice(declaration)


def _bonus(declaration: Declaration) -> str:
    if not (bonus := declaration.bonus):
        return _("Not on this sheet")
    if bonus.excess:
        text = ngettext(
            "%(points)s point at %(at)s, and one for each point above",
            "%(points)s points at %(at)s, and one for each point above",
            bonus.points,
        )
    else:
        text = ngettext("%(points)s point at %(at)s", "%(points)s points at %(at)s", bonus.points)
    return text % {"points": bonus.points, "at": bonus.at}


def _columns(declaration: Declaration) -> str:
    if declaration.columns == (Column(),):
        return _("One, filled in any order")
    count = len(declaration.columns)
    text = ngettext("%(count)s column: %(names)s", "%(count)s columns: %(names)s", count)
    return text % {
        "count": count,
        "names": ", ".join(map(str, column_names(declaration.columns))),
    }


def _extras(declaration: Declaration) -> str:
    if not editing.uses_alike_box(declaration):
        return _("Not on this sheet")
    rule = next(rule.name for rule in joker.RULES if rule.value == declaration.joker)
    text = _("Points for each extra: %(points)s. Joker rule: %(rule)s")
    return text % {"points": declaration.extra_points, "rule": rule}


def _spread(declaration: Declaration) -> str:
    if not declaration.spread:
        return _("Not on this sheet")
    high, low, *times = (declaration.box_names[key] for key in declaration.spread.boxes)
    return f"({high} − {low}) × {times[0]}" if times else f"{high} − {low}"


def _dice(declaration: Declaration) -> str:
    dice = ngettext("%(count)s die", "%(count)s dice", declaration.dice)
    rolls = ngettext("%(count)s roll a turn", "%(count)s rolls a turn", declaration.rolls)
    parts = [dice % {"count": declaration.dice}, rolls % {"count": declaration.rolls}]
    if declaration.saves_rolls:
        parts.append(_("Saved rolls"))
    return " · ".join(parts)


def preview(box: DeclaredBox, dice: int) -> Preview:
    if not (roll := examples.of_box(box, dice)):
        return Preview(())
    values = values_of(box, dice)
    on_first_roll = values.first_roll if values.first_roll != values.usual else ()
    return Preview(
        dice=roll,
        counted=box.counted(roll),
        points=box.score(roll),
        values=_in_words(values.usual),
        first_roll_values=_in_words(on_first_roll) if on_first_roll else "",
        wins=any(way.wins for way in box.ways),
    )


def _in_words(values: tuple[int, ...]) -> str:
    low, high = values[0], values[-1]
    if len(values) > _LONGEST_LIST and high - low + 1 == len(values):
        return _("%(low)s to %(high)s") % {"low": low, "high": high}
    return one_of(values)
