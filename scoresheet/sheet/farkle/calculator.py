"""The Farkle calculator: what the dice set aside so far come to."""

from typing import Any

from django.utils.html import format_html
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from rules.dice import Roll
from rules.errors import Refusal
from rules.farkle.scoring import Reading
from rules.farkle.sheet import FarkleSheet
from rules.farkle.turn import play

from .. import aids
from ..grid import cell_id
from ..tapped import MOST_ASKED, Asked, Tapped, spell_asked, spell_rolls
from . import grid, warnings


def context(sheet: FarkleSheet, tapped: Tapped) -> dict[str, Any]:
    found = reckoning(sheet, tapped)
    if found["uncounted"]:
        return found | {"remark": remark(found), "asked": spell_asked(tapped.asked)}
    earlier = found["earlier"]
    dice = tuple(filter(None, found["slots"]))
    kept = tuple(roll for roll, _reading in earlier.kept)
    found |= aids.plugged_in().advice(sheet, Tapped(tapped.player, dice, kept=kept))
    is_whole = len(dice) == earlier.dice_left and sheet.setup.coach
    found |= {"may_choose": is_whole, "is_farkle": is_whole and not sheet.scoring.choices(dice)}
    asked = [_recalled(tapped, place, keep) for place, keep in enumerate(kept)]
    roll = dice if is_whole else _recalled(tapped, len(kept), dice).roll
    asked.append(Asked(roll, picked=dice if found["can_roll_on"] else None))
    found["asked"] = spell_asked(asked[:MOST_ASKED]) if sheet.setup.coach else ""
    return found | {
        "remark": remark(found) or _what_to_tap(sheet, tapped.player, earlier.dice_left)
    }


def _recalled(tapped: Tapped, place: int, dice: Roll) -> Asked:
    """These dice, and the whole roll that was tapped at that place in the turn if it has them."""
    fits = place < len(tapped.asked) and tapped.asked[place].has(dice)
    return Asked(tapped.asked[place].roll if fits else (), picked=dice)


def remark(found: dict[str, Any]) -> str:
    """What there is to say of the latest roll in a `reckoning`. Empty until a die is tapped."""
    if found["uncounted"]:
        return _as_fault(
            _(
                "A roll no longer scores with the new values. "
                "Restore the old values, or step back to that roll."
            )
        )
    if found["is_farkle"]:
        return _as_fault(_("Nothing scores: a farkle."))
    if found["fault"] and found.get("tips") and found["may_choose"]:
        return _("Which dice do you set aside?")
    if found["fault"]:
        return _as_fault(found["fault"])
    return format_html("<b>{}</b>", found["reading"]) if found["reading"] else ""


def _as_fault(text: object) -> str:
    return format_html('<span class="fault">{}</span>', text)


def _what_to_tap(sheet: FarkleSheet, player: int, dice: int) -> str:
    if sheet.setup.advises(player):
        return _("Tap the dice that you set aside, or the whole roll to ask the coach.")
    text = ngettext(
        "Roll %(count)s die, and tap it if it scores.",
        "Roll %(count)s dice, and tap those you set aside.",
        dice,
    )
    return text % {"count": dice}


def reckoning(sheet: FarkleSheet, tapped: Tapped) -> dict[str, Any]:
    number = sheet.turns(tapped.player) + 1
    earlier = play(sheet.scoring)
    dice = tapped.dice
    fault = None
    for roll in tapped.kept:
        try:
            earlier = earlier.set_aside(roll)
        except Refusal:  # the house rules have changed since
            break
    # That roll and those after it are kept, for when the values are changed back.
    uncounted = tapped.kept[len(earlier.kept) :]
    if len(uncounted) == 1 and not dice:  # the latest roll can be put right where it is
        dice, uncounted = uncounted[0], ()
    turn = earlier
    if dice and not uncounted:
        try:
            turn = earlier.set_aside(dice)
        except Refusal as refusal:
            fault = refusal
    settled = bool(dice) and not fault and not uncounted
    return {
        "number": number,
        "cell": cell_id(grid.address(tapped.player, number)),
        "earlier": earlier,
        "uncounted": uncounted,
        "kept": spell_rolls([*(roll for roll, _reading in earlier.kept), *uncounted]),
        "dice": spell_rolls([dice]),
        "slots": dice if uncounted else dice + (0,) * (earlier.dice_left - len(dice)),
        "reading": in_words(turn.kept[-1][1]) if settled else None,
        "earlier_rolls": [(roll, in_words(reading)) for roll, reading in earlier.kept],
        "fault": fault,
        "turn": turn,
        "all_kept": spell_rolls(roll for roll, _reading in turn.kept),
        "risk": round(100 * sheet.scoring.farkle_chance(turn.dice_left)),
        "obstacle": sheet.obstacle(tapped.player, turn.points if settled else 0),
        "warning": warnings.of_bank(sheet, tapped.player, turn.points),
        "can_roll_on": settled,
    }


def in_words(reading: Reading) -> str:
    """Such as "a 1 for 100, a 5 for 50": a word keeps each face apart from its points."""
    words = _("%(dice)s for %(points)s")
    return ", ".join(words % {"dice": part.name, "points": part.points} for part in reading.parts)
