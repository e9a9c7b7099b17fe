"""Arithmetic that tells players and games from what was worked out of them, in any language."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import pairwise
from statistics import fmean, median

Column = Sequence[float | None]
Figures = dict[Hashable, float]  # a row's, by whose they are

_OF_SEVERAL: tuple[Callable[[list[float]], float], ...] = (sum, fmean, max, min)
_DIFFERENCES: tuple[Callable[[list[float]], float], ...] = (
    lambda totals: max(totals) - min(totals),
    lambda totals: max(totals) - sorted(totals)[-2],
    lambda totals: abs(totals[0] - totals[1]),
)
_ENOUGH = 30  # rows that agree
_AGREEING = 0.6  # sums that are done by hand have slips


def _near(one: float, other: float) -> bool:
    return abs(one - other) < 1  # a mean may be rounded either way


def _agreeing(pairs: Iterable[tuple[float, float]]) -> int:
    """How many pairs agree, or 0 unless most do."""
    agree = differ = 0
    for written, worked_out in pairs:
        if _near(written, worked_out):
            agree += 1
        else:
            differ += 1
        if agree >= _ENOUGH or differ > agree + 2:
            break
    return agree if agree >= _AGREEING * (agree + differ) else 0


def worked_out_from(column: Column, others: Sequence[Column], *, differences: bool = True) -> int:
    """In how many rows the column is the sum, mean, highest, lowest or difference of the others."""
    rows = []
    for at, written in enumerate(column):
        if written and len(totals := [n for other in others if (n := other[at])]) > 1:
            rows.append((abs(written), totals))
            if len(rows) == _ENOUGH:
                break
    if 2 * len(rows) < min(_ENOUGH, sum(map(bool, column))):
        return 0
    ways = _OF_SEVERAL + _DIFFERENCES if differences else _OF_SEVERAL
    return max(_agreeing((written, way(totals)) for written, totals in rows) for way in ways)


def runs_on(column: Column, other: Column) -> bool:
    """Whether it is the other's total, mean or highest so far."""
    pairs = [(a, b) for a, b in zip(column[:200], other, strict=False) if a and b]
    if len(pairs) < max(2, sum(map(bool, column[:200])) / 3):
        return False
    for rows in (pairs, pairs[::-1]):
        steps = [(n, *a, *b) for n, (a, b) in enumerate(pairwise(rows), 1)]
        starts_alike = rows[0][0] == rows[0][1] and any(a != b for a, b in rows)
        sums = _agreeing((now, before + new) for _n, before, _old, now, new in steps)
        if sums > 1 or (sums and starts_alike):
            return True
        means = (_near(now, (before * n + new) / (n + 1)) for n, before, _old, now, new in steps)
        bests = (now == max(before, new) for _n, before, _old, now, new in steps)
        if starts_alike and len(rows) > 2 and (all(means) or all(bests)):
            return True
    return False


def counts(numbers: Sequence[float]) -> bool:
    """Whether the numbers go up or down one at a time, as those of games do."""
    steps = Counter(b - a for a, b in pairwise(numbers) if b != 1)
    by_one = max(steps[1], steps[-1])
    is_long_enough = by_one > 1 or (by_one == 1 and min(numbers) <= 1)
    return is_long_enough and by_one + steps[0] >= 0.8 * steps.total()


def adds_up(total: Sequence[float], above: Sequence[Sequence[float]]) -> bool:
    """Whether a card's row is the sum of the last rows above it, with or without a subtotal."""
    tail = [0.0] * len(total)
    for start in reversed(range(len(above))):
        tail = [a + b for a, b in zip(tail, above[start], strict=True)]
        for subtotal in ([0.0] * len(total), *above[:start]):
            rows = zip(total, tail, subtotal, strict=True)
            if _agreeing((written, a + b) for written, a, b in rows if written):
                return True
    return False


class Statistics:
    """What people work out from each player's totals."""

    def __init__(self, games: Iterable[Figures]) -> None:
        totals: dict[Hashable, list[float]] = defaultdict(list)
        wins: Counter[Hashable] = Counter()
        for game in games:
            best = max(game.values(), default=0)
            for whose, total in game.items():
                totals[whose].append(total)
                wins[whose] += total == best
        self._of = {
            whose: (*(way(each) for way in _OF_SEVERAL), median(each), len(each), wins[whose])
            for whose, each in totals.items()
        }
        everyones = [total for each in totals.values() for total in each] or [0]
        overall = [way(everyones) for way in _OF_SEVERAL]
        self._all = [*overall, *(figure for each in self._of.values() for figure in each)]

    def has_row(self, row: Figures) -> bool:
        """Whether it has one and the same statistic for each player."""
        if not row.keys() <= self._of.keys():
            return False
        ways = zip(*(self._of[whose] for whose in row), strict=True)
        return any(all(map(_near, row.values(), figures)) for figures in ways)

    def has_all(self, figures: Iterable[float]) -> bool:
        return all(any(_near(figure, known) for known in self._all) for figure in figures)
