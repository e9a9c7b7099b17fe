"""How the standings came about: the wins of each year or month, and the chart of them all."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils.formats import date_format
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from ..models import Seat
from ..sheet.short_names import shortened
from . import charts
from .ranking import Standings
from .scope import Scope

NAMED = 2  # in a row
_ROOM = 12  # for each of their names
_YEAR, _MONTH = len("2026"), len("2026-03")

Wins = list[tuple[str, date | None, str]]  # the game, its day and its winner, the oldest first


class Winner(NamedTuple):
    name: str
    wins: int
    leads: bool


class Span(NamedTuple):
    label: str
    period: str  # the key of its own standings, if it has any
    games: int
    winners: list[Winner]
    more: int  # who have as many wins as the last of them, and no room


@dataclass(frozen=True)
class History:
    title: str
    spans: list[Span]
    chart: charts.Chart | None


def of(seats: QuerySet[Seat], scope: Scope, standings: Standings) -> History:
    won = scope.narrow(seats).filter(won=True).order_by("date", "started", "id")
    wins: Wins = list(won.values_list("game_id", "date", "person"))
    names = {line.person.key: line.person.name for line in standings.by_wins}
    chart = _chart(wins, names)
    if chart:
        chart = chart.leaving_room_for(len(standings.lines))
    if scope.period.is_a_year:
        return History(_("Month by month"), _spans(wins, names, scope, _MONTH), chart)
    years = [] if scope.period.days or not any(scope.months) else _spans(wins, names, scope, _YEAR)
    return History(_("Year by year"), years[::-1], chart)


def _spans(wins: Wins, names: dict[str, str], scope: Scope, letters: int) -> list[Span]:
    """One for each way in which a date's first `letters` are written."""
    games: Counter[str] = Counter()
    for month, count in scope.months.items():
        games[month[:letters]] += count
    tallies: dict[str, Counter[str]] = defaultdict(Counter)
    for _game, day, who in wins:
        if who in names:
            tallies[day.isoformat()[:letters] if day else ""][who] += 1
    winners = sorted({who for tally in tallies.values() for who in tally})
    short = dict(zip(winners, shortened(tuple(names[who] for who in winners), _ROOM), strict=True))
    return [_span(key, games[key], tallies[key], short) for key in sorted(games)]


def _span(key: str, games: int, tally: Counter[str], names: dict[str, str]) -> Span:
    most = max(tally.values(), default=0)
    order = sorted(tally, key=lambda who: (-tally[who], who))
    winners = [Winner(names[who], tally[who], tally[who] == most) for who in order]
    more = sum(winner.wins == winners[NAMED - 1].wins for winner in winners[NAMED:])
    if len(key) == _MONTH:
        month = capfirst(date_format(date.fromisoformat(f"{key}-01"), "M"))
        return Span(month, "", games, winners[:NAMED], more)
    return Span(key or _("No date"), key, games, winners[:NAMED], more)


def _chart(wins: Wins, names: dict[str, str]) -> charts.Chart | None:
    """Games without a date come before its start, so that it ends at the table's figures."""
    before = Counter(who for _game, day, who in wins if day is None)
    games: dict[str, tuple[date, list[str]]] = {}
    for game, day, who in wins:
        if day:
            games.setdefault(game, (day, []))[1].append(who)
    return charts.of_wins(list(games.values()), before, names)
