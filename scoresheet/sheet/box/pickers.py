"""The pickers that a page carries, so that a tap on a box needs no request."""

from dataclasses import dataclass
from functools import lru_cache
from hashlib import sha256
from typing import NamedTuple
from urllib.parse import urlencode

from django.utils.translation import gettext as _

from rules.box import extras, saved_rolls
from rules.box.boxes import Box
from rules.box.pad import Pad
from rules.dice import Roll
from rules.moves import Spot

from ..display import Picker
from ..tapped import spell_rolls
from . import cells


class Extra(NamedTuple):
    """What a value that can only be five alike may earn besides."""

    points: int
    roll: str  # the move's `dice`
    offer: str  # among the cell's offers when it does
    conditions: str  # what the player's boxes must hold for that, as a query string


class Value(NamedTuple):
    points: int
    dice: Roll
    extra: Extra | None = None


@dataclass(frozen=True)
class ValuePicker:
    key: str
    needs: str
    values: tuple[Value, ...]
    offers_alike: bool
    barred: str  # why it has only the scratch, while its box waits for another
    field: str  # that takes one of `values`
    first_roll_values: tuple[int, ...]  # those that `values` lacks
    winning_values: tuple[int, ...]
    template = "sheet/box/values.html"

    @property
    def look(self) -> str:
        return "with-dice" if any(value.dice for value in self.values) else "plain"


@dataclass(frozen=True)
class TallyPicker:
    key: str
    needs: str
    field: str  # of the move
    steps: tuple[tuple[str, str], ...]  # each with its label
    template = "sheet/box/tally.html"


def for_pad(pad: Pad) -> list[Picker]:
    # Columns share a box's picker, unless only one of them demands a first roll.
    spots = {cells.picker_key(pad, spot): spot for spot in pad.spots}
    pickers: list[Picker] = [_values(pad, spot) for spot in spots.values()]
    if pad.extra_points:
        pickers.append(_extras(pad.extra_points))
    if pad.saves_rolls:
        pickers.append(_saved_rolls())
    return pickers


def _values(pad: Pad, spot: Spot) -> ValuePicker:
    box, is_first_roll = pad.box[spot.box], pad.column_rules[spot.column - 1].first_roll
    dice = {box.fixed: box.pattern(box.example)} if box.fixed else box.dice_behind
    if is_first_roll:
        usual = tuple(n for n in box.legal_values(first_roll=True) if n not in box.winning_values)
        values = tuple(Value(n, () if box.first_roll_values else dice.get(n, ())) for n in usual)
    else:
        usual = box.values
        values = tuple(Value(n, dice.get(n, ()), _extra(pad, box, n)) for n in usual)
    barred = _("Until %(box)s has scored, this box can only be scratched.")
    return ValuePicker(
        key=cells.picker_key(pad, spot),
        needs=str(box.how_to_score),
        values=values,
        offers_alike=bool(pad.extra_points),
        barred=barred % {"box": pad.box[box.after].name} if box.after else "",
        field="first_roll_points" if is_first_roll else "points",
        first_roll_values=tuple(sorted({*box.first_roll_values} - {*usual} - box.winning_values)),
        winning_values=tuple(sorted(box.winning_values)),
    )


@lru_cache(maxsize=256)
def digest(pad: Pad, language: str) -> str:
    """A hash of all that the pickers say."""
    return sha256(repr(for_pad(pad)).encode()).hexdigest()


def _extra(pad: Pad, box: Box, points: int) -> Extra | None:
    conditions = extras.conditions(pad, box, points)
    if conditions is None:
        return None
    return Extra(
        points=pad.extra_points,
        roll=spell_rolls([box.only_alike[points]]),
        offer=cells.extra_offer(points),
        conditions=urlencode({key: held or "" for key, held in conditions.items()}),
    )


def _extras(points: int) -> TallyPicker:
    words = {"points": points}
    return TallyPicker(
        key="extras",
        needs=_("%(points)s points for each five alike after the first") % words,
        field="extra",
        steps=(
            ("-1", _("Remove one (−%(points)s)") % words),
            ("1", _("Add one (+%(points)s)") % words),
        ),
    )


def _saved_rolls() -> TallyPicker:
    def label(step: int) -> str:
        return (_("Save %(n)s") if step > 0 else _("Use %(n)s")) % {"n": abs(step)}

    steps = tuple((str(step), label(step)) for step in saved_rolls.STEPS)
    return TallyPicker(
        "saved_rolls", _("Unused rolls carry over to later turns"), "saved_rolls", steps
    )
