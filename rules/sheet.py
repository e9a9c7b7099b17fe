"""A game at one moment. What all games share: seats, turns, standings and the end."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cached_property
from typing import Self

from . import draw, hand, latecomers
from .dice import FIVE_ALIKE, Alike, Roll
from .errors import Illegal, Refusal, Stale
from .game import Game
from .hand import Hand
from .latecomers import Latecomer
from .moves import ChangeSetup, Draw, End, Move, Note, PlayerMove, Result, Throw, Transfer
from .players import Player, Setup, distinct_names, isolated
from .text import Text, _

MAX_REMOVED = 100
TURNS_FORESEEN = 24


@dataclass(frozen=True)
class Standing:
    place: int
    player: Player
    total: int


@dataclass(frozen=True)
class Answer:
    label: Text
    adds: Mapping[str, bool] = field(default_factory=dict)  # to the fields of the move


@dataclass(frozen=True)
class Doubt:
    """A legal move that is probably a slip, so a person should be asked first."""

    question: Text
    answers: tuple[Answer, ...]


@dataclass(frozen=True)
class Question:
    """What a sheet cannot tell of an entry that is written. Each answer is a move that settles it.

    The last answer leaves the entry as it is.
    """

    text: Text
    answers: tuple[tuple[Text, PlayerMove], ...]


@dataclass(frozen=True, kw_only=True)
class Sheet(ABC):
    game: Game
    setup: Setup
    setup_id: str = ""  # of the move that last changed the set-up
    removed: tuple[Player, ...] = ()
    ended: bool = False  # early, by the table's choice
    note: str = ""
    hands: Mapping[int, Hand] = field(default_factory=dict)  # of turns not yet written down
    drawn: tuple[draw.Round, ...] = ()  # for who starts
    latecomers: Mapping[int, Latecomer] = field(default_factory=dict)

    @abstractmethod
    def turns(self, player: int) -> int: ...

    @abstractmethod
    def total(self, player: int) -> int: ...

    @abstractmethod
    def has_turns_left(self, player: int) -> bool: ...

    @abstractmethod
    def report(self, player: int) -> dict[str, object]:
        """A player's scores, as `score --json` prints them."""

    @abstractmethod
    def showing(self, player: int) -> Roll:
        """The on-screen dice that the player may now hold."""

    @abstractmethod
    def dice_to_throw(self, player: int, held: Roll) -> int:
        """Refuses if the player may not roll on with these held."""

    @property
    @abstractmethod
    def dice_to_draw(self) -> int:
        """How many each player rolls for who starts."""

    @abstractmethod
    def _enter(self, move: PlayerMove) -> Self: ...

    @abstractmethod
    def _describe_entry(self, move: PlayerMove) -> Text: ...

    @abstractmethod
    def _follow_setup(self) -> Self:
        """Bring the scores in line with a set-up that has just changed."""

    @property
    def rounds(self) -> int | None:
        """How many rounds the game has, if that is known beforehand."""
        return None

    @property
    def is_last_round(self) -> bool:
        """In a game that runs until someone brings about its end."""
        return False

    @property
    def won_outright(self) -> Player | None:
        """Who has won by one roll, whatever the totals. That finishes the game."""
        return None

    @property
    def leader_can_be_passed(self) -> bool:
        """In the last round. If not, the others play to draw level."""
        return True

    @property
    def result(self) -> Result | None:
        """What was recorded in place of a sheet, if the game was not scored here."""
        return None

    def played(self, started: datetime | None) -> datetime | None:
        """When the game was played, given when its document was started."""
        return started

    def bonuses(self, player: int) -> list[bool]:
        """For each bonus that the player could win, whether they have."""
        return []

    @property
    def dice_alike(self) -> int:
        """How many dice make one of the `alikes`."""
        return FIVE_ALIKE

    def alikes(self, player: int) -> int:
        """How often the player has had five alike, in a game whose sheet can tell."""
        return 0

    def alike_in(self, move: PlayerMove, before: Self) -> Alike | None:
        """The five alike that a move has newly shown, which led from `before` to this sheet."""
        return None

    def box_points(self, player: int) -> dict[str, float]:
        """What the player wrote in each box, by its key. Several columns give their mean."""
        return {}

    def box_names(self) -> dict[str, Text | str]:
        return {}

    def losses(self, player: int, after: Self) -> Iterator[Text]:
        """Which of the player's entries count here, but stand on the later sheet for nothing."""
        return iter(())

    def as_meant(self, move: Move) -> Move:
        """A move that a person has just made, as the log must have it to mean what they did."""
        return move

    @property
    def questions(self) -> tuple[Question, ...]:
        return ()

    @cached_property
    def is_undecided(self) -> bool:
        """Whether the game is over, but the answer to a question could change who has won."""
        if not (self.finished and self.questions):
            return False
        # No answer takes points away, so the winners can change only if one player's all do it.
        return any(self._at_best(player.id).winners != self.winners for player in self.players)

    def _at_best(self, player: int) -> Self:
        sheet = self
        for question in self.questions:
            _label, move = question.answers[0]
            if move.player == player:
                with suppress(Refusal):
                    sheet = sheet.apply(sheet.as_meant(move))
        return sheet

    @property
    def announced(self) -> tuple[Player, ...]:
        """The winners, once no answer can change them."""
        return () if self.is_undecided else self.winners

    def as_first_released(self) -> Self:
        """This empty sheet, judging as the first release did where a rule was mended since."""
        return self

    def objection(self, move: Move) -> Illegal | None:
        """What forbids this as a new move, although a stored game that has it must still open."""
        return None

    def reversal(self, move: PlayerMove, before: Self) -> PlayerMove | None:
        """The entry that takes back a move which led from `before` to this sheet, if one does.

        It expects to find what the move left, so it is refused if that has been changed since.
        """
        return None

    def doubt(self, move: Move) -> Doubt | None:
        return None

    def renaming(self, player: int, name: str, move_id: str) -> Move:
        """The move that gives one player another name, and changes nothing else."""
        players = tuple(replace(p, name=name) if p.id == player else p for p in self.players)
        return ChangeSetup(id=move_id, setup=replace(self.setup, players=players))

    def allows(self, move: Move) -> bool:
        try:
            self.apply(move)
        except Refusal:
            return False
        return True

    @property
    def players(self) -> tuple[Player, ...]:
        return self.setup.players

    @property
    def under_way(self) -> bool:
        return bool(self.hands) or any(self.turns(player.id) for player in self.players)

    @property
    def in_the_draw(self) -> list[int]:
        """Who may still roll for the start."""
        return [] if self.drawn or self.under_way else [p.id for p in self.players if not p.out]

    def hand(self, player: int) -> Hand:
        return self.hands.get(player, ())

    def names(self) -> dict[int, str]:
        """Each player's name, for use in a sentence."""
        return {id: isolated(name) for id, name in distinct_names(self.players).items()}

    def pace(self, player: int) -> int:
        """The player's turns, with any that they have put off until the end."""
        late = self.latecomers.get(player)
        return self.turns(player) + (late.put_off if late else 0)

    def is_catching_up(self, player: int) -> bool:
        """Whether the player's next turn is one that they missed."""
        late = self.latecomers.get(player)
        pace = self.pace(player)
        if late is None:
            return False
        others_have_finished = self.rounds is not None and pace >= self.rounds
        return pace < late.joined_after or others_have_finished

    @cached_property
    def next_player(self) -> Player | None:
        waiting = [p for p in self.setup.order_of_play if self.has_turns_left(p.id)]
        return None if self.ended else min(waiting, key=lambda p: self.pace(p.id), default=None)

    @property
    def coming_turns(self) -> list[int]:
        """The players of the next turns, in order, as far as that can be known.

        When someone plays, in turn or not, only their first place in this list goes.
        """
        coming = []
        for seat, player in enumerate(self.setup.order_of_play):
            pace = self.pace(player.id)
            left = self._turns_in_sight(player.id)
            coming += [(pace + ahead, seat, player.id) for ahead in range(left)]
        return [player for _pace, _seat, player in sorted(coming)[:TURNS_FORESEEN]]

    def _turns_in_sight(self, player: int) -> int:
        if self.ended or not self.has_turns_left(player):
            return 0
        if self.rounds is not None:
            return self.rounds - self.turns(player)
        return 1 if self.is_last_round else TURNS_FORESEEN

    @property
    def finished(self) -> bool:
        return self.next_player is None

    @property
    def hides_totals(self) -> bool:
        return self.setup.hide_totals and not self.finished

    @property
    def round(self) -> int | None:
        """The next player's round. For a missed turn, that is the one that they missed."""
        if self.next_player is None:
            return None
        player = self.next_player.id
        return 1 + (self.turns(player) if self.is_catching_up(player) else self.pace(player))

    @cached_property
    def standings(self) -> tuple[Standing, ...]:
        outright = self.won_outright
        ranks = {player: (player == outright, self.total(player.id)) for player in self.players}
        return tuple(
            Standing(1 + sum(other > ranks[player] for other in ranks.values()), player, rank[1])
            for player, rank in sorted(ranks.items(), key=lambda item: item[1], reverse=True)
        )

    @property
    def winners(self) -> tuple[Player, ...]:
        return tuple(s.player for s in self.standings if s.place == 1) if self.finished else ()

    def apply(self, move: Move) -> Self:
        if isinstance(move, ChangeSetup):
            return self._change_setup(move)
        if isinstance(move, End):
            return self._end(move)
        if isinstance(move, Note):
            return replace(self, note=move.note)
        if isinstance(move, Draw):
            return self._draw(move)
        if not isinstance(move, PlayerMove):
            raise self._foreign_move()
        self.check_seated(move.player)
        if isinstance(move, Throw):
            return self._throw(move)
        scorer = move.to_player if isinstance(move, Transfer) else move.player
        self.check_seated(scorer)
        after = self._enter(move)
        if scorer in self.hands and after.turns(scorer) > self.turns(scorer):
            return after._put_dice_down(scorer)
        return after

    def describe(self, move: Move) -> Text:
        """The move that led to this sheet, in a few words."""
        if isinstance(move, Throw):
            faces = "-".join(map(str, self.showing(move.player)))
            return _("%(name)s rolled %(faces)s", name=self.names()[move.player], faces=faces)
        if isinstance(move, Draw):
            return _("%(name)s rolled highest", name=self.names()[self.setup.order_of_play[0].id])
        if isinstance(move, PlayerMove):
            return self._describe_entry(move)
        if isinstance(move, End):
            return _("Stopped before the last turn") if move.end else _("Game taken up again")
        return _("Note changed") if isinstance(move, Note) else _("Players and rules changed")

    def check_seated(self, player: int) -> None:
        if any(seated.id == player for seated in self.players):
            return
        for gone in self.removed:
            if gone.id == player:
                text = _("%(name)s has been removed from the game.", name=gone.called)
                raise Stale("removed_player", text)
        raise Illegal("unknown_player", _("There is no player %(id)s in this game.", id=player))

    def _foreign_move(self) -> Illegal:
        return Illegal("unknown_move", _("%(game)s has no such move.", game=self.game.name))

    def _no_turn_left(self, player: int) -> Illegal:
        text = _("%(name)s has had their last turn.", name=self.names()[player])
        return Illegal("no_turn_left", text)

    def _throw(self, move: Throw) -> Self:
        so_far = self.hand(move.player)
        name = self.names()[move.player]
        if move.was not in (None, len(so_far)):
            raise Stale("stale", _("%(name)s’s dice have been rolled meanwhile.", name=name))
        if not self.has_turns_left(move.player):
            raise self._no_turn_left(move.player)
        hand.check_held(move.held, self.showing(move.player))
        hand.check_thrown(move.thrown, self.dice_to_throw(move.player, move.held))
        return replace(self, hands={**self.hands, move.player: hand.Throws(so_far, move)})

    def with_hand_of(self, other: Self, player: int) -> Self | None:
        """This sheet with a hand that was thrown on another, if it could have been thrown here."""
        if not (any(p.id == player for p in self.players) and self.has_turns_left(player)):
            return None
        return replace(self, hands={**self.hands, player: other.hand(player)})

    def _put_dice_down(self, player: int) -> Self:
        return replace(self, hands={id: h for id, h in self.hands.items() if id != player})

    def _draw(self, move: Draw) -> Self:
        if not self.in_the_draw:
            raise Stale("stale", _("It is already settled who starts."))
        rounds = draw.replay(self.in_the_draw, move.draw, self.dice_to_draw)
        setup = replace(self.setup, starter=draw.leaders(rounds[-1])[0])
        return replace(self, setup=setup, setup_id=move.id, drawn=rounds)

    def _end(self, move: End) -> Self:
        if move.end == self.ended:
            text = _("The game has already ended.") if move.end else _("The game has not ended.")
            raise Stale("stale", text)
        return replace(self, ended=move.end)

    @property
    def no_coach(self) -> Illegal | None:
        """Why the rules in force have no coach and no computer player, if they have none."""
        return self.game.why_no_coach(self.setup.options)

    def _change_setup(self, move: ChangeSetup) -> Self:
        if move.after not in (None, self.setup_id):
            raise Stale("stale", _("The players or rules were changed elsewhere meanwhile."))
        setup = self.game.settle(move.setup)
        seated = {player.id for player in setup.players}
        removed = tuple(p for p in self.removed + self.players if p.id not in seated)
        if len(removed) > MAX_REMOVED:
            text = _("Up to %(most)s players can be removed from one game.", most=MAX_REMOVED)
            raise Illegal("player_count", text)
        before, after = ([p.id for p in s.order_of_play] for s in (self.setup, setup))
        drawn = self.drawn if before == after else ()
        changed = replace(
            self,
            setup=setup,
            setup_id=move.id,
            removed=removed,
            drawn=drawn,
            latecomers=latecomers.under(self, setup),
        )
        return changed._follow_setup()
