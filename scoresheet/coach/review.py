"""The coach's report on a game: where each player is heading and, at the end, what cost most."""

from typing import Any, NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from rules.dice import Roll
from rules.document import Document
from rules.sheet import Sheet

from . import coaches, hindsight, luck
from .hindsight import Turn
from .solutions import NotReady
from .tips import figure

SLIPS_SHOWN = 3
LEAST_SLIP = 0.5  # points
LEAST_LOSS = 0.05  # less is printed as 0.0


class Slip(NamedTuple):
    turn: int
    dice: Roll
    made: str
    best: str
    cost: str  # empty where only the chance of winning suffered
    harm: str


class Line(NamedTuple):
    name: str
    figure: str
    remarks: tuple[str, ...] = ()
    slips: tuple[Slip, ...] = ()
    split: tuple[luck.Part, ...] = ()


def context(document: Document) -> dict[str, Any]:
    sheet = document.sheet
    coach = coaches.of(sheet)
    try:
        par = coach.par(sheet)
        turns = hindsight.judged_turns(document) if sheet.finished else []
        lines = _looking_back(sheet, turns, par) if sheet.finished else _looking_ahead(sheet)
    except NotReady as waiting:
        return {"waiting": waiting}
    return {
        "par": figure(par),
        "lines": lines,
        "by_turn": coach.counts_by_turn,
        "caveat": coach.caveat(sheet),
        "unseen": _unseen(sheet, turns) if sheet.finished else "",
    }


def _looking_ahead(sheet: Sheet) -> list[Line]:
    if sheet.hides_totals:
        return []
    coach = coaches.of(sheet)
    lines = []
    for player in sheet.players:
        name = sheet.names()[player.id]
        if sheet.setup.coach and player.advice_afterwards:
            lines.append(Line(name, "", (_("Gets advice only afterwards."),)))
        else:
            lines.append(Line(name, str(round(coach.heading_for(sheet, player.id)))))
    return lines


def _looking_back(sheet: Sheet, turns: list[Turn], par: float) -> list[Line]:
    lines = []
    coach = coaches.of(sheet)
    for standing in sorted(sheet.standings, key=lambda s: bool(s.player.computer)):
        player = standing.player.id
        own = [turn for turn in turns if turn.player == player]
        result = round(coach.result(sheet, player))
        if split := luck.split(sheet, player, own):
            remarks = _on_choices(own, saw_all=True, has_split=True)
        else:
            remarks = _on_turns(own, hindsight.turns_begun(sheet, player))
            if sheet.turns(player) and sheet.rounds in (None, sheet.turns(player)):
                remarks.insert(0, _against(result - round(par)))
        lines.append(Line(sheet.names()[player], str(result), tuple(remarks), _slips(own), split))
    return lines


def _slips(turns: list[Turn]) -> tuple[Slip, ...]:
    found = [(t.number, c) for t in turns for c in t.choices if c.harm or c.cost >= LEAST_SLIP]
    found.sort(key=lambda slip: (not slip[1].harm, -slip[1].cost))
    return tuple(
        Slip(number, c.dice, c.made, c.best, figure(c.cost) if c.cost >= LEAST_LOSS else "", c.harm)
        for number, c in found[:SLIPS_SHOWN]
    )


def _against(difference: int) -> str:
    words = {"points": abs(difference)}
    if difference > 0:
        return _("That is %(points)s above the average of best play.") % words
    if difference < 0:
        return _("That is %(points)s below the average of best play.") % words
    return _("That is just the average of best play.")


def _on_turns(turns: list[Turn], played: int) -> list[str]:
    """What the verdict rests on, and then the verdict."""
    if not turns:
        return [_("The coach could judge no turn.")]
    text = ngettext(
        "The coach could judge %(judged)s of %(played)s turn.",
        "The coach could judge %(judged)s of %(played)s turns.",
        played,
    )
    remarks = [text % {"judged": len(turns), "played": played}]
    if partly := sum(not turn.is_whole for turn in turns):
        text = ngettext(
            "It saw %(n)s turn only in part.", "It saw %(n)s turns only in part.", partly
        )
        remarks.append(text % {"n": partly})
    return remarks + _on_choices(turns, saw_all=len(turns) == played and not partly)


def _on_choices(turns: list[Turn], *, saw_all: bool, has_split: bool = False) -> list[str]:
    choices = [choice for turn in turns for choice in turn.choices]
    remarks = []
    cost = sum(choice.cost for choice in choices)
    if cost >= LEAST_LOSS and not has_split:
        text = _("Better choices would have given about %(points)s points more.")
        remarks.append(text % {"points": figure(cost)})
    if harmful := sum(bool(choice.harm) for choice in choices):
        text = ngettext(
            "%(n)s choice lowered the chance of winning.",
            "%(n)s choices lowered the chance of winning.",
            harmful,
        )
        remarks.append(text % {"n": harmful})
    if remarks or cost >= LEAST_LOSS:
        return remarks
    if not choices:
        return [_("The dice left no choice.")]
    if saw_all:
        return [_("Every choice was the best one.")]
    return [_("It found no slip in what it saw.")]


def _unseen(sheet: Sheet, turns: list[Turn]) -> str:
    """Why the review is not of everything, if it is not."""
    played = sum(hindsight.turns_begun(sheet, player.id) for player in sheet.players)
    if sum(turn.is_whole for turn in turns) == played:
        return ""
    text = _("The coach judges a turn that has its dice, and was not corrected since.")
    return f"{text} {coaches.of(sheet).blind_spot}"
