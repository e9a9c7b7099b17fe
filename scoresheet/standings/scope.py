"""Which games the standings cover: a period, and one kind of game or all."""

import calendar
import re
from collections import Counter
from dataclasses import dataclass
from datetime import date

from django.db.models import Count, Q, QuerySet, TextField
from django.db.models.functions import Cast, Substr
from django.http import QueryDict
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from ..book import titles
from ..models import Seat

ALL = "all"
YEAR = re.compile(r"(?!0000)[0-9]{4}")
# As text, because SQLite would call back into Python for the year of each row.
YEAR_OF_SEAT = Substr(Cast("date", TextField()), 1, 4)


@dataclass(frozen=True)
class Period:
    key: str
    label: str  # on its button
    title: str  # on paper, where "This year" would soon be wrong
    days: tuple[date, date] | None = None

    @property
    def covers(self) -> Q:
        """A game with no date is in no period but all time."""
        return Q(date__range=self.days) if self.days else Q()


def usual_periods(today: date) -> list[Period]:
    last = calendar.monthrange(today.year, today.month)[1]
    month = (today.replace(day=1), today.replace(day=last))
    return [
        Period("today", _("Today"), date_format(today), (today, today)),
        Period("month", _("This month"), date_format(today, "YEAR_MONTH_FORMAT"), month),
        Period("year", _("This year"), str(today.year), year(today.year).days),
        Period(ALL, _("All time"), _("All time")),
    ]


def year(number: int) -> Period:
    key = f"{number:04}"
    return Period(key, key, key, (date(number, 1, 1), date(number, 12, 31)))


@dataclass(frozen=True)
class Scope:
    period: Period
    kind: str  # or ALL
    played: Counter[str]  # how many games of each kind there are within the scope
    periods: list[Period]
    years: list[Period]  # besides this one
    kinds: list[str]
    names: dict[str, str]  # of those kinds, and of the chosen one

    def narrow(self, seats: QuerySet[Seat]) -> QuerySet[Seat]:
        found = seats.filter(self.period.covers, counts=True)
        return found if self.kind == ALL else found.filter(kind=self.kind)

    @property
    def has_points(self) -> bool:
        """Points add up only within one kind of game."""
        return len(self.played) < 2

    @property
    def games(self) -> int:
        return self.played.total()

    @property
    def title(self) -> str:
        return _("All games") if self.kind == ALL else self.names[self.kind]

    @property
    def offers_games(self) -> bool:
        return self.kinds != [self.kind]

    @property
    def choices(self) -> list[tuple[str, str]]:
        return [(kind, self.names[kind]) for kind in self.kinds] + [(ALL, _("All games"))]


def choose(asked: QueryDict, seats: QuerySet[Seat], today: date) -> Scope:
    """What the address asks for. Without a game, it is the one played most in the period."""
    counted = seats.filter(counts=True)
    periods = usual_periods(today)
    key = asked.get("period", "")
    period = next((period for period in periods if period.key == key), periods[-1])
    if YEAR.fullmatch(key):
        period = year(int(key))
    games = Count("game", distinct=True, filter=period.covers or None)
    found = counted.annotate(year=YEAR_OF_SEAT).values_list("kind", "year").annotate(games=games)
    played: Counter[str] = Counter()
    for kind, _year, count in found:
        played[kind] += count
    kind = asked.get("game", "")
    names = titles.of_kinds({*played, kind}, seats)
    kinds = [each for each in names if each in played]
    if kind != ALL and kind not in names:
        kind = max(kinds, key=lambda kind: played[kind], default=ALL)
    years = sorted({int(row[1]) for row in found if row[1]} - {today.year}, reverse=True)
    within = +played if kind == ALL else +Counter({kind: played[kind]})
    return Scope(period, kind, within, periods, [*map(year, years)], kinds, names)
