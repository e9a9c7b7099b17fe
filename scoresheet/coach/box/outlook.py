"""Best play in one turn of a box game, from a finished solution."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

from rules.box import joker, judging
from rules.box.card import Card, Entry
from rules.box.declaration import DeclaredBox
from rules.box.sheet import BoxSheet
from rules.dice import FACES, Roll, parts_of
from rules.moves import Spot

from .. import solutions
from ..solutions import RuleSet
from .keeps import keeps
from .positions import Part, outcomes_of, positions


class Play(NamedTuple):
    """Dice to keep, or else a box to fill."""

    expected: float  # the player's final total
    keep: Roll | None = None
    box: str = ""
    points: int = 0
    wins: bool = False  # the game, at once


class Outlook:
    """Without a solution it looks no further than this turn's points."""

    def __init__(self, card: Card, solution: Sequence[float] | None) -> None:
        self.card, self._solution = card, solution
        self._known = positions(card.declaration)
        self._keeps = keeps(card.declaration.dice)
        self._lower, self._upper = self._known.of(card)
        self._times = card.declaration.column(1).times
        self._by_rolls_left: dict[int, list[list[float]]] = {}

    @property
    def expected(self) -> float:
        """Before the turn's first roll."""
        return self._total + self._times * self._gain(self._lower, self._upper)

    def plays(self, roll: Roll, rolls_left: int, first_roll: bool = False) -> list[Play]:
        """A win comes first, then the best; of equals, the one that rolls the fewest dice."""
        plays = self._placings(roll, first_roll)
        if rolls_left:
            averages = self._averages(rolls_left)
            place = self._keeps.place
            parts = reversed(parts_of(tuple(sorted(roll)))[:-1])
            plays += (Play(averages[len(keep)][place[keep]], keep) for keep in parts)
        return sorted(plays, key=lambda play: (not play.wins, -round(play.expected, 9)))

    def writing(self, roll: Roll, box: str, points: int, first_roll: bool = False) -> Play:
        """The play of writing these points, even if the roll scores more or belongs elsewhere."""
        for play in self._placings(roll, first_roll):
            if (play.box, play.points) == (box, points):
                return play
        return Play(self._worth(self.card.declaration.box[box], points), None, box, points)

    def _gain(self, lower: Part, upper: Part) -> float:
        return self._solution[self._known.number(lower, upper)] if self._solution else 0

    def _worth(self, box: DeclaredBox, points: int) -> float:
        lower, upper = self._lower, self._upper
        if box.face:
            upper, bonus = self._known.after(upper, box, points)
        else:
            lower, bonus = self._known.after(lower, box, points)
        return self._total + self._times * (points + bonus + self._gain(lower, upper))

    @cached_property
    def _total(self) -> int:
        return self.card.total

    def _placings(self, roll: Roll, first_roll: bool) -> list[Play]:
        declaration, plays = self.card.declaration, []
        entry = Entry(0, roll, first_roll)
        for spot in joker.offer(self.card, roll, first_roll).points:
            box, verdict = declaration.box[spot.box], judging.judge(self.card, spot, entry)
            points, wins = verdict.points, verdict.wins
            worth = self._total + self._times * points if wins else self._worth(box, points)
            extra = self._times * declaration.extra_points * verdict.earns_extra
            plays.append(Play(worth + extra, None, box.key, points, wins))
        return plays

    def _last_roll(self) -> list[float]:
        best = [max(choices) for choices in zip(*map(self._in, self.card.open_spots), strict=True)]
        for roll in self._known.alike_rolls:
            plays = self._placings(roll, first_roll=False)
            best[self._keeps.place[roll]] = max(play.expected for play in plays)
        return best

    def _in(self, spot: Spot) -> list[float]:
        """What each roll is worth there."""
        box = self.card.declaration.box[spot.box]
        may_score = not self.card.only_scratch(spot)
        outcomes = outcomes_of(self.card.declaration, box)
        worth = {points: self._worth(box, points * may_score) for points in outcomes}
        return [worth[points] for points in self._known.scores[box, False]]

    def _averages(self, rolls_left: int) -> list[list[float]]:
        """For each keep, by size: what it is worth once the other dice have fallen."""
        if rolls_left not in self._by_rolls_left:
            sizes = [self._last_roll() if rolls_left == 1 else self._best_keep(rolls_left - 1)]
            for links in reversed(self._keeps.one_more):
                at = sizes[0].__getitem__
                sizes.insert(0, [sum(map(at, more)) / len(FACES) for more in links])
            self._by_rolls_left[rolls_left] = sizes
        return self._by_rolls_left[rolls_left]

    def _best_keep(self, rolls_left: int) -> list[float]:
        best, *larger = self._averages(rolls_left)
        for links, averages in zip(self._keeps.one_fewer[1:], larger, strict=True):
            at = best.__getitem__
            best = [max(own, *map(at, fewer)) for own, fewer in zip(averages, links, strict=True)]
        return best


def outlook_for(sheet: BoxSheet, player: int) -> Outlook:
    """Raises `NotReady` while the solution is being built."""
    return _outlook(sheet.card(player), RuleSet.of(sheet))


@lru_cache(maxsize=16)
def _outlook(card: Card, rules: RuleSet) -> Outlook:
    return Outlook(card, solutions.get(rules))
