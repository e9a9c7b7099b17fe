"""The games on offer. The first is the one that a first visit shows."""

from .farkle import FARKLE
from .game import Game
from .kniffel import KNIFFEL
from .maxi_yatzy import MAXI_YATZY
from .triple_yahtzee import TRIPLE_YAHTZEE
from .yahtzee import YAHTZEE
from .yatzy import YATZY

_ALL = (
    YAHTZEE,
    YATZY,
    FARKLE,
    MAXI_YATZY,
    KNIFFEL,
    TRIPLE_YAHTZEE,
)

GAMES: dict[str, Game] = {game.key: game for game in _ALL}
DEFAULT_GAME = next(iter(GAMES.values()))
