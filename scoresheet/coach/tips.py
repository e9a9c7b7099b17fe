"""The coach's advice, in words that a child follows."""

from typing import NamedTuple

from django.utils.formats import number_format
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from rules.dice import Roll

from ..sheet.tapped import spell_rolls

SHOWN = 3


class Tip(NamedTuple):
    words: str
    verdict: str
    keep: Roll | None  # the dice to leave on the table, if it is to roll again

    @property
    def spelled(self) -> str:
        return spell_rolls([self.keep or ()])


def figure(points: float) -> str:
    return number_format(f"{points:.1f}")


def verdict(cost: float, place: int) -> str:
    """How a play compares with the best one, which has place 0."""
    if not place:
        return pgettext("verdict on a play", "Best")
    if cost < 0.05:
        return _("Just as good")
    return _("%(points)s points worse") % {"points": figure(cost)}
