"""The sheet of a game of Farkle, and the moves that it takes."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Self

from ..dice import FIVE_ALIKE, Alike, Roll
from ..errors import Illegal, Stale
from ..moves import (
    BankDice,
    BankPoints,
    ChangeSetup,
    ClearTurn,
    PlayerMove,
    Throw,
    TransferTurn,
    TurnMove,
)
from ..options import Value
from ..sheet import Sheet
from ..text import Text, _
from . import turn as farkle_turn
from .account import Account, Score
from .column import Written
from .endings import LAST_ROUND, Ending
from .history import History
from .options import FURTHER
from .scoring import Scoring, scoring


@dataclass(frozen=True, kw_only=True)
class FarkleSheet(Sheet):
    history: History
    # For each hand, how often each group of dice has been set aside.
    aside: Mapping[int, Mapping[Roll, int]] = field(default_factory=dict)
    # Earlier releases judged a correction by the latest rules. A stored game may depend on that.
    corrects_by_latest_rules: bool = False

    @property
    def scoring(self) -> Scoring:
        return scoring(self.setup.options)

    @property
    def target(self) -> int:
        return int(self.setup.options["target"])

    @property
    def opening(self) -> int:
        return int(self.setup.options["opening"])

    @property
    def least_turn(self) -> int:
        return int(self.setup.options["least_turn"])

    @property
    def has_exact_target(self) -> bool:
        return bool(self.setup.options["exact_target"])

    @property
    def _ending(self) -> Ending:
        put_off = {player: late.put_off for player, late in self.latecomers.items()}
        return Ending(str(self.setup.options["ending"]), put_off)

    @property
    def leader_can_be_passed(self) -> bool:
        return not self.has_exact_target

    @property
    def is_last_round(self) -> bool:
        return self.history.last_round is not None and not self.finished

    def account(self, player: int) -> Account:
        return self.history.account(player)

    def score(self, player: int) -> Score:
        return self.history.score(player)

    def turns(self, player: int) -> int:
        return self.history.count(player)

    def total(self, player: int) -> int:
        return self.score(player).total

    def has_turns_left(self, player: int) -> bool:
        return not self.history.is_done(player)

    def alike_in(self, move: PlayerMove, before: Self) -> Alike | None:
        """It is cheered, but not counted: most turns are written as points, which do not tell."""
        if not isinstance(move, BankDice) or move.was is not None:
            return None
        groups = [(roll.count(face), face) for roll in move.kept for face in set(roll)]
        dice, face = max(groups, default=(0, 0))
        return Alike(dice, face) if dice >= FIVE_ALIKE else None

    def options_at(self, player: int, turn: int | None) -> Mapping[str, Value]:
        """The rules that judge a turn: for one that is written already, those of its time."""
        if turn is None or not 1 <= turn <= self.turns(player):
            return self.setup.options
        then = self.history.turn(player, turn - 1).options
        if self.corrects_by_latest_rules:  # those releases did not have the further options
            return self.game.choose({**self.setup.options, **{key: then[key] for key in FURTHER}})
        return then

    def as_first_released(self) -> Self:
        return replace(self, corrects_by_latest_rules=True)

    def to_target(self, player: int) -> int:
        return max(0, self.target - self.total(player))

    def behind(self, player: int) -> int:
        return self.standings[0].total - self.total(player)

    def must_open(self, player: int) -> bool:
        return bool(self.opening) and not self.history.opened_within(player, self.turns(player))

    def least_bank(self, player: int) -> int:
        return max(self.least_turn, self.opening * self.must_open(player))

    def room(self, player: int) -> int | None:
        """The most that the player's next turn can count, if the target must be hit exactly."""
        return self.to_target(player) if self.has_exact_target else None

    def passes_target(self, player: int, points: int) -> bool:
        return self.has_exact_target and points > self.to_target(player)

    def strands(self, player: int, points: int = 0) -> bool:
        """Whether, after banking this, no bank could make up the rest to an exact target."""
        rest = self.to_target(player) - points
        if not self.has_exact_target or rest <= 0:
            return False
        least = self.least_turn if points else self.least_bank(player)
        return rest < least or not self.scoring.is_possible(rest)

    def wins_on_reaching_target(self, player: int) -> bool:
        """Whether the ending in force would then leave nobody a turn to answer with."""
        if self.history.ending.rule == LAST_ROUND or self.history.last_round:
            return False
        points = max(self.to_target(player), self.least_bank(player))
        return replace(self, history=self.history.add(player, points, self.setup.options)).finished

    def report(self, player: int) -> dict[str, object]:
        lines = self.account(player).lines
        turns = [0 if line.void else line.points for line in lines]
        return {"turns": turns, "total": self.total(player)}

    def turn_so_far(self, player: int) -> farkle_turn.Turn:
        """The turn played with the on-screen dice, up to the roll that is showing."""
        return farkle_turn.play(self.scoring, (throw.held for throw in self.hand(player)[1:]))

    def showing(self, player: int) -> Roll:
        hand = self.hand(player)
        return hand[-1].thrown if hand else ()

    def dice_to_throw(self, player: int, held: Roll) -> int:
        if player not in self.hands:
            return self.scoring.dice
        points = farkle_turn.points_of(self.scoring, self.aside.get(player, {}))
        turn = farkle_turn.Turn(self.scoring, (), points, len(self.showing(player)))
        return turn.set_aside(held).dice_left

    @property
    def dice_to_draw(self) -> int:
        return 1

    def obstacle(self, player: int, points: int) -> Illegal | None:
        """What forbids this as the player's next turn."""
        if not self.has_turns_left(player):
            return self._no_turn_left(player)
        return self._too_little(player, self.turns(player), points, self.setup.options)

    def losses(self, player: int, after: Self) -> Iterator[Text]:
        # A turn that is removed moves the later ones up, so they are matched by their points.
        idle = Counter(line.points for line in self.account(player).lines if line.void)
        for turn, line in enumerate(after.account(player).lines, 1):
            if line.void and idle[line.points]:
                idle[line.points] -= 1
            elif line.void:
                words = {"name": after.names()[player], "points": line.points, "turn": turn}
                yield _("%(name)s’s %(points)s in turn %(turn)s stops counting.", **words)

    def reversal(self, move: PlayerMove, before: Self) -> PlayerMove | None:
        if isinstance(move, TransferTurn):
            back = self._transfer_of(move.to_player, self.turns(move.to_player), move.player)
            was_latest = before._number(move) == before.turns(move.player)
            return back if was_latest else None
        if not isinstance(move, BankPoints | BankDice):
            return None  # a turn that was removed cannot be put back among later ones
        player = move.player
        turn = self._number(move)
        was = self.history.turn(player, turn - 1).entry.points
        if move.was is None:
            return ClearTurn(player=player, turn=turn, was=was)
        return BankPoints(player=player, turn=turn, was=was, points=move.was)

    def transfers(self, player: int, turn: int) -> list[TransferTurn]:
        """To whom a turn that is written may go instead."""
        moves = (self._transfer_of(player, turn, other.id) for other in self.players)
        return list(filter(self.allows, moves))

    def _transfer_of(self, player: int, turn: int, to_player: int) -> TransferTurn:
        return TransferTurn(
            player=player,
            turn=turn,
            was=self.history.turn(player, turn - 1).entry.points,
            to_player=to_player,
            to_turn=self.turns(to_player) + 1,
        )

    def _too_little(
        self, player: int, index: int, points: int, options: Mapping[str, Value]
    ) -> Illegal | None:
        opening = int(options["opening"])
        least = int(options["least_turn"])
        is_short = 0 < points < opening and least < opening
        if is_short and not self.history.opened_within(player, index):
            text = _(
                "A first bank must be at least %(opening)s; %(points)s is too little.",
                opening=opening,
                points=points,
            )
            return Illegal("below_opening", text)
        if 0 < points < least:
            text = _(
                "A turn must bank at least %(least)s; %(points)s is too little.",
                least=least,
                points=points,
            )
            return Illegal("below_least_turn", text)
        return None

    def with_hand_of(self, other: Self, player: int) -> Self | None:
        sheet = super().with_hand_of(other, player)
        if sheet is None or other.scoring.dice != self.scoring.dice:
            return None
        sheet = replace(sheet, aside={**self.aside, player: other.aside[player]})
        return sheet if sheet._still_scores(player) else None

    def _throw(self, move: Throw) -> Self:
        thrown = super()._throw(move)
        groups = dict(self.aside.get(move.player, {})) if move.player in self.hands else {}
        if held := tuple(sorted(move.held)):
            groups[held] = groups.get(held, 0) + 1
        return replace(thrown, aside={**self.aside, move.player: groups})

    def _change_setup(self, move: ChangeSetup) -> Self:
        changed = super()._change_setup(move)
        return changed if changed.scoring.dice == self.scoring.dice else replace(changed, hands={})

    def _follow_setup(self) -> Self:
        seated = frozenset(player.id for player in self.players)
        history = self.history.follow(seated, self.target, self._ending)
        hands = {id: hand for id, hand in self.hands.items() if self._still_scores(id)}
        return replace(self, history=history, hands=hands)

    def _still_scores(self, player: int) -> bool:
        try:
            farkle_turn.points_of(self.scoring, self.aside.get(player, {}))
        except Illegal:
            return False
        return True

    def _enter(self, move: PlayerMove) -> Self:
        if not isinstance(move, TurnMove):
            raise self._foreign_move()
        self._check_expected(move)
        if isinstance(move, TransferTurn):
            return self._transfer(move)
        history = self._add(move) if move.was is None else self._correct(move)
        return replace(self, history=history)

    def _transfer(self, move: TransferTurn) -> Self:
        player = move.to_player
        if player == move.player:
            raise Illegal("same_player", _("A turn can only be moved to another player."))
        cleared = self._enter(ClearTurn(player=move.player, turn=move.turn, was=move.was))
        cleared._check_expected(TurnMove(player=player, turn=move.to_turn))
        if not cleared.has_turns_left(player):
            raise self._no_turn_left(player)
        turn = self.history.turn(move.player, self._number(move) - 1)
        points = turn.entry.points
        if obstacle := cleared._too_little(player, self.turns(player), points, turn.options):
            raise obstacle
        return replace(self, history=cleared.history.hand_over(turn, player))

    def _add(self, move: TurnMove) -> History:
        points = _points(move, self.setup.options)
        if points is None:
            raise Illegal("box_empty", _("That turn has not been entered."))
        if obstacle := self.obstacle(move.player, points):
            raise obstacle
        return self.history.add(move.player, points, self.setup.options)

    def _correct(self, move: TurnMove) -> History:
        player = move.player
        index = self._number(move) - 1
        options = self.options_at(player, index + 1)
        points = _points(move, options)
        if points is None:
            return self.history.correct(player, index, None)
        if obstacle := self._too_little(player, index, points, options):
            raise obstacle
        old = self.history.turn(player, index)
        new = Written(points, old.place, options, old.entry.put_off)
        return self.history.correct(player, index, new)

    def _number(self, move: TurnMove) -> int:
        return self.turns(move.player) if move.turn is None else move.turn

    def _check_expected(self, move: TurnMove) -> None:
        turns = self.turns(move.player)
        number = self._number(move)
        if move.was is None and move.turn in (None, turns + 1):
            return
        found = None
        if 1 <= number <= turns:
            found = self.history.turn(move.player, number - 1).entry.points
        if found is not None and found == move.was:
            return
        words = {"name": self.names()[move.player], "turn": number}
        if found is None:
            text = _("%(name)s’s next turn is %(next)s, not %(turn)s.", next=turns + 1, **words)
        elif found == 0:
            text = _("%(name)s’s turn %(turn)s is already a farkle.", **words)
        else:
            text = _("%(name)s’s turn %(turn)s already holds %(points)s.", points=found, **words)
        raise Stale("stale", text)

    def _describe_entry(self, move: PlayerMove) -> Text:
        name = self.names()[move.player]
        if isinstance(move, TransferTurn):
            new = self.names()[move.to_player]
            return _("%(name)s: a turn moved from %(old)s", name=new, old=name)
        if not isinstance(move, BankPoints | BankDice):
            return _("%(name)s: a turn removed", name=name)
        line = self.history.line(move.player, self._number(move) - 1)
        if move.was is not None:
            words = {"name": name, "turn": self._number(move), "points": line.points}
            return _("%(name)s: turn %(turn)s corrected to %(points)s", **words)
        if line.void == "past_target":
            return _("%(name)s: %(points)s is past the target", name=name, points=line.points)
        if line.penalty:
            return _("%(name)s: a third farkle, −%(points)s", name=name, points=line.penalty)
        if line.points:
            return _("%(name)s: %(points)s banked", name=name, points=line.points)
        return _("%(name)s: farkle", name=name)


def _points(move: TurnMove, options: Mapping[str, Value]) -> int | None:
    """What a move scores under these rules. None if it removes its turn."""
    if isinstance(move, BankDice):
        return farkle_turn.play(scoring(options), move.kept).points
    if isinstance(move, BankPoints):
        scoring(options).check_turn(move.points)
        return move.points
    return None
