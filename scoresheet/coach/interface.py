"""What the coach of each shape of game can do. Each `S` is that game's own class of sheet."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Any, Generic, NamedTuple

from rules.dice import Roll
from rules.moves import PlayerMove, Throw
from rules.players import Player
from rules.text import Text

from ..sheet.display import S
from ..sheet.tapped import Tapped
from .solutions import RuleSet
from .tips import Tip


class Choice(NamedTuple):
    """A decision that a player made, beside the best one."""

    dice: Roll
    made: str
    best: str
    cost: float  # in points, on average
    harm: str = ""  # to the chance of winning, where points do not measure it


class Seen(NamedTuple):
    """The decisions that a move shows."""

    choices: tuple[Choice, ...] = ()
    is_all: bool = False  # the move had no other


class Written(NamedTuple):
    """A turn as the sheet has it in the end."""

    number: int
    move: PlayerMove  # that would have written it so at once


class Baseline(NamedTuple):
    """What a player's score is set against, to tell luck from choices."""

    average: float  # of best play
    for_the_lead: int | None = None  # the points of turns in which best play is not after points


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
    blind_spot: Text  # what the review cannot see of a turn with real dice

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
    def baseline(self, starts: Sequence[S], final: S, player: int) -> Baseline | None:
        """For the player's turns, which began on `starts`. None if no average fits them."""

    @abstractmethod
    def judge_throw(self, sheet: S, move: Throw) -> Seen:
        """The dice that were held for a throw made on `sheet`."""

    @abstractmethod
    def judge_entry(self, sheet: S, move: PlayerMove) -> Seen:
        """The decisions in the move that ends a turn on `sheet`."""

    @abstractmethod
    def as_written(self, move: PlayerMove, after: S, final: S) -> Written | None:
        """What has become of the turn that this move added. None if it was corrected away."""

    @abstractmethod
    def choose(self, sheet: S, player: Player) -> PlayerMove | Roll:
        """The computer's entry for the dice that are showing, or else the dice that it holds."""

    @abstractmethod
    def advise(self, sheet: S, question: Question, solve: Callable[[RuleSet], None]) -> Advice:
        """Every play, best first. `solve` returns once the rules' solution is there."""
