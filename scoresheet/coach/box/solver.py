"""Works out, for every position, the points that best play still gains on average.

All positions with the same lower part and as many upper boxes filled are solved at once, as the
columns of one array. Its rows are outcomes (a box and its points), then rolls, then keeps.
"""

from collections.abc import Callable
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from rules.box import extras, joker
from rules.box.card import Card
from rules.box.declaration import Declaration, DeclaredBox
from rules.dice import FACES

from .keeps import keeps
from .positions import Part, outcomes_of, positions

Values = NDArray[np.float32]


def solve(declaration: Declaration, report: Callable[[float], None] = lambda share: None) -> bytes:
    # Once it has freed a block this large, glibc reuses memory instead of mapping it for each step.
    np.empty(30_000_000, np.uint8)
    return _Solver(declaration).solve(report)


class _Batch:
    """Upper parts with the same number of boxes filled, and where each outcome leads them."""

    def __init__(self, solver: "_Solver", uppers: list[Part]) -> None:
        known = solver.known
        self.columns = slice(known.upper_number[uppers[0]], known.upper_number[uppers[-1]] + 1)
        # What the rules allow does not depend on the sum, so one card stands for many columns.
        shapes = [upper._replace(short=0) for upper in uppers]
        self.shapes = {shape: i for i, shape in enumerate(dict.fromkeys(shapes))}
        self.card_of = np.array([self.shapes[shape] for shape in shapes])
        self.next = np.zeros((len(solver.upper_outcomes), len(uppers)), np.intp)
        self.gain = np.full(self.next.shape, -np.inf)
        for row, (box, points) in enumerate(solver.upper_outcomes):
            for column, upper in enumerate(uppers):
                if box not in upper.filled:
                    after, bonus = known.after(upper, box, points)
                    self.next[row, column] = known.upper_number[after]
                    self.gain[row, column] = points + bonus


class _Solver:
    def __init__(self, declaration: Declaration) -> None:
        self.declaration = declaration
        self.known = positions(declaration)
        links = keeps(declaration.dice)
        self.upper_outcomes = [
            (box, n) for box in declaration.upper for n in outcomes_of(declaration, box)
        ]
        self.lower_outcomes = [
            (box, n) for box in declaration.lower for n in outcomes_of(declaration, box)
        ]
        outcomes = self.upper_outcomes + self.lower_outcomes
        self.row = {(box.key, points): row for row, (box, points) in enumerate(outcomes)}
        self.box_of_row = np.array([declaration.boxes.index(box) for box, _points in outcomes])
        self.rows_of_box = {
            (box, first): np.array([self.row[box.key, points] for points in scores])
            for (box, first), scores in self.known.scores.items()
        }
        self.alike = [links.place[roll] for roll in self.known.alike_rolls]
        self.one_more = [np.array(size).T for size in links.one_more]
        self.one_fewer = [
            [np.array([keep[n] for keep in size if len(keep) > n]) for n in range(len(size[0]))]
            for size in links.one_fewer
        ]
        self._jokers: dict[object, NDArray[np.intp]] = {}
        self.solution = np.zeros((len(self.known.lowers), len(self.known.uppers)))

    def solve(self, report: Callable[[float], None]) -> bytes:
        by_count = groupby(self.known.uppers, key=lambda upper: len(upper.filled))
        batches = [_Batch(self, list(uppers)) for _count, uppers in by_count]
        for number, lower in enumerate(self.known.lowers):
            if lower.filled != self.known.lowers[number - 1].filled:
                self._jokers.clear()  # those cards do not come again
            after_lower = self._after_lower(lower)
            is_full = len(lower.filled) == len(self.declaration.lower)
            for batch in batches[1:] if is_full else batches:  # a full card gains nothing more
                after_upper = self.solution[number, batch.next] + batch.gain
                worth = np.concatenate([after_upper, after_lower[:, batch.columns]])
                cards = [self.known.card(lower, shape) for shape in batch.shapes]
                self.solution[number, batch.columns] = self._turn(worth, cards, batch)
            report((number + 1) / len(self.known.lowers))
        return self.solution.astype("<f4").tobytes()

    def _after_lower(self, lower: Part) -> NDArray[np.float64]:
        worth = np.full((len(self.lower_outcomes), len(self.known.uppers)), -np.inf)
        for row, (box, points) in enumerate(self.lower_outcomes):
            if box not in lower.filled:
                after, _bonus = self.known.after(lower, box, points)
                worth[row] = self.solution[self.known.lower_number[after]] + points
        return worth

    def _turn(
        self, worth: NDArray[np.float64], cards: list[Card], batch: _Batch
    ) -> NDArray[np.float64]:
        # Single precision is twice as quick, and exact enough for small differences from a base.
        base = worth.max(axis=0)
        outcomes = (worth - base).astype(np.float32)
        boxes = self._restrict(outcomes, cards, batch)
        rolls = self._written(outcomes, boxes, cards, batch, first=False)
        for _reroll in range(self.declaration.rolls - 1):
            rolls = self._best_keep(self._averages(rolls))
        if self.declaration.heeds_first_roll:  # it never pays less than a later roll
            rolls = np.maximum(rolls, self._written(outcomes, boxes, cards, batch, first=True))
        return np.asarray(base + self._averages(rolls)[0][0])

    def _restrict(self, worth: Values, cards: list[Card], batch: _Batch) -> list[DeclaredBox]:
        """Leave in `worth` what each card allows. Returns the boxes that are open on any."""
        offered = [{spot.box for spot in card.open_spots} for card in cards]
        is_open = np.array(
            [[box.key in keys for keys in offered] for box in self.declaration.boxes]
        )
        barred = np.where(is_open, np.float32(0), np.float32(-np.inf))
        worth += barred[:, batch.card_of].take(self.box_of_row, axis=0)
        boxes = [self.declaration.boxes[i] for i in np.flatnonzero(is_open.any(axis=1))]
        for box in boxes:
            if box.after:
                waits = np.array([card.only_scratch(self.known.spot[box]) for card in cards])
                scratch = self.row[box.key, 0]
                rows = slice(scratch, scratch + len(outcomes_of(self.declaration, box)))
                worth[rows] = np.where(waits[batch.card_of], worth[scratch], worth[rows])
        return boxes

    def _written(
        self,
        worth: Values,
        boxes: list[DeclaredBox],
        cards: list[Card],
        batch: _Batch,
        *,
        first: bool,
    ) -> Values:
        """What each roll is worth in its best box."""
        best: Values = worth[self.rows_of_box[boxes[0], first]]
        for box in boxes[1:]:
            np.maximum(best, worth.take(self.rows_of_box[box, first], axis=0), out=best)
        if joker.is_in_play(cards[0]):  # which, like the extras, the lower part decides
            rows = np.array([self._joker_rows(card, first) for card in cards])
            columns = np.arange(worth.shape[1])[:, None, None]
            best[self.alike] = worth[rows[batch.card_of], columns].max(axis=2).T
        if extras.can_earn(cards[0]):
            paid = [[extras.pays(card, roll) for roll in self.known.alike_rolls] for card in cards]
            best[self.alike] += (
                np.array(paid, np.float32)[batch.card_of].T * self.declaration.extra_points
            )
        return best

    def _joker_rows(self, card: Card, first: bool) -> NDArray[np.intp]:
        """For each face, the outcomes that the rules offer, repeated to a fixed length."""
        waiting = tuple(
            card.only_scratch(self.known.spot[b]) for b in self.declaration.boxes if b.after
        )
        if (key := (frozenset(card.entries), waiting, first)) not in self._jokers:
            offers = (joker.offer(card, roll, first).points for roll in self.known.alike_rolls)
            rows = ([self.row[spot.box, n] for spot, n in offer.items()] for offer in offers)
            width = len(self.declaration.boxes)
            self._jokers[key] = np.array([(row * width)[:width] for row in rows])
        return self._jokers[key]

    def _averages(self, rolls: Values) -> list[Values]:
        """For each keep, by size: what it is worth once the other dice have fallen."""
        sizes = [rolls]
        for first, *others in reversed(self.one_more):
            total = sizes[0].take(first, axis=0)
            for links in others:
                total += sizes[0].take(links, axis=0)
            total /= len(FACES)
            sizes.insert(0, total)
        return sizes

    def _best_keep(self, averages: list[Values]) -> Values:
        for size in range(1, len(averages)):
            for links in self.one_fewer[size]:
                front = averages[size][: len(links)]
                np.maximum(front, averages[size - 1].take(links, axis=0), out=front)
        return averages[-1]
