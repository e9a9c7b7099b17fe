"""One player's Farkle turns, as an immutable binary tree.

Every sheet of a game is kept, for Undo, and any turn can be corrected. In a list, each move
would copy the turns and add them up again. Here it makes new only the branches above one turn,
and all the others are shared with the sheet before, together with what they add up to.
"""

from bisect import bisect
from collections.abc import Iterator, Mapping
from math import inf
from operator import attrgetter
from typing import NamedTuple

from ..options import Value
from .account import Entry, Score
from .targets import Target


class Stretch(NamedTuple):
    """What some turns in a row add to a total, if that is from `low` to `high`.

    Only an exact target sets such bounds: from another total, other turns would pass it.
    """

    end: Score
    peak: int
    low: float
    high: float


_LOW = attrgetter("low")


class Reach(NamedTuple):
    """A total that met the target, and the place of the turn that brought it there, if one did."""

    total: int
    place: int | None = None


class Written:
    """One turn. `place` is its number among everyone's turns, and `options` the rules there."""

    count = 1

    def __init__(self, points: int, place: int, options: Mapping[str, Value], put_off: int) -> None:
        self.entry = Entry(
            points=points,
            opening=int(options["opening"]),
            penalty=int(options["three_farkles"]),
            ceiling=int(options["target"]) if options["exact_target"] else None,
            ending=str(options["ending"]),
            put_off=put_off,
        )
        self.options = options
        self.place = self.first = self.last = place
        self.gross = points
        self.round = 1 + put_off

    def __iter__(self) -> Iterator["Written"]:
        yield self

    def stretch(self, start: Score) -> Stretch:
        end = start.form.plus(start.total).after(self.entry).plus(-start.total)
        highest = self.entry.highest_start
        if start.total > highest:
            return Stretch(end, 0, highest + 1, inf)
        return Stretch(end, max(0, end.total), -inf, highest)

    def excess(self, start: Score, target: Target) -> int:
        return self.stretch(start).peak - target.at(self.place)

    def reach(self, target: Target) -> Reach | None:
        return _find_reach(self, target)


class Branch:
    """Two or more turns."""

    def __init__(self, left: "Column", right: "Column") -> None:
        self.left = left
        self.right = right
        self.count: int = left.count + right.count
        self.first: int = left.first
        self.last: int = right.last
        self.gross: int = left.gross + right.gross  # no total within these turns is higher
        self.round: int = max(left.round, left.count + right.round)  # the furthest among them
        self._stretches: dict[Score, list[Stretch]] = {}  # by form, and then by `low`
        self._reaches: dict[int, Reach | None] = {}
        self._excesses: dict[tuple[Score, float, int], int] = {}

    def __iter__(self) -> Iterator[Written]:
        ahead: list[Column] = [self]
        while ahead:
            part = ahead.pop()
            if isinstance(part, Branch):
                ahead += (part.right, part.left)
            else:
                yield part

    def stretch(self, start: Score) -> Stretch:
        known = self._stretches.setdefault(start.form, [])
        index = bisect(known, start.total, key=_LOW)
        if index and start.total <= known[index - 1].high:
            return known[index - 1]
        left = self.left.stretch(start)
        right = self.right.stretch(left.end.plus(start.total))
        gain = left.end.total
        found = Stretch(
            right.end.plus(gain),
            max(left.peak, gain + right.peak),
            max(left.low, right.low - gain),
            min(left.high, right.high - gain),
        )
        known.insert(index, found)
        return found

    def excess(self, start: Score, target: Target) -> int:
        """The most by which what is added comes above the target, just before or after a turn."""
        lowest = target.at(self.last)
        stretch = self.stretch(start)
        if lowest == target.at(self.first):
            return stretch.peak - lowest
        # A later change reaches these turns' targets only by raising the last one's.
        key = start.form, stretch.low, lowest
        if key not in self._excesses:
            middle = self.left.stretch(start).end
            self._excesses[key] = max(
                self.left.excess(start, target),
                middle.total + self.right.excess(middle.plus(start.total), target),
            )
        return self._excesses[key]

    def reach(self, target: Target) -> Reach | None:
        """Where the total first meets the target, just before or after one of these turns."""
        lowest = target.at(self.last)
        if lowest not in self._reaches:
            self._reaches[lowest] = _find_reach(self, target)
        return self._reaches[lowest]


Column = Written | Branch


def appended(column: Column | None, turn: Written) -> Column:
    if column is None:
        return turn
    if isinstance(column, Branch) and column.right.count < column.left.count:
        return Branch(column.left, appended(column.right, turn))
    return Branch(column, turn)


def replaced(column: Column, index: int, turn: Written | None) -> Column | None:
    """The column with another turn at this index, or with none."""
    if isinstance(column, Written):
        return turn
    if index < column.left.count:
        left = replaced(column.left, index, turn)
        return Branch(left, column.right) if left else column.right
    right = replaced(column.right, index - column.left.count, turn)
    return Branch(column.left, right) if right else column.left


def turn_at(column: Column, index: int) -> Written:
    while isinstance(column, Branch):
        if index < column.left.count:
            column = column.left
        else:
            index -= column.left.count
            column = column.right
    return column


def count_before(column: Column, place: int) -> int:
    count = 0
    while isinstance(column, Branch):
        if place <= column.right.first:
            column = column.left
        else:
            count += column.left.count
            column = column.right
    return count + (column.place < place)


def round_before(column: Column, place: int) -> int:
    """The furthest round that the turns before a place came to."""
    count = furthest = 0
    while isinstance(column, Branch):
        if place <= column.right.first:
            column = column.left
        else:
            furthest = max(furthest, count + column.left.round)
            count += column.left.count
            column = column.right
    return max(furthest, count + column.round) if column.place < place else furthest


def score_after(column: Column, count: int) -> Score:
    """The score after the first so many turns."""
    score = Score()
    while 0 < count < column.count and isinstance(column, Branch):
        if count <= column.left.count:
            column = column.left
        else:
            score = _through(column.left, score)
            count -= column.left.count
            column = column.right
    return _through(column, score) if count else score


def reach(column: Column, target: Target) -> Reach | None:
    """Where the total first meets the target, by a turn or because the target comes down to it."""
    if column.gross < target.points:
        return None
    if found := column.reach(target):
        return found
    total = column.stretch(Score()).end.total
    return Reach(total) if total >= target.points else None


def _find_reach(column: Column, target: Target) -> Reach | None:
    score = Score()
    if column.excess(score, target) < 0:
        return None
    while isinstance(column, Branch):
        if score.total + column.left.excess(score, target) >= 0:
            column = column.left
        else:
            score = _through(column.left, score)
            column = column.right
    if score.total >= target.at(column.place):
        return Reach(score.total)
    return Reach(_through(column, score).total, column.place)


def _through(column: Column, score: Score) -> Score:
    return column.stretch(score).end.plus(score.total)
