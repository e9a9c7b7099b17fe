"""The tally of rolls that a player has not used, in a game that lets them carry over."""

from ..errors import Illegal
from ..text import _, ngettext
from .card import Card
from .declaration import ROLLS_A_TURN

NAME = _("Saved rolls")
STEPS = (-2, -1, 1, 2)


def objection(card: Card, step: int) -> Illegal | None:
    """What forbids saving (or, below 0, spending) this many now."""
    if step > 0 and card.saved_rolls + step > card.saved_before + _most_a_turn(card):
        return _too_many(card)
    return obstacle(card, step)


def obstacle(card: Card, step: int) -> Illegal | None:
    """What forbids it even in a stored game, which may have caught up on several turns at once."""
    if card.saved_rolls + step < 0:
        text = _("There are not that many saved rolls: the tally is %(n)s.", n=card.saved_rolls)
        return Illegal("no_saved_rolls", text)
    turns = min(
        len(card.entries) + 1, len(card.declaration.spots)
    )  # with the one being written down
    if step > 0 and card.saved_rolls + step > _most_a_turn(card) * turns:
        return _too_many(card)
    return None


def _most_a_turn(card: Card) -> int:
    return card.declaration.rolls - 1  # the first roll is always made


def _too_many(card: Card) -> Illegal:
    if card.declaration.rolls == ROLLS_A_TURN:
        text = _("A turn can save two rolls at most. Fill a box before saving more.")
    else:
        text = ngettext(
            "A turn can save %(count)s roll at most. Fill a box before saving more.",
            "A turn can save %(count)s rolls at most. Fill a box before saving more.",
            _most_a_turn(card),
        )
    return Illegal("too_many_saved_rolls", text)
