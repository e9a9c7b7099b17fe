"""The ranking. Only games played to their end count."""

from collections.abc import Callable
from dataclasses import dataclass
from math import inf
from typing import NamedTuple

from django.db.models import Count, Max, Q, QuerySet, Sum
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from ..models import Seat
from . import figures, people
from .people import Person
from .scope import Scope


@dataclass
class Line:
    person: Person
    contested: int = 0  # games against somebody
    wins: int = 0
    alikes: int = 0
    # These three are of the games on one scale, and a person may have none there.
    compared: int = 0
    points: int | None = None
    best: int | None = None
    rank: int | None = None
    leads: bool = False

    @property
    def played(self) -> int:
        return self.person.games

    @property
    def rate(self) -> float | None:
        """In per cent. A solo game is neither won nor lost."""
        return 100 * self.wins / self.contested if self.contested else None

    @property
    def average(self) -> float | None:
        return None if self.points is None else self.points / self.compared


class Column(NamedTuple):
    key: str
    label: Promise | str
    value: Callable[[Line], float | None]
    needs_points: bool = False
    written: Callable[[float | None], str] = figures.whole

    def merit(self, line: Line) -> float:
        """Whoever has no such figure comes last."""
        value = self.value(line)
        return -inf if value is None else value

    def of(self, line: Line) -> str:
        return self.written(self.value(line))


WINS = Column("wins", _("Wins"), lambda line: line.wins)
AVERAGE = Column(
    "average", _("Average"), lambda line: line.average, needs_points=True, written=figures.tenths
)
ALIKES = Column("alikes", _("Five alike"), lambda line: line.alikes)
COLUMNS = (
    Column("played", _("Played"), lambda line: line.played),
    WINS,
    Column("rate", _("Win rate"), lambda line: line.rate, written=figures.percent),
    Column("points", _("Points"), lambda line: line.points, needs_points=True),
    AVERAGE,
    Column("best", _("Best"), lambda line: line.best, needs_points=True),
    ALIKES,
)
BY_NAME = "name"


@dataclass(frozen=True)
class Standings:
    lines: list[Line]
    columns: list[Column]
    by_wins: list[Line]  # those who are ranked, in an order that no choice of column changes
    ranked_by: Column
    sorted_by: str
    is_reversed: bool

    @property
    def direction(self) -> str:
        """As aria-sort names it. Names start at A, and figures at the highest."""
        return "descending" if (self.sorted_by == BY_NAME) == self.is_reversed else "ascending"

    @property
    def other_way(self) -> str:
        return self.sorted_by if self.is_reversed else f"-{self.sorted_by}"

    @property
    def unranked(self) -> list[str]:
        return [line.person.key for line in self.lines if line.rank is None]


def columns_for(lines: list[Line], scope: Scope) -> list[Column]:
    has_alikes = any(line.alikes for line in lines)
    shown = (column for column in COLUMNS if scope.has_points or not column.needs_points)
    return [column for column in shown if has_alikes or column is not ALIKES]


def rank(seats: QuerySet[Seat], scope: Scope, sort: str) -> Standings:
    """Ranked by the column asked for, or else by wins. Equal figures share a rank.

    A minus before the column turns the rows round, and everyone keeps their rank.
    """
    is_reversed = sort.startswith("-")
    sort = sort.removeprefix("-")
    lines = add_up(scope.narrow(seats), scope.compares)
    columns = columns_for(lines, scope)
    column = next((column for column in columns if column.key == sort), WINS)
    lines.sort(key=lambda line: line.person.key)
    by_wins = sorted(
        lines, key=lambda line: _merit(line, WINS, has_points=scope.has_points), reverse=True
    )
    lines.sort(key=lambda line: _merit(line, column, has_points=scope.has_points), reverse=True)
    # "Player 1" is somebody else each time, and the computer is no one's rival for the year.
    ranked = [line for line in lines if line.person.is_somebody] or lines
    first_with: dict[float, int] = {}
    for number, line in enumerate(ranked, 1):
        line.rank = first_with.setdefault(column.merit(line), number)
        line.leads = line.rank == 1 and column.merit(line) > 0
    if sort == BY_NAME:
        lines.sort(key=lambda line: (not line.person.is_somebody, line.person.key))
    if is_reversed:
        lines.reverse()
        lines.sort(key=lambda line: not line.person.is_somebody)
    sorted_by = BY_NAME if sort == BY_NAME else column.key
    by_wins = [line for line in by_wins if line.rank]
    return Standings(lines, columns, by_wins, column, sorted_by, is_reversed)


def _merit(line: Line, column: Column, *, has_points: bool) -> tuple[float, ...]:
    average = AVERAGE.merit(line) if has_points else 0
    return line.person.is_somebody, column.merit(line), line.wins, line.rate or 0, average


def add_up(seats: QuerySet[Seat], compares: Q) -> list[Line]:
    spellings = seats.values_list("person", "name").annotate(
        played=Count("id"),
        against=Count("id", filter=Q(contested=True)),
        wins=Count("id", filter=Q(won=True)),
        all_alikes=Sum("alikes", default=0),
        compared=Count("id", filter=compares or None),
        points=Sum("total", filter=compares or None),
        best=Max("total", filter=compares or None),
    )
    everyone = people.named(row[:3] for row in spellings)
    lines: dict[str, Line] = {}
    for key, _name, _played, contested, wins, alikes, compared, points, best in spellings:
        line = lines.setdefault(key, Line(everyone[key]))
        line.contested += contested
        line.wins += wins
        line.alikes += alikes
        if compared:
            line.compared += compared
            line.points = (line.points or 0) + int(points)
            line.best = best if line.best is None else max(line.best, best)
    return list(lines.values())
