"""The dice of a turn that is rolled on the screen: each throw, and what was held before it."""

from collections import Counter

from .dice import FACES, Roll
from .errors import Illegal
from .moves import Throw
from .text import _, ngettext

Hand = tuple[Throw, ...]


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
