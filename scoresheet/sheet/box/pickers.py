"""The pickers that a page carries, so that a tap on a box needs no request."""

from dataclasses import dataclass
from functools import lru_cache
from hashlib import sha256
from typing import NamedTuple
from urllib.parse import urlencode

from django.utils.translation import gettext as _

from rules.box import examples, judging, saved_rolls, wording
from rules.box.declaration import Declaration, DeclaredBox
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
    pattern: tuple[Roll, ...]  # none where its only value already shows the dice
    offers_dice: bool  # Enter dice, to do the adding up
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


@lru_cache(maxsize=64)
def for_declaration(declaration: Declaration, language: str) -> tuple[Picker, ...]:
    # Columns share a box's picker, unless only one of them demands a first roll.
    spots = {cells.picker_key(declaration, spot): spot for spot in declaration.spots}
    pickers: list[Picker] = [_values(declaration, spot) for spot in spots.values()]
    if declaration.extra_points:
        pickers.append(_extras(declaration.extra_points))
    if declaration.saves_rolls:
        pickers.append(_saved_rolls())
    return tuple(pickers)


def _values(declaration: Declaration, spot: Spot) -> ValuePicker:
    box = declaration.box[spot.box]
    is_first_roll = declaration.column(spot.column).first_roll
    possible = declaration.values[box.key]
    example = examples.of_box(box, declaration.dice)
    dice = {box.fixed: box.counted(example)} if box.fixed else possible.dice_behind
    if is_first_roll:
        usual = tuple(n for n in possible.legal(first_roll=True) if n not in possible.winning)
        values = tuple(Value(n, () if possible.first_roll else dice.get(n, ())) for n in usual)
    else:
        usual = possible.usual
        values = tuple(Value(n, dice.get(n, ()), _extra(declaration, box, n)) for n in usual)
    shows_its_dice = box.fixed and any(value.dice for value in values)
    barred = _("Until %(box)s has scored, this box can only be scratched.")
    return ValuePicker(
        key=cells.picker_key(declaration, spot),
        needs=str(wording.how_to_score(box)),
        pattern=() if shows_its_dice else examples.pattern(box, declaration.dice),
        offers_dice=any(way.sum for way in box.ways),
        values=values,
        offers_alike=bool(declaration.extra_points or declaration.can_be_won_outright),
        barred=barred % {"box": declaration.box_names[box.after]} if box.after else "",
        field="first_roll_points" if is_first_roll else "points",
        first_roll_values=tuple(sorted({*possible.first_roll} - {*usual} - possible.winning)),
        winning_values=tuple(sorted(possible.winning)),
    )


@lru_cache(maxsize=256)
def digest(declaration: Declaration, language: str) -> str:
    """A hash of all that the pickers say."""
    return sha256(repr(for_declaration(declaration, language)).encode()).hexdigest()


def _extra(declaration: Declaration, box: DeclaredBox, points: int) -> Extra | None:
    conditions = judging.conditions(declaration, box, points)
    if conditions is None:
        return None
    return Extra(
        points=declaration.extra_points,
        roll=spell_rolls([declaration.values[box.key].only_alike[points]]),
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
