"""What the coach of each shape of game can do. Each `S` is that game's own class of sheet."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from typing import Any, Generic, NamedTuple

from rules.dice import Roll
from rules.moves import Move, PlayerMove
from rules.players import Player

from ..sheet.display import S
from ..sheet.tapped import Tapped
from .solutions import RuleSet
from .tips import Tip


class Choice(NamedTuple):
    """A decision that a player made, beside the best one."""

    player: int
    turn: int
    dice: Roll
    made: str
    best: str
    cost: float  # in points, on average


class Question(NamedTuple):
    """What the `advise` command asks about."""

    player: int
    roll: Roll
    rolls_left: int | None
    kept: list[Roll]  # from the turn's earlier rolls


# Each play in words, and as `advise --json` prints it.
Advice = list[tuple[Tip, dict[str, object]]]


class Coach(ABC, Generic[S]):
    """Best play. Whatever needs a solution that is still being worked out raises `NotReady`."""

    counts_by_turn: bool  # its figures are points a turn, not final scores
    hand_template: str  # the on-screen dice

    @abstractmethod
    def on_roll(self, sheet: S, tapped: Tapped) -> dict[str, Any]:
        """The context of `coach/advice.html`."""

    @abstractmethod
    def hand(self, sheet: S, player: int, held: Roll) -> dict[str, Any]:
        """The context of `hand_template`."""

    def at_stake(self, sheet: S, player: int) -> int:
        """The points that the turn on the on-screen dice could still lose."""
        return 0

    @abstractmethod
    def get_ready(self, sheet: S, player: int) -> None:
        """Start on whatever advice for this player will need."""

    @abstractmethod
    def par(self, sheet: S) -> float:
        """What best play averages."""

    def caveat(self, sheet: S) -> str:
        """What its figures leave out under these rules, if anything."""
        return ""

    def lack_on_device(self, sheet: S) -> str:
        """Why the on-device build has no best play for these rules, if it has none."""
        return ""

    @abstractmethod
    def heading_for(self, sheet: S, player: int) -> float:
        """The player's figure to set against par, during the game."""

    @abstractmethod
    def result(self, sheet: S, player: int) -> float:
        """The player's figure to set against par, after the game."""

    @abstractmethod
    def judge(self, sheet: S, move: Move, final: S) -> Iterator[Choice]:
        """The decisions in a move made on `sheet`, in a game that has come to `final`."""

    @abstractmethod
    def choose(self, sheet: S, player: Player) -> PlayerMove | Roll:
        """The computer's entry for the dice that are showing, or else the dice that it holds."""

    @abstractmethod
    def advise(self, sheet: S, question: Question, solve: Callable[[RuleSet], None]) -> Advice:
        """Every play, best first. `solve` returns once the rules' solution is there."""
