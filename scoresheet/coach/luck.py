"""A score, split into the average of best play, luck and choices."""

from typing import NamedTuple

from django.utils.formats import number_format
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from rules.sheet import Sheet

from . import coaches, hindsight
from .hindsight import Turn


class Part(NamedTuple):
    name: str
    points: str


def split(sheet: Sheet, player: int, turns: list[Turn]) -> tuple[Part, ...]:
    """The parts and then their sum. Empty unless every choice of this player was judged.

    Luck is what the others leave, so a choice that the coach did not see would pass for it.
    """
    if not turns or sum(turn.is_whole for turn in turns) != hindsight.turns_begun(sheet, player):
        return ()
    starts = [turn.start for turn in sorted(turns, key=lambda turn: turn.number)]
    coach = coaches.of(sheet)
    if (baseline := coach.baseline(starts, sheet, player)) is None:
        return ()
    # Each is rounded before luck is found, so that the figures add up as they are shown.
    average = round(baseline.average, 1)
    cost = round(sum(choice.cost for turn in turns for choice in turn.choices), 1)
    score = sheet.total(player)
    luck = round(score - (baseline.for_the_lead or 0) - average + cost, 1)
    name = _("Best play in as many turns") if coach.counts_by_turn else _("Average of best play")
    parts = [
        Part(name, _shown(average)),
        Part(pgettext("part of a score", "Luck"), _shown(luck, plus="+")),
        Part(pgettext("part of a score", "Choices"), _shown(-cost)),
    ]
    if baseline.for_the_lead is not None:
        last = _shown(baseline.for_the_lead, plus="+")
        parts.append(Part(_("Last round, played for the lead"), last))
    return (*parts, Part(pgettext("sum of the parts of a score", "Score"), _shown(score)))


def _shown(points: float, plus: str = "") -> str:
    sign = "\N{MINUS SIGN}" if points < 0 else plus if points else ""
    return sign + number_format(f"{abs(points):.1f}", force_grouping=True)
