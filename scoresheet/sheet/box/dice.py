"""What the dice tapped so far would score."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from rules.box import examples, extras, judging, wording
from rules.box.card import Entry
from rules.box.sheet import BoxSheet
from rules.dice import Roll
from rules.moves import Spot

from .. import aids
from ..grid import cell_id, column_heads
from ..short_names import Shorts, by_room
from ..tapped import MOST_ASKED, Asked, Tapped, spell_asked
from . import cells, columns


class Placing(NamedTuple):
    box: str
    column: int
    name: str
    column_name: str  # empty where a player has one column
    points: int
    cell: str
    first_roll: bool
    wins: bool
    is_meant: bool = False

    @property
    def shorts(self) -> Shorts:
        return by_room((self.name,), lines=9, stop=".")[0]


class Meant(NamedTuple):
    """The box whose picker led here."""

    spot: Spot
    name: str
    pattern: tuple[Roll, ...]


def entered(sheet: BoxSheet, tapped: Tapped) -> dict[str, Any]:
    count = sheet.declaration.dice
    dice = tapped.dice[-1:] * count if tapped.alike else tapped.dice[:count]
    rerolls = range(sheet.declaration.rolls - 1, -1, -1)
    stated = next((left for left in rerolls if left == tapped.rolls_left), None)
    asks_coach = sheet.setup.coach and not tapped.alike
    context = {
        "alike": tapped.alike,
        "count": count,
        "dice": "".join(map(str, dice)),
        "slots": dice + (0,) * (count - len(dice)),
        "rolls_left": stated,
        "rerolls": rerolls if asks_coach and len(rerolls) > 1 else (),
        "assumes_first_roll": asks_coach and len(rerolls) > 1 and stated is None,
        "may_choose": True,
        "meant": _meant(sheet, tapped.meant),
        "asked": spell_asked(tapped.asked) if asks_coach else "",
    }
    if len(dice) < count:
        return context
    rolls_left = rerolls[0] if stated is None else stated
    question = Tapped(tapped.player, dice, rolls_left=0 if tapped.alike else rolls_left)
    context |= placings(sheet, tapped.player, dice, tapped.meant)
    context |= aids.plugged_in().advice(sheet, question)
    if asks_coach and (context.get("tips") or not sheet.setup.advises(tapped.player)):
        context["asked"] = spell_asked(_with_roll(tapped.asked, dice, stated))
    return context


def _meant(sheet: BoxSheet, spot: Spot | None) -> Meant | None:
    declaration = sheet.declaration
    if spot is None or spot not in declaration.spots:
        return None
    pattern = examples.pattern(declaration.box[spot.box], declaration.dice)
    return Meant(spot, str(declaration.box_names[spot.box]), pattern)


def _with_roll(asked: tuple[Asked, ...], dice: Roll, rolls_left: int | None) -> tuple[Asked, ...]:
    """The same dice again are the same roll, with its rolls left put right."""
    if asked and asked[-1].picked is None and asked[-1].is_of(dice):
        asked = asked[:-1]
    return (*asked, Asked(dice, rolls_left))[-MOST_ASKED:]


def placings(sheet: BoxSheet, player: int, dice: Roll, meant: Spot | None = None) -> dict[str, Any]:
    # Of real dice only the player knows which roll it was, so both are offered.
    could_be = (False, True) if sheet.declaration.rolls > 1 else (True,)
    firsts = sorted({sheet.is_first_roll(player, dice, said) for said in could_be})
    found = list(dict.fromkeys(p for first in firsts for p in _offered(sheet, player, dice, first)))
    found = [p._replace(is_meant=(p.box, p.column) == meant) for p in found]
    has_columns = len(sheet.declaration.columns) > 1
    # With each box listed once for each column, the best would be far down in the sheet's order.
    found.sort(
        key=lambda placing: (
            not placing.wins,
            not placing.is_meant,
            -placing.points if has_columns else not placing.points,
        )
    )
    bonus = _("Another 5 of a kind! The %(points)s-point bonus is added for you.")
    pays = extras.pays(sheet.card(player), dice)
    return {
        "complete": True,
        "columns": column_heads(columns.heads(sheet.declaration)) if has_columns else (),
        "placings": found,
        "joker": sheet.offer(player, dice).joker,
        "bonus": bonus % {"points": sheet.declaration.extra_points} if pays else "",
    }


def _offered(sheet: BoxSheet, player: int, dice: Roll, first_roll: bool) -> Iterator[Placing]:
    """A placing is marked as a first roll only where that makes a difference."""
    declaration, card = sheet.declaration, sheet.card(player)
    for spot in sheet.offer(player, dice, first_roll).points:
        box = declaration.box[spot.box]
        verdict = judging.judge(card, spot, Entry(0, dice, first_roll))
        yield Placing(
            box=spot.box,
            column=spot.column,
            name=f"{declaration.box_names[box.key]} {wording.shape(box, declaration.dice)}".strip(),
            column_name=str(declaration.column_name(spot.column))
            if len(declaration.columns) > 1
            else "",
            points=verdict.points,
            cell=cell_id(cells.address(player, spot)),
            first_roll=verdict != judging.judge(card, spot, Entry(0, dice)),
            wins=verdict.wins,
        )
