"""What the rows of a sheet leave unsaid, in sentences that a child can read."""

from collections.abc import Iterator
from functools import lru_cache

from ..text import Text, _, ngettext
from . import joker
from .declaration import Declaration

_JOKERS = {
    joker.OFF.value: _("Five alike never counts as a full house or a straight."),
    joker.FORCED.value: _(
        "Once “%(box)s” is filled, five alike must go in the upper box of its number. "
        "If that is full, it fits any lower box."
    ),
    joker.FREE.value: _(
        "Once “%(box)s” is filled, five alike may go in any box. "
        "If the upper box of its number is full, it fits any lower box."
    ),
    joker.TOP.value: _("Once “%(box)s” is filled, five alike earns top points in any box."),
}
_JOKERS[joker.EITHER.value] = _JOKERS[joker.FORCED.value]


@lru_cache(maxsize=64)
def sentences(declaration: Declaration) -> tuple[Text, ...]:
    return (*_turn(declaration), *_columns(declaration), *_five_alike(declaration))


def _turn(declaration: Declaration) -> Iterator[Text]:
    if declaration.rolls == 1:
        yield ngettext(
            "Roll %(count)s die once, then fill one box.",
            "Roll %(count)s dice once, then fill one box.",
            declaration.dice,
        )
    else:
        yield ngettext(
            "Roll %(count)s die up to %(rolls)s times, then fill one box.",
            "Roll %(count)s dice up to %(rolls)s times, keeping any you like, then fill one box.",
            declaration.dice,
            rolls=declaration.rolls,
        )
    if declaration.saves_rolls:
        yield _("Rolls that you do not use are saved for later turns.")


def _columns(declaration: Declaration) -> Iterator[Text]:
    if len(declaration.columns) == 1:
        yield from _only_column(declaration)
        return
    for number, column in enumerate(declaration.columns, 1):
        name = declaration.column_name(number)
        if column.order == "down":
            yield _("Fill “%(column)s” from top to bottom.", column=name)
        if column.order == "up":
            yield _("Fill “%(column)s” from bottom to top.", column=name)
        if column.first_roll:
            yield _("In “%(column)s”, only your first roll counts.", column=name)
        if column.announced:
            yield _("For “%(column)s”, name the box aloud after your first roll.", column=name)


def _only_column(declaration: Declaration) -> Iterator[Text]:
    column = declaration.column(1)
    if column.order == "down":
        yield _("Fill the boxes from top to bottom.")
    if column.order == "up":
        yield _("Fill the boxes from bottom to top.")
    if column.first_roll:
        yield _("Only your first roll counts.")
    if column.announced:
        yield _("Name the box aloud after your first roll.")


def _five_alike(declaration: Declaration) -> Iterator[Text]:
    if not declaration.alike_box:
        return
    box = declaration.box_names[declaration.alike_box]
    words = {"box": box, "points": declaration.extra_points}
    if not declaration.extra_points:
        yield _("Rolling five alike again earns no bonus.")
    elif declaration.extras_only_in_own_box:
        yield _(
            "After you score “%(box)s”, five alike again earns %(points)s more, "
            "but only in an upper box.",
            **words,
        )
    else:
        yield _("After you score “%(box)s”, five alike again earns %(points)s more.", **words)
    yield _JOKERS[declaration.joker].about(box=box)
    if len(declaration.columns) > 1 and (declaration.extra_points or declaration.joker != "off"):
        yield _("You need “%(box)s” in every column first.", box=box)
