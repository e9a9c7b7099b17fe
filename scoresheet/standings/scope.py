"""Which games the standings cover: a period, one kind of game or all, and a scale for points."""

import calendar
import re
from collections import Counter
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import NamedTuple

from django.db.models import Case, Count, Exists, OuterRef, Q, QuerySet, TextField, Value, When
from django.db.models.functions import Cast, Substr
from django.http import HttpRequest, QueryDict
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from rules.scales import Scale

from ..book import storage, titles
from ..book.seats import usual_scale
from ..frame import access, clock
from ..models import Seat, StoredGame

ALL = "all"
YEAR = re.compile(r"(?!0000)[0-9]{4}")
# As text, because SQLite would call back into Python for the year of each row.
YEAR_OF_SEAT = Substr(Cast("date", TextField()), 1, 4)
_MONTH_OF_SEAT = Substr(Cast("date", TextField()), 1, 7)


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

    @property
    def is_a_year(self) -> bool:
        return self.days is not None and self.days[0].month != self.days[1].month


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


def today(request: HttpRequest) -> date:
    """A link cannot name its time zone, so this is the date where the current game is played."""
    opened = access.current_game(request)
    now = clock.now(request)
    started = opened.document.started if opened else None
    return now.astimezone(started.tzinfo).date() if started and started.tzinfo else now.date()


class LeftOut(NamedTuple):
    """How many games of the chosen kind are missing from the figures, and why."""

    not_played_out: int
    sat_out: int  # these are missing only from the figures of whoever did
    undated: int  # unless the period is all time


@dataclass(frozen=True)
class Scope:
    period: Period
    kind: str  # or ALL
    played: Counter[str]  # how many games of each kind there are within the scope
    months: Counter[str]  # how many there are in each, as "2026-03", or "" without a date
    periods: list[Period]  # the usual ones, and the other years that have games
    kinds: list[str]
    names: dict[str, str]  # of those kinds, and of the chosen one
    solo: int
    left_out: LeftOut
    # These are empty where there are several kinds, whose points do not add up.
    scales: Counter[str]  # how many of the games are on each, by its key
    scale: str  # the one whose points are shown
    usual_scale: str  # that of results which name none

    def narrow(self, seats: QuerySet[Seat]) -> QuerySet[Seat]:
        return seats.filter(self.period.covers, _of_kind(self.kind), counts=True)

    @property
    def has_points(self) -> bool:
        """Points add up only within one kind of game."""
        return len(self.played) < 2

    @property
    def compares(self) -> Q:
        """The seats whose totals are on the chosen scale."""
        if not self.off_the_scale:
            return Q()
        return Q(scale__in=[self.scale, ""] if self.scale == self.usual_scale else [self.scale])

    @property
    def on_the_scale(self) -> int:
        return self.scales[self.scale]

    @property
    def off_the_scale(self) -> int:
        return self.scales.total() - self.on_the_scale

    @cached_property
    def scale_names(self) -> dict[str, str]:
        """By key, the most played first. Empty unless there is a choice."""
        if not self.off_the_scale:
            return {}
        scales = {key: Scale.from_key(key) for key, _games in self.scales.most_common() if key}
        return {key: scale.name_among(scales.values()) for key, scale in scales.items()}

    @property
    def scale_name(self) -> str:
        return self.scale_names.get(self.scale, "")

    @property
    def linked_scale(self) -> str | None:
        """For a link to the same figures of one person."""
        return self.scale if self.off_the_scale else None

    @property
    def games(self) -> int:
        return self.played.total()

    @property
    def title(self) -> str:
        return _("All games") if self.kind == ALL else self.names[self.kind]

    @property
    def year_to_print(self) -> str:
        """The latest, unless it has only January: then the one to print is the year just ended."""
        later = [month for month in self.months if month[5:] > "01"]
        return max(later or self.months, default="")[:4]

    @property
    def offers_games(self) -> bool:
        return self.kinds != [self.kind]

    @property
    def choices(self) -> list[tuple[str, str]]:
        return [(kind, self.names[kind]) for kind in self.kinds] + [(ALL, _("All games"))]


class _Group(NamedTuple):
    kind: str
    scale: str
    month: str | None
    is_contested: bool
    is_within: bool  # the period
    games: int


def choose(asked: QueryDict, seats: QuerySet[Seat], held: QuerySet[Seat], today: date) -> Scope:
    """What the address asks for among `seats`, which are some or all of those `held` in the book.

    Without a game or a scale, it is the one played most in the period.
    """
    periods = usual_periods(today)
    key = asked.get("period", "")
    period = next((period for period in periods if period.key == key), periods[-1])
    if YEAR.fullmatch(key):
        period = year(int(key))
    found = _groups(_enough_to_count(held) if seats is held else seats, period)
    played: Counter[str] = Counter()
    for group in found:
        played[group.kind] += group.games if group.is_within else 0
    kind = asked.get("game", "")
    names = titles.of_kinds({*played, kind}, seats)
    kinds = [each for each in names if each in played]
    if kind != ALL and kind not in names:
        kind = max(kinds, key=lambda kind: played[kind], default=ALL)
    years = {int(group.month[:4]) for group in found if group.month} - {today.year}
    of_the_kind = [group for group in found if kind in (ALL, group.kind)]
    undated = sum(group.games for group in of_the_kind if not (group.month or group.is_within))
    covered = [group for group in of_the_kind if group.is_within]
    months: Counter[str] = Counter()
    for group in covered:
        months[group.month or ""] += group.games
    scales, usual = _scales(covered, held)
    scale = asked.get("scale", "")
    if scale not in scales:
        scale = max(scales, key=lambda key: (scales[key], key == usual), default="")
    return Scope(
        period=period,
        kind=kind,
        played=+played if kind == ALL else +Counter({kind: played[kind]}),
        months=months,
        periods=[*periods, *map(year, sorted(years, reverse=True))],
        kinds=kinds,
        names=names,
        solo=sum(group.games for group in covered if not group.is_contested),
        left_out=_left_out(seats.filter(period.covers, _of_kind(kind)), undated),
        scales=scales,
        scale=scale,
        usual_scale=usual,
    )


def _of_kind(kind: str) -> Q:
    return Q() if kind == ALL else Q(kind=kind)


def _enough_to_count(held: QuerySet[Seat]) -> QuerySet[Seat]:
    """Winners stand for their games, but where a player sat out there may be none who counts."""
    has_uncounted = Q(game__in=held.filter(counts=False).values("game"))
    return held.filter(Q(won=True) | Q(contested=False) | has_uncounted)


def _groups(seats: QuerySet[Seat], period: Period) -> list[_Group]:
    is_within = Case(When(period.covers, then=True), default=False) if period.days else Value(True)
    counted = seats.filter(counts=True)
    grouped = counted.values_list("kind", "scale", _MONTH_OF_SEAT, "contested", is_within)
    return [*map(_Group._make, grouped.annotate(games=Count("game", distinct=True)))]


def _left_out(seats: QuerySet[Seat], undated: int) -> LeftOut:
    """A blank sheet is no game, so it is not missing."""
    games = StoredGame.objects.filter(id__in=seats.filter(counts=False).values("game"))
    counts_for_others = Exists(Seat.objects.filter(game=OuterRef("id"), counts=True))
    found = games.aggregate(
        not_played_out=Count("id", filter=~counts_for_others & ~storage.UNPLAYED),
        sat_out=Count("id", filter=counts_for_others),
    )
    return LeftOut(**found, undated=undated)


def _scales(groups: list[_Group], held: QuerySet[Seat]) -> tuple[Counter[str], str]:
    """The games on each scale, and which of them has the results that name none."""
    scales: Counter[str] = Counter()
    if len({group.kind for group in groups}) != 1:
        return scales, ""
    usual = usual_scale(held, groups[0].kind) if any(not group.scale for group in groups) else ""
    for group in groups:
        scales[group.scale or usual] += group.games
    return scales, usual
