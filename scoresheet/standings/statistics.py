"""How one person has done: their chart, best games, streaks, head-to-head records and boxes."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from heapq import nlargest
from itertools import groupby
from typing import NamedTuple

from django.db.models import Count, F, OuterRef, Q, QuerySet, Subquery
from django.utils.translation import gettext as _

from ..book import titles
from ..models import Seat
from . import best_games, charts, figures, people, ranking
from .people import Person
from .scope import Scope

MOST_RIVALS = 40
AVERAGED_GAMES = 1000
# What puts one day's results in order. A seat that a correction has added is later than its game.
_FIRST_SEAT = Subquery(Seat.objects.filter(game=OuterRef("game")).order_by("id").values("id")[:1])


class Game(NamedTuple):
    game_id: str
    date: date | None
    total: int
    contested: bool
    won: bool
    scale: str


class Streaks(NamedTuple):
    current: int
    longest: int


@dataclass
class Rivalry:
    rival: Person
    ahead: int = 0
    level: int = 0
    behind: int = 0

    @property
    def bar(self) -> tuple[int, int]:
        """Where the games ahead end and those behind begin, in per cent."""
        games = self.ahead + self.level + self.behind
        return round(100 * self.ahead / games), round(100 * (self.ahead + self.level) / games)


@dataclass(frozen=True)
class Boxes:
    averages: list[tuple[str, float]]
    sheets: int
    bonus_percent: float | None
    left_out: int  # results, and games before the latest

    @property
    def bars(self) -> list[tuple[str, float, int]]:
        """Each average, with its bar's length in per cent of the longest."""
        highest = max((average for _name, average in self.averages), default=0) or 1
        return [(name, average, round(100 * average / highest)) for name, average in self.averages]


@dataclass(frozen=True)
class Record:
    line: ranking.Line
    figures: list[tuple[str, str]]
    undated: int
    chart: charts.Chart | None
    best_games: list[best_games.Best]
    rivalries: list[Rivalry]
    more_rivals: int
    boxes: Boxes | None


def record(seats: QuerySet[Seat], scope: Scope, key: str) -> Record | None:
    """From the seats of one person. Without a date, a game has no place in a series."""
    own = scope.narrow(seats)
    lines = ranking.add_up(own, scope.compares)
    if not lines:
        return None
    line = lines[0]
    in_order = own.order_by("date", "started", _FIRST_SEAT)
    games = [*map(Game._make, in_order.values_list(*Game._fields))]
    compared = [game for game in games if (game.scale or scope.usual_scale) == scope.scale]
    compared = compared if scope.has_points else []
    highest = nlargest(best_games.MOST, compared, key=lambda game: game.total)
    rivals = rivalries(own, key)
    averaged = boxes(own.filter(scope.compares), line.compared) if scope.has_points else None
    runs = streaks([game.won for game in games if game.contested and game.date])
    return Record(
        line=line,
        figures=_figures(line, scope, runs, averaged),
        undated=scope.months[""],
        chart=charts.of_scores([(g.date, g.total, g.won) for g in compared if g.date]),
        best_games=best_games.linked([(g.game_id, g.date, g.total, "") for g in highest]),
        rivalries=rivals[:MOST_RIVALS],
        more_rivals=len(rivals[MOST_RIVALS:]),
        boxes=averaged,
    )


def _figures(
    line: ranking.Line, scope: Scope, runs: Streaks | None, averaged: Boxes | None
) -> list[tuple[str, str]]:
    found = [(str(column.label), column.of(line)) for column in ranking.columns_for([line], scope)]
    if runs:
        found.append((_("Current streak"), figures.whole(runs.current)))
        found.append((_("Longest streak"), figures.whole(runs.longest)))
    if averaged and averaged.bonus_percent is not None:
        found.append((_("Upper bonus"), figures.percent(averaged.bonus_percent)))
    return found


def streaks(won: Sequence[bool]) -> Streaks | None:
    """Wins in a row, from the outcomes oldest first."""
    runs = [len(list(run)) if is_win else 0 for is_win, run in groupby(won)]
    return Streaks(runs[-1], max(runs)) if runs else None


def rivalries(own: QuerySet[Seat], key: str) -> list[Rivalry]:
    """Who placed above whom, in the games that both played out. The most frequent come first."""
    theirs = own.annotate(
        rival=F("game__seats__person"),
        rival_name=F("game__seats__name"),
        rival_place=F("game__seats__place"),
    )
    spellings = theirs.values_list("rival", "rival_name").annotate(
        ahead=Count("id", filter=Q(place__lt=F("rival_place"))),
        level=Count("id", filter=Q(place=F("rival_place"))),
        behind=Count("id", filter=Q(place__gt=F("rival_place"))),
    )
    rows = [row for row in spellings if row[0] != key and any(row[2:])]
    rivals = people.named((rival, name, sum(games)) for rival, name, *games in rows)
    found = {rival.key: Rivalry(rival) for rival in rivals.values()}
    for rival, _name, ahead, level, behind in rows:
        found[rival].ahead += ahead
        found[rival].level += level
        found[rival].behind += behind
    return list(found.values())


def boxes(own: QuerySet[Seat], games: int) -> Boxes | None:
    """Over the latest games. A result has no boxes, and neither has a game of rounds."""
    latest = own.order_by("-started", "-id")[:AVERAGED_GAMES]
    found = Seat.objects.filter(id__in=latest.values("id"), boxes__isnull=False).order_by(
        "-started"
    )
    sheets = list(found.values_list("game_id", "boxes", "bonuses", "bonus_chances"))
    if not sheets:
        return None
    written: dict[str, list[float]] = defaultdict(list)
    bonus: Counter[str] = Counter()
    for _game, points, bonuses, chances in sheets:
        bonus.update(won=bonuses, chances=chances)
        for key, value in (points or {}).items():
            written[key].append(value)
    names = titles.of_boxes(sheets[0][0])
    averages = [
        (name, sum(written[key]) / len(written[key])) for key, name in names.items() if written[key]
    ]
    percent = 100 * bonus["won"] / bonus["chances"] if bonus["chances"] else None
    return Boxes(averages, len(sheets), percent, games - len(sheets))
