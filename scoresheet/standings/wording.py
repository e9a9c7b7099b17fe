"""The sentences of the standings: who is ahead, and what the figures leave out."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from rules.players import isolated

from .figures import whole
from .ranking import Line
from .scope import Period, Scope
from .statistics import Record


class Lead(NamedTuple):
    headline: str
    margin: str = ""


def lead(by_wins: list[Line], period: Period, today: date) -> Lead | None:
    if not by_wins:
        return None
    first, *others = by_wins
    if not others:
        return Lead(of_one(first))
    if not first.wins:
        return Lead(_("Nobody is ahead"))
    second = others[0]
    words = {
        "name": isolated(first.person.name),
        "names": isolated(first.person.name),  # as the end card has it
        "other": isolated(second.person.name),
        "n": whole(first.wins),
        "fewer": whole(second.wins),
    }
    if level := sum(line.wins == first.wins for line in others):
        who = _("%(name)s and %(other)s are level") % words
        if level > 1:
            who = _("%(players)s players are level") % {"players": whole(level + 1)}
        return Lead(who, ngettext("%(n)s win each", "%(n)s wins each", first.wins) % words)
    is_over = period.days is not None and period.days[1] < today
    if len(others) == 1 and is_over:
        return Lead(_("%(name)s beat %(other)s %(n)s to %(fewer)s") % words)
    if len(others) == 1:
        return Lead(_("%(name)s leads %(other)s %(n)s to %(fewer)s") % words)
    headline = ngettext(
        "%(names)s leads with %(n)s win", "%(names)s leads with %(n)s wins", first.wins
    )
    if is_over:
        headline = ngettext(
            "%(name)s came first with %(n)s win", "%(name)s came first with %(n)s wins", first.wins
        )
    margin = _("%(n)s ahead of %(other)s")
    if others[1].wins == second.wins:
        margin = _("%(n)s ahead of second place")
    return Lead(headline % words, margin % (words | {"n": whole(first.wins - second.wins)}))


def of_one(line: Line) -> str:
    games = line.contested or line.played
    words = {"name": isolated(line.person.name), "wins": whole(line.wins), "n": whole(games)}
    if line.contested:
        text = ngettext(
            "%(name)s has won %(wins)s of %(n)s game",
            "%(name)s has won %(wins)s of %(n)s games",
            games,
        )
    else:
        text = ngettext("%(name)s has played %(n)s game", "%(name)s has played %(n)s games", games)
    return text % words


def covered(scope: Scope, rivals: Sequence[str] = ()) -> str:
    games = ngettext("%(n)s game", "%(n)s games", scope.games) % {"n": whole(scope.games)}
    who = ", ".join(map(isolated, rivals))
    return " · ".join(filter(None, [who, isolated(scope.title), scope.period.title, games]))


def remarks(scope: Scope, *, has_unranked: bool = False) -> list[str]:
    found = []
    if not scope.has_points:
        found.append(_("Points add up only within one kind of game. Choose a game to see them."))
    if scope.off_the_scale:
        found.append(_of_scales(scope))
    if n := scope.left_out.not_played_out:
        text = ngettext(
            "%(n)s game was not played to its end, and is left out.",
            "%(n)s games were not played to their end, and are left out.",
            n,
        )
        found.append(text % {"n": whole(n)})
    if n := scope.left_out.sat_out:
        text = ngettext(
            "%(n)s game does not count for a player who sat out.",
            "%(n)s games do not count for a player who sat out.",
            n,
        )
        found.append(text % {"n": whole(n)})
    if n := scope.left_out.undated:
        text = ngettext(
            "%(n)s game has no date, and counts only in All time.",
            "%(n)s games have no date, and count only in All time.",
            n,
        )
        found.append(text % {"n": whole(n)})
    if n := scope.solo:
        text = ngettext(
            "%(n)s solo game is neither won nor lost.",
            "%(n)s solo games are neither won nor lost.",
            n,
        )
        found.append(text % {"n": whole(n)})
    if has_unranked:
        found.append(_("Unnamed players and the computer are not ranked."))
    return found


def _of_scales(scope: Scope) -> str:
    shown = ngettext(
        "Points, averages and bests are from %(n)s game (%(rules)s).",
        "Points, averages and bests are from %(n)s games (%(rules)s).",
        scope.on_the_scale,
    ) % {"n": whole(scope.on_the_scale), "rules": scope.scale_name}
    left_out = ngettext(
        "They leave out %(n)s game whose totals do not compare with those.",
        "They leave out %(n)s games whose totals do not compare with those.",
        scope.off_the_scale,
    ) % {"n": whole(scope.off_the_scale)}
    return f"{shown} {left_out}"


def remarks_on(record: Record) -> list[str]:
    found = []
    if n := record.undated:
        text = ngettext(
            "%(n)s game has no date, so it is in no chart or streak.",
            "%(n)s games have no date, so they are in no chart or streak.",
            n,
        )
        found.append(text % {"n": whole(n)})
    if n := record.more_rivals:
        text = ngettext(
            "%(n)s other player, met less often, is not listed.",
            "%(n)s other players, met less often, are not listed.",
            n,
        )
        found.append(text % {"n": whole(n)})
    if record.boxes and (n := record.boxes.left_out):
        text = ngettext(
            "The box averages and the upper bonus leave out %(n)s game.",
            "The box averages and the upper bonus leave out %(n)s games.",
            n,
        )
        found.append(text % {"n": whole(n)})
    return found
