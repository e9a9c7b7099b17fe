"""The computer's play, a move at a time: the same throws and entries that a person makes."""

from rules.moves import PlayerMove
from rules.players import Player
from rules.sheet import Sheet

from . import coaches
from .throwing import Cup, throw


def next_move(sheet: Sheet, player: Player, cup: Cup) -> PlayerMove:
    if not sheet.hand(player.id):
        return throw(sheet, player.id, (), cup)
    choice = coaches.of(sheet).choose(sheet, player)
    return choice if isinstance(choice, PlayerMove) else throw(sheet, player.id, choice, cup)
