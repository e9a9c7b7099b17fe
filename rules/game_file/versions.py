"""The versions of the game file.

A reader ignores keys that it does not know, so an old one would mis-score a game that uses newer
ones. A file therefore states the lowest version that holds it. Each option, choice and move says
which version it needs.
"""

from collections.abc import Iterable

from ..game import Game
from ..moves import ChangeSetup, Move
from ..players import Setup
from ..sheet import Sheet

FIRST = 1
NEWEST = 3


def of_start(start: Sheet) -> int:
    if start.result:
        return start.result.version
    return 2 if start.game.own_sheet else of_setup(start.game, start.setup)


def of_setup(game: Game, setup: Setup) -> int:
    chosen = game.choose(setup.options)
    return max((option.version_for(chosen[option.key]) for option in game.options), default=FIRST)


def of_moves(game: Game, moves: Iterable[Move]) -> int:
    return max((_of_move(game, move) for move in moves), default=FIRST)


def _of_move(game: Game, move: Move) -> int:
    if isinstance(move, ChangeSetup):
        return max(move.version, of_setup(game, move.setup))
    return game.version_for(move)
