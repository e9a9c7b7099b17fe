"""The games on offer. The first is the one that a first visit shows."""

from .game import Game
from .yahtzee import YAHTZEE

GAMES: dict[str, Game] = {game.key: game for game in (YAHTZEE,)}

DEFAULT_GAME = next(iter(GAMES.values()))
