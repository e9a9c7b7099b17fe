"""All that matters about a card for the rest of the game, numbered for a solution.

A position has an upper part and a lower part. Only those that play can reach are numbered, and
all upper sums that have settled the bonus, either way, are one.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import combinations, product
from typing import NamedTuple

from rules.box import joker, solvable
from rules.box.card import Card, Entry
from rules.box.declaration import Declaration, DeclaredBox
from rules.moves import Spot

from .keeps import keeps

Boxes = frozenset[DeclaredBox]


class Part(NamedTuple):
    """Of the upper boxes, or of the lower ones."""

    filled: Boxes
    scored: Boxes  # those of them that open the way to something, and were not scratched
    short: int = 0  # of the bonus, as `solvable.shortfall` has it


class Positions:
    """Each list has the fullest cards first, so a position depends only on earlier ones."""

    def __init__(self, declaration: Declaration) -> None:
        self.declaration = declaration
        self.openers = solvable.openers(declaration)
        self.alike_rolls = declaration.alike_rolls if declaration.alike_box else ()
        self.spot = {box: Spot(box.key) for box in declaration.boxes}
        self._best = {box: declaration.values[box.key].best for box in declaration.boxes}
        self._rooms: dict[Boxes, int] = {}

    @cached_property
    def scores(self) -> dict[tuple[DeclaredBox, bool], list[int]]:
        """What each roll scores in a box, by whether it is the turn's first. Jokers aside."""
        rolls = keeps(self.declaration.dice).rolls
        scores = {}
        opened = Card(
            self.declaration, {self.spot[box]: Entry(self._best[box]) for box in self.openers}
        )
        for box, first in product(self.declaration.boxes, (False, True)):
            takes = joker.takes(opened, self.spot[box], first)
            scores[box, first] = [box.score(roll, first) if takes else 0 for roll in rolls]
        return scores

    @cached_property
    def boxes(self) -> list[DeclaredBox]:
        """In a fixed order, so that sheets which only list them otherwise share a solution."""
        return sorted(self.declaration.boxes, key=self._nature)

    @cached_property
    def uppers(self) -> list[Part]:
        return [
            Part(filled, scored, short)
            for filled in _fullest_first([box for box in self.boxes if box.face])
            for scored in self._may_have_scored(filled)
            for short in sorted(solvable.shortfalls(self.declaration, tuple(filled)))
        ]

    @cached_property
    def lowers(self) -> list[Part]:
        return [
            Part(filled, scored)
            for filled in _fullest_first([box for box in self.boxes if not box.face])
            for scored in self._may_have_scored(filled)
        ]

    @cached_property
    def upper_number(self) -> dict[Part, int]:
        return {upper: i for i, upper in enumerate(self.uppers)}

    @cached_property
    def lower_number(self) -> dict[Part, int]:
        return {lower: i for i, lower in enumerate(self.lowers)}

    def __len__(self) -> int:
        return len(self.lowers) * len(self.uppers)

    def number(self, lower: Part, upper: Part) -> int:
        return self.lower_number[lower] * len(self.uppers) + self.upper_number[upper]

    def of(self, card: Card) -> tuple[Part, Part]:
        filled = frozenset(box for box, spot in self.spot.items() if spot in card.entries)
        scored = frozenset(box for box in self.openers if card.points(self.spot[box]))
        upper = filled & set(self.declaration.upper)
        short = self._shortfall(upper, card.sums[1].short_of_bonus)
        return Part(filled - upper, scored - upper), Part(upper, scored & upper, short)

    def after(self, part: Part, box: DeclaredBox, points: int) -> tuple[Part, int]:
        """The box's own part once these points are in it, and the bonus that they bring."""
        filled = part.filled | {box}
        scored = part.scored | {box} if points and box in self.openers else part.scored
        if not part.short:
            return Part(filled, scored), 0
        if part.short == solvable.WON:
            return Part(filled, scored, self._shortfall(filled, 0)), points
        over = points - part.short
        bonus = self.declaration.upper_bonus
        earned = bonus.points + over * bonus.excess if over >= 0 else 0
        return Part(filled, scored, self._shortfall(filled, -over)), earned

    def card(self, lower: Part, upper: Part) -> Card:
        """One that stands for the position, to ask the rules what it allows."""
        entries = {self.spot[box]: _SCRATCH for box in lower.filled | upper.filled}
        entries |= {self.spot[box]: Entry(self._best[box]) for box in lower.scored | upper.scored}
        return Card(self.declaration, entries)

    def _nature(self, box: DeclaredBox) -> tuple[object, ...]:
        scores = self.scores[box, False], self.scores[box, True]
        return not box.face, box.face, scores, bool(box.after), box in self.openers

    def _may_have_scored(self, filled: Boxes) -> Iterator[Boxes]:
        return _fullest_first([box for box in self.boxes if box in filled & self.openers])

    def _shortfall(self, filled: Boxes, short: int) -> int:
        if filled not in self._rooms:
            self._rooms[filled] = sum(
                self._best[box] for box in self.declaration.upper if box not in filled
            )
        return solvable.shortfall(self.declaration, short, self._rooms[filled])


@lru_cache(maxsize=16)
def positions(declaration: Declaration) -> Positions:
    return Positions(declaration)


def outcomes_of(declaration: Declaration, box: DeclaredBox) -> list[int]:
    """Whatever can be written in it, from the scratch upward."""
    return [0, *declaration.values[box.key].legal()]


_SCRATCH = Entry(0)


def _fullest_first(boxes: Sequence[DeclaredBox]) -> Iterator[Boxes]:
    for count in range(len(boxes), -1, -1):
        yield from map(frozenset, combinations(boxes, count))
