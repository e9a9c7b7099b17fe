"""The games on offer. The first is the one that a first visit shows."""

from .farkle.game import FARKLE
from .game import Game
from .games.generala import GENERALA
from .games.kniffel import KNIFFEL
from .games.maxi_yatzy import MAXI_YATZY
from .games.short import SHORT
from .games.triple_yahtzee import TRIPLE_YAHTZEE
from .games.yacht import YACHT
from .games.yahtzee import YAHTZEE
from .games.yamb import YAMB
from .games.yams import YAMS
from .games.yatzy import YATZY

_ALL = (
    YAHTZEE,
    YATZY,
    FARKLE,
    MAXI_YATZY,
    KNIFFEL,
    TRIPLE_YAHTZEE,
    YACHT,
    GENERALA,
    YAMS,
    YAMB,
    SHORT,
)

GAMES: dict[str, Game] = {game.key: game for game in _ALL}
DEFAULT_GAME = next(iter(GAMES.values()))
