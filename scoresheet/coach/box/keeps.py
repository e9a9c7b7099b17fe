"""Every handful of dice that can be kept, and how one die more or fewer links them."""

from functools import cache

from rules.dice import FACES, Roll, distinct_rolls


class Keeps:
    """Lists are by the number of dice; a link is a place in the neighbouring size's list."""

    def __init__(self, dice: int) -> None:
        # Those with the most faces first, so the keeps that have an nth link are at the front.
        self.of_size = [
            sorted(distinct_rolls(size), key=lambda keep: -len(set(keep)))
            for size in range(dice + 1)
        ]
        self.rolls = self.of_size[-1]
        self.place = {keep: i for keeps in self.of_size for i, keep in enumerate(keeps)}
        self.one_more = [[self._more(keep) for keep in keeps] for keeps in self.of_size[:-1]]
        self.one_fewer = [[self._fewer(keep) for keep in keeps] for keeps in self.of_size]

    def _more(self, keep: Roll) -> list[int]:
        return [self.place[tuple(sorted((*keep, face)))] for face in FACES]

    def _fewer(self, keep: Roll) -> list[int]:
        return [self.place[keep[:i] + keep[i + 1 :]] for i in map(keep.index, set(keep))]


@cache
def keeps(dice: int) -> Keeps:
    return Keeps(dice)
