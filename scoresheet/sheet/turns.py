"""Whose turn it is, as said to whoever holds the device."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from rules.players import Player, distinct_names, isolated
from rules.sheet import Sheet

from ..book.holders import Holder
from .short_names import shortened

_ROOM_FOR_A_NAME = 12


class Words(NamedTuple):
    player: int
    has_the_turn: str
    is_another: str  # empty for the holder's own, and on a device for everyone


def called(sheet: Sheet) -> dict[int, str]:
    """Names as they are said at the table: of a long one the first word, if no other has it."""
    names = distinct_names(sheet.players)
    firsts = [name.split()[0] for name in names.values()]
    cut = shortened(tuple(names.values()), _ROOM_FOR_A_NAME)
    said = tuple(
        first if short != name and firsts.count(first) == 1 else name
        for name, short, first in zip(names.values(), cut, firsts, strict=True)
    )
    return dict(zip(names, map(isolated, shortened(said, _ROOM_FOR_A_NAME)), strict=True))


def words(sheet: Sheet, holder: Holder) -> tuple[Words, ...]:
    return tuple(_words(id, name, holder) for id, name in called(sheet).items())


def _words(player: int, name: str, holder: Holder) -> Words:
    turn = _("It is %(name)s’s turn.") % {"name": name}
    if holder.players and player not in holder.players:
        return Words(player, turn, _("You are writing for %(name)s.") % {"name": name})
    return Words(player, _("It is your turn.") if holder.players == (player,) else turn, "")


def remarks(sheet: Sheet, holder: Holder) -> dict[int, str]:
    """For each player, what to say to someone who is about to write for them."""
    said = {each.player: each for each in words(sheet, holder)}
    now = said[sheet.next_player.id] if sheet.next_player else None
    return {
        id: f"{each.is_another} {now.has_the_turn if now and now is not each else ''}".strip()
        for id, each in said.items()
    }


def is_own(sheet: Sheet, holder: Holder) -> bool:
    return sheet.next_player is not None and sheet.next_player.id in holder.players


def own_turn(sheet: Sheet, holder: Holder) -> str:
    """Tells one turn of the holder's from the next. Empty while it is another's."""
    player = sheet.next_player
    return f"{player.id}-{sheet.turns(player.id)}" if player and is_own(sheet, holder) else ""


def first_to_roll(sheet: Sheet, holder: Holder) -> Player:
    """Of the holder's players, the one who is up soonest. Without any, whoever has the turn."""
    own = (id for id in sheet.coming_turns if id in holder.players)
    players = {player.id: player for player in sheet.players}
    return next((players[id] for id in own), sheet.next_player or sheet.players[0])
