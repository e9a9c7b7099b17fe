"""Putting an entry on a card, at its turn.

A move that is not marked `in_turn` is judged as versions 1 and 2 of the game file say: by the card
as it is now, with no other entry touched. Stored games keep their totals that way.
"""

from dataclasses import replace
from itertools import takewhile

from ..moves import BoxMove, EnterPoints, EnterRoll, Spot
from . import entries, extras, judging
from .card import Card, Entry, Extra


def enter(card: Card, move: EnterPoints | EnterRoll, turn: float) -> Card:
    spot = move.spot
    entries.check_order(card, spot)
    then = card.before(turn) if move.in_turn else card.clear(spot)
    entry = replace(_entry(then, move), turn=turn)
    if isinstance(move, EnterPoints) and move.points == move.was:
        old = card.entries[spot]
        # Picking the value that is already there must not cost a roll its bonus.
        if entry.wins == old.wins and (card.earned_extra(spot) or not move.as_written):
            return card
    if move.in_turn:
        return judging.follow_up(card, judging.write(card, spot, entry))
    card = card.write(spot, entry)
    pays = entry.dice and not entry.as_written and extras.pays_in(then, entry.dice, spot)
    return extras.add(card, spot.column, spot) if pays else card


def _entry(then: Card, move: EnterPoints | EnterRoll) -> Entry:
    if isinstance(move, EnterRoll):
        entry = entries.of_roll(then, move.spot, move.dice, move.first_roll)
    else:
        entry = entries.of_points(then, move.spot, move.points, move.first_roll)
    return replace(
        entry,
        as_written=move.paid if isinstance(move, EnterRoll) else move.as_written,
        extras_were_off=not then.declaration.extra_points,
        was_asked=then.holds_the_fifty,
    )


def arrive(card: Card, spot: Spot, entry: Entry) -> Card:
    """The card as if an entry that is moved had been written here at its turn."""
    then = card.before(entry.turn)
    if then.waits_for(spot):
        entries.check_order(card, spot)
    scored = _in_another_box(then, spot, entry)
    moved = replace(entry, points=scored.points, dice=scored.dice, wins=scored.wins)
    return judging.write(card, spot, moved)


def _in_another_box(then: Card, spot: Spot, entry: Entry) -> Entry:
    if entry.dice:
        return entries.of_roll(then, spot, entry.dice, entry.first_roll)
    return entries.of_points(then, spot, entry.points, entry.first_roll)


def move_within(card: Card, old: Spot, new: Spot) -> Card:
    """For a move that is not `in_turn`, which goes by the order of writing."""
    earlier = takewhile(lambda item: item[0] != old, card.entries.items())
    then = Card(card.declaration, dict(earlier))
    entries.check_order(then, new)
    scored = _in_another_box(then, new, card.entries[old])
    entry = replace(card.entries[old], points=scored.points, dice=scored.dice, wins=scored.wins)
    written = dict((new, entry) if spot == old else (spot, e) for spot, e in card.entries.items())
    still_pays = entry.dice is not None and extras.pays_in(then, entry.dice, new)
    kept = tuple(
        Extra(new.column, new, extra.turn) if extra.spot == old else extra
        for extra in card.extras
        if extra.spot != old or still_pays
    )
    return replace(card, entries=written, extras=kept)


def move_for(player: int, spot: Spot, entry: Entry) -> EnterPoints | EnterRoll:
    """The move that writes this entry in an empty box."""
    where = vars(BoxMove(player=player, box=spot.box, column=spot.column))
    where |= {"first_roll": entry.first_roll}
    if entry.dice:
        return EnterRoll(**where, dice=entry.dice, paid=entry.as_written)
    return EnterPoints(**where, points=entry.points, as_written=entry.as_written)


def points_say_all(card: Card, spot: Spot) -> bool:
    """Whether an entry's points alone would write it again, without its dice."""
    entry = card.entries[spot]
    legal = (0, *card.declaration.values[spot.box].legal(entry.first_roll))
    return entry.points in legal and not (entry.wins or card.earned_extra(spot))
