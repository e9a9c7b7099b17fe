"""What becomes of dice that were thrown after a move, when that move is undone."""

from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from .hand import Hand
from .moves import Throw
from .sheet import Sheet


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Bundle(Throw):
    """A player's throws in a row, which stands in for them while a log is replayed.

    A long turn can then pass through any number of undos without each throw being judged again.
    """

    parts: tuple[Throw, ...]
    before: Hand
    after: Sheet

    @classmethod
    def of(cls, parts: Sequence[Throw], before: Sheet, after: Sheet) -> "Bundle":
        first = parts[0]
        hand = before.hand(parts[0].player)
        if first.was is None and not hand:
            first = replace(first, was=0)  # so that the turn waits, and is not added to another
        parts = (first, *parts[1:])
        return cls(
            player=first.player, was=first.was, thrown=(), parts=parts, before=hand, after=after
        )

    def thrown_on(self, sheet: Sheet) -> Sheet | None:
        """The sheet after all the throws; None if they have to be judged one by one."""
        hand = sheet.hand(self.player)
        if hand is not self.before and (hand or self.before):
            return None
        return sheet.with_hand_of(self.after, self.player)


def singly(throw: Throw) -> Iterator[Throw]:
    ahead = [throw]
    while ahead:
        if isinstance(part := ahead.pop(), Bundle):
            ahead += reversed(part.parts)
        else:
            yield part


class Shelf:
    """Throws that were made after a move that has been undone, until their turn comes again."""

    def __init__(self, throws: Sequence[Throw]) -> None:
        self._by_player: defaultdict[int, deque[tuple[int, Throw]]] = defaultdict(deque)
        self._front = 0
        for throw in reversed(throws):
            self.put_in_front(throw)

    @property
    def throws(self) -> tuple[Throw, ...]:
        ranked = sorted(item for queue in self._by_player.values() for item in queue)
        return tuple(throw for _rank, part in ranked for throw in singly(part))

    def put_in_front(self, throw: Throw) -> None:
        self._front -= 1
        self._by_player[throw.player].appendleft((self._front, throw))

    def take_due(self, sheet: Sheet) -> Throw | None:
        """The first throw that need not wait. One that begins a turn waits for an empty hand."""
        heads = (queue[0] for queue in self._by_player.values() if queue)
        due = [(rank, t) for rank, t in heads if t.was != 0 or not sheet.hand(t.player)]
        if not due:
            return None
        _rank, throw = min(due)
        self._by_player[throw.player].popleft()
        return throw
