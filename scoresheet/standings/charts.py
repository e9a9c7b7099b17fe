"""Charts of a whole period. Each game is one step across, however long the break before it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from itertools import accumulate, count
from math import ceil, floor
from statistics import fmean
from typing import NamedTuple

from django.utils.formats import date_format
from django.utils.translation import gettext as _

from rules.players import isolated

from . import figures

MOST_LINES = 5
MOST_SCORES = 60  # more games are averaged in runs
_MOST_POINTS = 300
_MOST_LEVELS = 4
# For paper, where no stylesheet reaches into a drawing and the printer may have no colour.
_INKS = (
    ("#17654a", "none"),
    ("#d9892b", "2.4 1.2"),
    ("#1d3f94", "0.1 1.3"),
    ("#a82a1c", "3.5 1.3 0.1 1.3"),
    ("#777777", "1 1.6"),
)

Points = Sequence[tuple[float, float]]  # from 0 to 1 across, and a value


class Trace(NamedTuple):
    shape: str  # "line", "area" or "dots"
    look: str
    label: str  # in the legend
    points: Points


class Drawn(NamedTuple):
    trace: Trace
    path: str
    ink: str
    dashes: str


class Drawing(NamedTuple):
    traces: list[Drawn]
    levels: list[tuple[str, str]]  # how far down, and the label
    dates: list[tuple[str, str]]  # how far across, and the label


@dataclass(frozen=True)
class Chart:
    title: str
    in_words: str
    days: Sequence[date]
    traces: list[Trace]
    is_a_lead: bool = False  # so below the line is the other's, and no less than nothing
    paper_height: int = 40

    def leaving_room_for(self, people: int) -> "Chart":
        """On paper it takes what the table above it leaves of the page."""
        return replace(self, paper_height=68 if people < 3 else 48 if people < 9 else 40)

    def on_screen(self) -> Drawing:
        """In per cent."""
        return self._draw(100, 100)

    def on_paper(self) -> Drawing:
        """In millimetres."""
        return self._draw(172, self.paper_height)

    def _draw(self, width: int, height: int) -> Drawing:
        values = [value for trace in self.traces for _across, value in trace.points]
        # With no room above the line, a lead that is all below it would look upside down.
        levels = _levels([*values, 1] if self.is_a_lead else values)

        def down(value: float) -> str:
            return f"{height * (levels[-1] - value) / (levels[-1] - levels[0]):.1f}"

        traces = []
        for trace, ink in zip(self.traces, _INKS, strict=False):
            points = [f"{width * across:.1f} {down(value)}" for across, value in trace.points]
            traces.append(Drawn(trace, _path(trace.shape, points), *ink))
        return Drawing(
            traces,
            [(down(at), figures.whole(abs(at) if self.is_a_lead else at)) for at in levels],
            [(f"{width * across:.1f}", label) for across, label in _dates(self.days)],
        )


def of_wins(
    games: Sequence[tuple[date, list[str]]], before: Counter[str], names: dict[str, str]
) -> Chart | None:
    """From each game's day and winners. `names` has the people by key, the leader first.

    Two people's wins would be nearly one line, so they get the difference.
    """
    if len(games) < 2 or not names:
        return None
    days = [day for day, _winners in games]
    steps = [*range(0, len(games), ceil(len(games) / _MOST_POINTS)), len(games)]
    totals = {}
    for who in list(names)[:MOST_LINES]:
        running = list(accumulate((who in won for _day, won in games), initial=before[who]))
        totals[who] = [(step / len(games), running[step]) for step in steps]
    ends = ", ".join(f"{isolated(names[who])} {line[-1][1]}" for who, line in totals.items())
    in_words = _("Wins, game by game. They end at: %(wins)s") % {"wins": ends}
    if len(names) != 2:
        lines = [
            Trace("line", f"ink-{number}", names[who], line)
            for number, (who, line) in enumerate(totals.items(), 1)
            if line[-1][1] or number == 1  # without a win, a line only covers the axis
        ]
        return Chart(_("The race"), in_words, days, lines)
    first, second = totals.values()
    lead = [(at, wins - theirs) for (at, wins), (_at, theirs) in zip(first, second, strict=True)]
    areas = []
    for number, name, side in zip((1, 2), names.values(), (max, min), strict=True):
        points = [(0, 0), *((across, side(by, 0)) for across, by in lead), (1, 0)]
        label = _("%(name)s ahead") % {"name": isolated(name)}
        areas.append(Trace("area", f"ink-{number}", label, points))
    return Chart(_("The lead, in wins"), in_words, days, areas, is_a_lead=True)


def of_scores(games: Sequence[tuple[date, int, bool]]) -> Chart | None:
    """From each game's day, total and whether it was won."""
    if len(games) < 2:
        return None
    totals = [total for _day, total, _won in games]
    parts = min(len(games), MOST_SCORES)
    runs = [totals[len(games) * n // parts : len(games) * (n + 1) // parts] for n in range(parts)]
    across = [n / (parts - 1) for n in range(parts)]
    line = list(zip(across, map(fmean, runs), strict=True))
    if parts == len(games):
        wins = [point for point, (_day, _total, won) in zip(line, games, strict=True) if won]
        traces = [Trace("line", "pen", "", line), Trace("dots", "pen", "", line)]
        traces += [Trace("dots", "won", _("Wins"), wins)] if wins else []
    else:
        highs, lows = (list(zip(across, map(end, runs), strict=True)) for end in (max, min))
        band = Trace("area", "band", _("Lowest to highest"), highs + lows[::-1])
        traces = [band, Trace("line", "pen", _("Average"), line)]
    scores = ", ".join(str(round(value)) for _across, value in line)
    in_words = _("Scores, oldest first: %(scores)s") % {"scores": scores}
    return Chart(_("Scores"), in_words, [day for day, _total, _won in games], traces)


def _path(shape: str, points: list[str]) -> str:
    if shape == "dots":
        return "".join(f"M{point}h.01" for point in points)
    return "M" + "L".join(points) + ("Z" if shape == "area" else "")


def _levels(values: list[float]) -> range:
    """Round figures that enclose the values."""
    low = min(values)
    high = max(*values, low + 1)
    steps = (first * 10**power for power in count() for first in (1, 2, 5))
    step = next(step for step in steps if (high - low) / step <= _MOST_LEVELS)
    return range(floor(low / step) * step, ceil(high / step) * step + 1, step)


def _dates(days: Sequence[date]) -> Iterator[tuple[float, str]]:
    """Where years, months or days begin, as far as a phone has room for their names."""
    length = (days[-1] - days[0]).days
    if length > 365:
        fields, written, room = 1, "Y", 0.14
    elif length > 60 and days[0].year == days[-1].year:
        fields, written, room = 2, "M", 0.14
    elif length > 60:
        fields, written, room = 2, "M Y", 0.27
    else:
        fields, written, room = 3, "MONTH_DAY_FORMAT", 0.4
    free, last = 0.0, None
    for step, day in enumerate(days):
        if day == days[step - 1] and step:
            continue
        across, unit = step / len(days), (day.year, day.month, day.day)[:fields]
        if unit != last and free <= across <= 1 - room * 0.7:
            yield across, date_format(day, written)
            free = across + room
        last = unit
