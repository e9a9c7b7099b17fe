"""What the keypad and the calculator say about a turn before it is banked."""

from django.utils.translation import gettext as _

from rules.farkle.sheet import FarkleSheet


def of_next_turn(sheet: FarkleSheet, player: int) -> str:
    return " ".join(filter(None, [_least(sheet, player), of_bank(sheet, player, 0)]))


def of_bank(sheet: FarkleSheet, player: int, points: int) -> str:
    """How these points stand to an exact target."""
    if not sheet.has_exact_target:
        return ""
    if sheet.hides_totals:
        return _("A turn that would take you past the target counts 0.")
    words = {"points": sheet.to_target(player)}
    if sheet.strands(player):
        return _("With %(points)s to go, no bank can hit the target.") % words
    if sheet.passes_target(player, points):
        return _("Past the target: with %(points)s to go, this turn counts 0.") % words
    if sheet.strands(player, points):
        return _("This leaves %(points)s to go, which no bank can hit.") % {
            "points": words["points"] - points
        }
    if points == words["points"]:
        return _("That hits the target exactly!")
    return _("Exactly %(points)s to go. A higher turn counts 0.") % words


def _least(sheet: FarkleSheet, player: int) -> str:
    words = {"points": sheet.least_bank(player)}
    if sheet.must_open(player):
        return _("Not on the board yet: bank at least %(points)s.") % words
    return _("Bank at least %(points)s.") % words if sheet.least_turn else ""
