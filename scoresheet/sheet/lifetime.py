"""The lifetime tally of a game's players, in words."""

from typing import NamedTuple

from django.utils.formats import number_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from rules.sheet import Sheet
from rules.text import all_of

from ..book.rivalry import Rivalry


class Lifetime(NamedTuple):
    lead: str
    others: str  # the wins of those whom the lead does not name
    scope: str  # which games these are


def of(sheet: Sheet, rivalry: Rivalry) -> Lifetime:
    names = sheet.names()
    most = max(rivalry.wins.values())
    leaders = [names[player] for player, wins in rivalry.wins.items() if wins == most]
    behind = [(names[player], wins) for player, wins in rivalry.wins.items() if wins < most]
    scope = _scope(sheet, rivalry)
    if len(rivalry.wins) == 2 and behind:
        [(other, fewer)] = behind
        words = {"name": leaders[0], "other": other, "n": _figure(most), "fewer": _figure(fewer)}
        return Lifetime(_("%(name)s leads %(other)s %(n)s to %(fewer)s") % words, "", scope)
    others = ", ".join(_wins_of(name, wins) for name, wins in behind if wins)
    return Lifetime(_lead(leaders, most, is_everyone=not behind), others, scope)


def _lead(leaders: list[str], wins: int, *, is_everyone: bool) -> str:
    if len(leaders) == 1:
        text = ngettext("%(names)s leads with %(n)s win", "%(names)s leads with %(n)s wins", wins)
    elif is_everyone:
        text = ngettext("All level, at %(n)s win each", "All level, at %(n)s wins each", wins)
    else:
        text = ngettext(
            "%(names)s lead with %(n)s win each", "%(names)s lead with %(n)s wins each", wins
        )
    return text % {"names": all_of(leaders), "n": _figure(wins)}


def _wins_of(name: str, wins: int) -> str:
    # Translators: wins, as in "Ada leads with 12 wins. Bo has 9, Cy has 4".
    return _("%(name)s has %(n)s") % {"name": name, "n": _figure(wins)}


def _scope(sheet: Sheet, rivalry: Rivalry) -> str:
    if rivalry.has_this_game:
        games = ngettext("%(n)s game", "%(n)s games", rivalry.games)
    else:
        games = ngettext(
            "%(n)s game, without this one", "%(n)s games, without this one", rivalry.games
        )
    return " · ".join([str(sheet.game.name), _("All time"), games % {"n": _figure(rivalry.games)}])


def _figure(number: int) -> str:
    return number_format(number, force_grouping=True)
