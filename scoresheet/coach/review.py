"""The coach's report on a game: where each player is heading and, at the end, what cost most."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from rules.dice import Roll
from rules.document import Document
from rules.sheet import Sheet

from . import coaches
from .interface import Choice
from .solutions import NotReady
from .tips import figure

SLIPS_SHOWN = 3
LEAST_SLIP = 0.5  # points


class Slip(NamedTuple):
    turn: int
    dice: Roll
    made: str
    best: str
    cost: str


class Line(NamedTuple):
    name: str
    figure: str
    remarks: tuple[str, ...] = ()
    slips: tuple[Slip, ...] = ()


def context(document: Document) -> dict[str, Any]:
    sheet = document.sheet
    coach = coaches.of(sheet)
    try:
        par = coach.par(sheet)
        lines = _looking_back(document, par) if sheet.finished else _looking_ahead(sheet)
    except NotReady as waiting:
        return {"waiting": waiting}
    return {
        "par": figure(par),
        "lines": lines,
        "by_turn": coach.counts_by_turn,
        "caveat": coach.caveat(sheet),
    }


def _looking_ahead(sheet: Sheet) -> list[Line]:
    if sheet.hides_totals:
        return []
    names = sheet.names()
    coach = coaches.of(sheet)
    return [Line(names[p.id], str(round(coach.heading_for(sheet, p.id)))) for p in sheet.players]


def _looking_back(document: Document, par: float) -> list[Line]:
    sheet = document.sheet
    choices = list(_choices(document))
    lines = []
    coach = coaches.of(sheet)
    for standing in sorted(sheet.standings, key=lambda s: bool(s.player.computer)):
        player = standing.player.id
        own = sorted((c for c in choices if c.player == player), key=lambda c: -c.cost)
        slips = tuple(
            Slip(c.turn, c.dice, c.made, c.best, figure(c.cost))
            for c in own[:SLIPS_SHOWN]
            if c.cost >= LEAST_SLIP
        )
        result = round(coach.result(sheet, player))
        remarks = [_on_choices(own)]
        if coach.counts_by_turn or sheet.turns(player) == sheet.rounds:
            remarks.insert(0, _against(result - round(par)))
        lines.append(Line(sheet.names()[player], str(result), tuple(remarks), slips))
    return lines


def _against(difference: int) -> str:
    words = {"points": abs(difference)}
    if difference > 0:
        return _("That is %(points)s above the average of best play.") % words
    if difference < 0:
        return _("That is %(points)s below the average of best play.") % words
    return _("That is just the average of best play.")


def _on_choices(choices: list[Choice]) -> str:
    if not choices:
        return _("There was no choice to judge. The coach sees only turns that have dice.")
    if (cost := sum(choice.cost for choice in choices)) < 0.05:
        return _("Every choice that the coach saw was the best one.")
    return _("Better choices would have given about %(points)s points more.") % {
        "points": figure(cost)
    }


def _choices(document: Document) -> Iterator[Choice]:
    """The decisions made under the rules that now stand, and not corrected since."""
    before, final = document.start, document.sheet
    coach = coaches.of(final)
    for move, after in document.standing:
        if before.setup.options == final.setup.options:
            yield from coach.judge(before, move, final)
        before = after
