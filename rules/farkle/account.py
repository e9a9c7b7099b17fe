"""How one player's Farkle turns count: the opening, penalties and an exact target."""

from math import inf
from typing import Literal, NamedTuple

from .endings import LAST_ROUND

FARKLES_FOR_PENALTY = 3

Void = Literal["", "below_opening", "past_target", "after_the_end"]


class Entry(NamedTuple):
    """A turn as written, with the rules of that moment: a later change must not rescore it."""

    points: int
    opening: int
    penalty: int
    ceiling: int | None = None  # an exact target
    ending: str = LAST_ROUND
    put_off: int = 0  # rounds that the player missed, and does not make up

    @property
    def highest_start(self) -> float:
        """The highest total that these points may be added to."""
        return self.ceiling - self.points if self.ceiling and self.points else inf


class Line(NamedTuple):
    """A turn as it counts."""

    points: int
    total: int
    penalty: int = 0
    void: Void = ""  # why it does not count


class Score(NamedTuple):
    """Where a player stands between two turns."""

    total: int = 0
    on_board: bool = False
    farkles: int = 0  # in a row, since the last penalty

    @property
    def form(self) -> "Score":
        """Only what decides how the next turns count."""
        return Score(0, self.on_board, min(self.farkles, FARKLES_FOR_PENALTY - 1))

    def plus(self, points: int) -> "Score":
        return Score(self.total + points, self.on_board, self.farkles)

    def after(self, entry: Entry) -> "Score":
        if not entry.points:
            farkles = self.farkles + 1
            penalty = entry.penalty if farkles >= FARKLES_FOR_PENALTY else 0
            return Score(self.total - penalty, self.on_board, 0 if penalty else farkles)
        if self._voids(entry):
            return Score(self.total, self.on_board)
        return Score(self.total + entry.points, on_board=True)

    def line(self, entry: Entry) -> Line:
        after = self.after(entry)
        if not entry.points:
            return Line(0, after.total, penalty=self.total - after.total)
        return Line(entry.points, after.total, void=self._voids(entry))

    def _voids(self, entry: Entry) -> Void:
        if not self.on_board and entry.points < entry.opening:
            return "below_opening"
        return "past_target" if self.total > entry.highest_start else ""

    def late_line(self, entry: Entry) -> Line:
        return Line(entry.points, self.total, void="after_the_end")


class Account(NamedTuple):
    """A player's turns as they count."""

    lines: tuple[Line, ...]
    farkles: int  # in a row, since the last penalty
