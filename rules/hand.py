"""The dice of a turn that is rolled on the screen: each throw, and what was held before it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from .dice import FACES, Roll
from .errors import Illegal
from .moves import Throw
from .text import _, ngettext

Hand = Sequence[Throw]


class Throws(Sequence[Throw]):
    """A hand and one more throw. It shares that hand, because a Farkle turn has no set length."""

    def __init__(self, earlier: Hand, last: Throw) -> None:
        self._earlier = earlier
        self._last = last
        self._length = len(earlier) + 1

    def __len__(self) -> int:
        return self._length

    def __iter__(self) -> Iterator[Throw]:
        hand: Hand = self
        later = []
        while isinstance(hand, Throws):
            later.append(hand._last)
            hand = hand._earlier
        return iter((*hand, *reversed(later)))

    def __getitem__(self, index: Any) -> Any:
        return self._last if index == -1 else tuple(self)[index]


def check_held(held: Roll, showing: Roll) -> None:
    if not Counter(held) <= Counter(showing):
        raise Illegal("illegal_dice", _("Only dice that were rolled can be held."))


def check_thrown(thrown: Roll, count: int) -> None:
    if not count:
        raise Illegal("illegal_dice", _("All the dice are held. Let one go to roll again."))
    if len(thrown) != count or not set(thrown) <= set(FACES):
        text = ngettext(
            "This roll is %(count)s die, from 1 to 6.",
            "This roll is %(count)s dice, each from 1 to 6.",
            count,
        )
        raise Illegal("illegal_dice", text)
