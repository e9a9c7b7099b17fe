"""The moves. Every change to a game is one; `was` is what it expects to find."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, datetime
from typing import NamedTuple

from .dice import Roll
from .options import Value
from .players import Setup


class Spot(NamedTuple):
    """Where on a player's card an entry goes."""

    box: str
    column: int = 1


class Result(NamedTuple):
    """All that is known of a game without a sheet."""

    day: date | None
    totals: tuple[tuple[str, int], ...]  # each player's name and total, in seat order
    note: str = ""
    options: Mapping[str, Value] | None = None  # those that set its scale, if that is known

    @property
    def version(self) -> int:
        """The lowest version of the game file that holds it."""
        return 2 if self.options is None else 3


@dataclass(frozen=True, kw_only=True)
class Move:
    id: str = ""
    at: datetime | None = None

    @property
    def version(self) -> int:
        """The lowest version of the game file that holds this move."""
        return 1


@dataclass(frozen=True, kw_only=True)
class PlayerMove(Move):
    player: int
    was: int | None = None


@dataclass(frozen=True, kw_only=True)
class BoxMove(PlayerMove):
    """A move on one box. Without `was`, it expects the box to be empty."""

    box: str
    column: int = 1
    # The entry is judged at its own turn, and later ones follow. Set only where that matters.
    in_turn: bool = False

    @property
    def spot(self) -> Spot:
        return Spot(self.box, self.column)

    @property
    def version(self) -> int:
        return 3 if self.in_turn else 1


@dataclass(frozen=True, kw_only=True)
class EnterPoints(BoxMove):
    points: int
    first_roll: bool = False  # the dice came in one throw
    as_written: bool = False  # the player has said that it earns nothing more


@dataclass(frozen=True, kw_only=True)
class EnterRoll(BoxMove):
    dice: Roll
    paid: bool = False  # its extra was already counted by hand
    first_roll: bool = False  # the dice came in one throw
    asked: str = ""  # what the coach was asked in this turn; no rule reads it


@dataclass(frozen=True, kw_only=True)
class ClearBox(BoxMove):
    pass


@dataclass(frozen=True, kw_only=True)
class Transfer(PlayerMove):
    """An entry that was written in the wrong place goes to the right one, which must be empty."""

    to_player: int

    @property
    def version(self) -> int:
        return 2


@dataclass(frozen=True, kw_only=True)
class TransferBox(Transfer, BoxMove):
    to_box: str
    to_column: int = 1
    paid: bool = False  # its roll's extra was already counted by hand, for the other player

    @property
    def version(self) -> int:
        return 3 if self.in_turn else 2

    @property
    def to_spot(self) -> Spot:
        return Spot(self.to_box, self.to_column)


@dataclass(frozen=True, kw_only=True)
class CountExtra(PlayerMove):
    """One extra more or less. Without `was`, it applies to any count."""

    extra: int
    column: int = 1


@dataclass(frozen=True, kw_only=True)
class CountSavedRolls(PlayerMove):
    saved_rolls: int  # below 0 they are spent


@dataclass(frozen=True, kw_only=True)
class TurnMove(PlayerMove):
    """A move on one turn.

    Without `was` it is the player's next turn, and `turn`, if given, must be that one.
    """

    turn: int | None = None


@dataclass(frozen=True, kw_only=True)
class BankPoints(TurnMove):
    points: int
    asked: str = ""  # as in EnterRoll


@dataclass(frozen=True, kw_only=True)
class BankDice(TurnMove):
    kept: tuple[Roll, ...]
    asked: str = ""  # as in EnterRoll


@dataclass(frozen=True, kw_only=True)
class ClearTurn(TurnMove):
    pass


@dataclass(frozen=True, kw_only=True)
class TransferTurn(Transfer, TurnMove):
    """It becomes the other player's next turn. `to_turn`, if given, must be that one."""

    to_turn: int | None = None


@dataclass(frozen=True, kw_only=True)
class Throw(PlayerMove):
    """A roll of the on-screen dice. `was` counts the throws of this turn so far."""

    thrown: Roll
    held: Roll = ()  # of the dice that were showing; in Farkle, those set aside


@dataclass(frozen=True, kw_only=True)
class Draw(Move):
    """The roll for who starts: the players' dice in seat order, and then those of any tie."""

    draw: tuple[Roll, ...]


@dataclass(frozen=True, kw_only=True)
class ChangeSetup(Move):
    setup: Setup
    after: str | None = None  # the id of the change that it builds on; "" for none


@dataclass(frozen=True, kw_only=True)
class Correction(Move):
    """A result takes the place of the one that was recorded."""

    result: Result
    after: str | None = None  # the id of the correction that it builds on; "" for none

    @property
    def version(self) -> int:
        return self.result.version


@dataclass(frozen=True, kw_only=True)
class End(Move):
    end: bool  # False takes the game up again


@dataclass(frozen=True, kw_only=True)
class Note(Move):
    note: str


@dataclass(frozen=True, kw_only=True)
class Undo(Move):
    undo: str
