"""Everyone's Farkle turns, and what follows from them, found without going through them all."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import NamedTuple

from ..options import Value
from . import column as columns
from .account import Account, Line, Score
from .column import Column, Written
from .endings import ROUND, Ending, allows_last_turn
from .targets import Target


class LastRound(NamedTuple):
    closer: int
    since: int  # the place of its first turn


@dataclass(frozen=True)
class History:
    seated: frozenset[int]
    target: Target
    turns: Mapping[int, Column] = field(default_factory=dict)  # also of those who were removed
    next_place: int = 0
    ending: Ending = field(default_factory=Ending)

    def column(self, player: int) -> Column | None:
        return self.turns.get(player) if player in self.seated else None

    def count(self, player: int) -> int:
        column = self.column(player)
        return column.count if column else 0

    def turn(self, player: int, index: int) -> Written:
        return columns.turn_at(self.turns[player], index)

    def add(self, player: int, points: int, options: Mapping[str, Value]) -> "History":
        turn = Written(points, self.next_place, options, self._put_off(player))
        turns = {**self.turns, player: columns.appended(self.turns.get(player), turn)}
        return History(self.seated, self.target, turns, self.next_place + 1, self.ending)

    def correct(self, player: int, index: int, turn: Written | None) -> "History":
        turns = dict(self.turns)
        if column := columns.replaced(turns.pop(player), index, turn):
            turns[player] = column
        return replace(self, turns=turns)

    def hand_over(self, turn: Written, player: int) -> "History":
        """With someone else's turn as the player's next.

        It keeps its place among everyone's turns, unless the player has had a turn since.
        """
        column = self.turns.get(player)
        if column and column.last > turn.place:
            return self.add(player, turn.entry.points, turn.options)
        moved = Written(turn.entry.points, turn.place, turn.options, self._put_off(player))
        turns = {**self.turns, player: columns.appended(column, moved)}
        return replace(self, turns=turns)

    def follow(self, seated: frozenset[int], target: int, ending: Ending) -> "History":
        changed = self.target.changed_to(target, self.next_place)
        if seated == self.seated and changed is self.target and ending == self.ending:
            return self
        return History(seated, changed, self.turns, self.next_place, ending)

    def _put_off(self, player: int) -> int:
        return self.ending.put_off.get(player, 0)

    @cached_property
    def last_round(self) -> LastRound | None:
        """It begins when a total first meets the target. Of several at once, the highest counts."""
        found = []
        for player in self.seated & self.turns.keys():
            column = self.turns[player]
            if reach := columns.reach(column, self.target):
                total, place = reach
                since = self.target.met_since(total) if place is None else place + 1
                found.append((since, -total, column.first, player))
        if not found:
            return None
        since, *_ties, closer = min(found)
        return LastRound(closer, since)

    @cached_property
    def _closing_round(self) -> int:
        """The furthest round that anyone had come to when the target was reached, or has now."""
        since = self.last_round.since if self.last_round else self.next_place
        played = (self.turns[player] for player in self.seated & self.turns.keys())
        return max((columns.round_before(column, since) for column in played), default=0)

    def _allows_last_turn(self, ending: str, rounds_played: int) -> bool:
        closing_round = self._closing_round if ending == ROUND else 0  # no other ending asks
        return allows_last_turn(ending, rounds_played, closing_round)

    def is_done(self, player: int) -> bool:
        if self.last_round is None:
            return False
        column = self.column(player)
        closer, since = self.last_round
        if player == closer or (column and column.last >= since):
            return True
        played = self.count(player) + self._put_off(player)
        return not self._allows_last_turn(self.ending.rule, played)

    def in_time(self, player: int) -> int:
        """How many of the player's turns came before the end of the game."""
        column = self.column(player)
        if column is None or self.last_round is None or column.last < self.last_round.since:
            return self.count(player)
        before = columns.count_before(column, self.last_round.since)
        if player == self.last_round.closer:
            return before
        last = self.turn(player, before).entry
        return before + self._allows_last_turn(last.ending, before + last.put_off)

    def opened_within(self, player: int, count: int) -> bool:
        """Whether one of the player's first so many turns put them on the board."""
        return self.score(player, count).on_board

    def score(self, player: int, count: int | None = None) -> Score:
        """The player's score now, or after their first so many turns."""
        column = self.column(player)
        in_time = self.in_time(player)
        counted = in_time if count is None else min(count, in_time)
        return columns.score_after(column, counted) if column else Score()

    def line(self, player: int, index: int) -> Line:
        entry = self.turn(player, index).entry
        before = self.score(player, index)
        return before.line(entry) if index < self.in_time(player) else before.late_line(entry)

    def account(self, player: int) -> Account:
        return _account(self.column(player), self.in_time(player))


# Not kept on each sheet: a game's sheets would together hold the square of its turns.
@lru_cache(maxsize=32)
def _account(column: Column | None, in_time: int) -> Account:
    score = Score()
    lines = []
    for index, turn in enumerate(column or ()):
        if index < in_time:
            lines.append(score.line(turn.entry))
            score = score.after(turn.entry)
        else:
            lines.append(score.late_line(turn.entry))
    return Account(tuple(lines), score.farkles)
