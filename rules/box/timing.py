"""At which turn an entry happened, and whether judging it there makes a difference."""

from collections import Counter
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from ..errors import Refusal
from ..moves import BoxMove, EnterPoints, EnterRoll, Spot
from . import judging
from .card import Card, Entry

if TYPE_CHECKING:
    from .sheet import BoxSheet


class Cleared(NamedTuple):
    player: int
    spot: Spot
    card: Card  # while it still had the entry


def turn_of(sheet: "BoxSheet", move: EnterPoints | EnterRoll) -> float:
    """A correction keeps its turn, as does an entry that is cleared and written again."""
    card = sheet.card(move.player)
    if entry := card.entries.get(move.spot):
        return entry.turn
    if again := written_again(sheet, move):
        return again.card.entries[again.spot].turn
    earned = [entry.turn for spot, entry in card.entries.items() if card.earned_extra(spot)]
    if earned and move.box == sheet.declaration.alike_box:  # the 50 that they have waited for
        return min(earned) - 0.5
    return sheet.written + 1


def written_again(sheet: "BoxSheet", move: EnterPoints | EnterRoll) -> Cleared | None:
    """The entry that was just cleared, if this is the same one, for whichever player."""
    cleared = sheet.just_cleared
    if cleared is None or move.was is not None or cleared.spot.box != move.box:
        return None
    entry = cleared.card.entries[cleared.spot]
    if isinstance(move, EnterPoints):
        is_same = move.points == entry.points > 0
    elif entry.dice:
        is_same = sorted(move.dice) == sorted(entry.dice)
    else:
        is_same = sheet.declaration.box[move.box].score(move.dice) == entry.points > 0
    return cleared if is_same else None


def matters(sheet: "BoxSheet", move: BoxMove) -> bool:
    """Whether the move must be marked `in_turn`. Without the mark, older versions read the file."""
    if _is_simply_the_next(sheet, move):
        return False
    marked, unmarked = (_outcome(sheet, replace(move, in_turn=mark)) for mark in (True, False))
    return marked != unmarked


def _is_simply_the_next(sheet: "BoxSheet", move: BoxMove) -> bool:
    """Nearly every score is, and so need not be tried both ways."""
    card = sheet.card(move.player)
    if move.was is not None or sheet.just_cleared or move.spot not in card.open_spots:
        return False
    if move.box == sheet.declaration.alike_box and card.extras:
        return False
    if not isinstance(move, EnterPoints):
        return True
    verdict = judging.judge(card, move.spot, Entry(move.points, first_roll=move.first_roll))
    return not (verdict.earns_extra or verdict.wins)


def _outcome(sheet: "BoxSheet", move: BoxMove) -> object:
    try:
        after = sheet.apply(move)
    except Refusal as refusal:
        return refusal.code
    cards = [after.card(player.id) for player in sheet.players]
    return (
        [{spot: (e.points, e.wins) for spot, e in card.entries.items()} for card in cards],
        [Counter(card.extras) for card in cards],
        [question.answers[-1][1] for question in after.questions],
    )
