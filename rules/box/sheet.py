"""The sheet of a game that is played into boxes, and the moves that it takes."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Self

from ..dice import FACES, Alike, Roll
from ..errors import Illegal, Stale
from ..moves import (
    BoxMove,
    ClearBox,
    CountExtra,
    CountSavedRolls,
    EnterPoints,
    EnterRoll,
    Move,
    PlayerMove,
    Spot,
    TransferBox,
    TurnMove,
)
from ..players import Player
from ..sheet import Doubt, Question, Sheet
from ..text import Text, _
from . import (
    alikes,
    entries,
    extras,
    joker,
    judging,
    questions,
    reports,
    saved_rolls,
    timing,
    writing,
)
from .card import Card, empty_card
from .declaration import Declaration
from .timing import Cleared

if TYPE_CHECKING:
    from .game import BoxGame


@dataclass(frozen=True, kw_only=True)
class BoxSheet(Sheet):
    game: "BoxGame"
    cards: Mapping[int, Card] = field(default_factory=dict)
    # If the latest move on a card counted an extra by hand: that card as it was before.
    just_counted: Mapping[int, Card] = field(default_factory=dict)
    just_cleared: Cleared | None = None  # by the latest move on a card
    written: int = 0  # how many entries have been, which gives the next its turn

    @cached_property
    def declaration(self) -> Declaration:
        return self.game.cached_declare(self.setup.options)

    def card(self, player: int) -> Card:
        return self.cards.get(player) or empty_card(self.declaration)

    @property
    def rounds(self) -> int:
        return len(self.declaration.spots)

    def turns(self, player: int) -> int:
        return len(self.card(player).entries)

    def total(self, player: int) -> int:
        return self.card(player).total

    def has_turns_left(self, player: int) -> bool:
        return self.turns(player) < self.rounds and not self.won_outright

    @cached_property
    def won_outright(self) -> Player | None:
        if not self.declaration.heeds_first_roll:
            return None
        return next((player for player in self.players if self.card(player.id).wins), None)

    def bonuses(self, player: int) -> list[bool]:
        columns = self.card(player).sums.values() if self.declaration.has_bonus else ()
        return [bool(column.upper_bonus) for column in columns]

    @property
    def dice_alike(self) -> int:
        return self.declaration.dice

    def alikes(self, player: int) -> int:
        return alikes.count(self.card(player))

    def alike_in(self, move: PlayerMove, before: Self) -> Alike | None:
        if not isinstance(move, EnterPoints | EnterRoll | CountExtra):
            return None
        if self.alikes(move.player) <= before.alikes(move.player):
            return None
        face = alikes.face(self.card(move.player), move.spot) if isinstance(move, BoxMove) else None
        return Alike(self.dice_alike, face)

    def box_points(self, player: int) -> dict[str, float]:
        written: dict[str, list[int]] = {}
        for spot, entry in self.card(player).entries.items():
            written.setdefault(spot.box, []).append(entry.points)
        return {key: sum(points) / len(points) for key, points in written.items()}

    def box_names(self) -> dict[str, Text | str]:
        return dict(self.declaration.box_names)

    def report(self, player: int) -> dict[str, object]:
        return reports.of_card(self.card(player))

    def offer(self, player: int, roll: Roll, first_roll: bool = False) -> joker.Offer:
        self.check_roll(roll)
        return joker.offer(self.card(player), roll, self.is_first_roll(player, roll, first_roll))

    def is_first_roll(self, player: int, roll: Roll, said: bool = False) -> bool:
        """For the dice on the screen, the throws tell. Others are taken at the player's word."""
        if not self.declaration.heeds_first_roll:
            return False
        if sorted(roll) == sorted(self.showing(player)):
            return len(self.hand(player)) == 1
        return said

    def showing(self, player: int) -> Roll:
        hand = self.hand(player)
        return hand[-1].held + hand[-1].thrown if hand else ()

    def rolls_left(self, player: int) -> int:
        rolls = self.declaration.rolls + self.card(player).saved_rolls
        return max(0, rolls - len(self.hand(player)))

    def dice_to_throw(self, player: int, held: Roll) -> int:
        if not self.rolls_left(player):
            raise Illegal("no_rolls_left", _("There is no roll left in this turn. Choose a box."))
        return self.declaration.dice - len(held)

    @property
    def dice_to_draw(self) -> int:
        return self.declaration.dice

    def with_hand_of(self, other: Self, player: int) -> Self | None:
        more_throws = len(other.hand(player)) - len(self.hand(player))
        if more_throws > self.rolls_left(player) or other.declaration.dice != self.declaration.dice:
            return None
        return super().with_hand_of(other, player)

    def _put_dice_down(self, player: int) -> Self:
        sheet = super()._put_dice_down(player)
        if not self.declaration.saves_rolls:
            return sheet
        card = self.card(player)
        left = self.rolls_left(player)
        card = replace(card, saved_rolls=left, saved_before=min(left, card.saved_before))
        return replace(sheet, cards={**self.cards, player: card})

    def losses(self, player: int, after: Self) -> Iterator[Text]:
        return reports.of_losses(after.names()[player], self.card(player), after.card(player))

    @cached_property
    def questions(self) -> tuple[Question, ...]:
        if self.won_outright:
            return ()
        names = self.names().items()
        return tuple(each for id, name in names for each in questions.of(self.card(id), id, name))

    def as_meant(self, move: Move) -> Move:
        if isinstance(move, EnterPoints | EnterRoll | TransferBox):
            return replace(move, in_turn=timing.matters(self, move))
        return move

    def reversal(self, move: PlayerMove, before: Self) -> PlayerMove | None:
        player = move.player
        card = self.card(move.player)
        if isinstance(move, CountExtra):
            return replace(move, extra=-move.extra, was=card.sums[move.column].extras)
        if isinstance(move, CountSavedRolls):
            return replace(move, saved_rolls=-move.saved_rolls, was=card.saved_rolls)
        if isinstance(move, TransferBox):
            return self._transfer_of(move.to_player, move.to_spot, player, move.spot)
        if not isinstance(move, BoxMove):
            return None
        old = before.card(player).entries.get(move.spot)
        was = card.points(move.spot)
        box, column = move.spot
        if old is None:
            return ClearBox(player=player, box=box, column=column, was=was)
        if writing.points_say_all(before.card(player), move.spot):
            old = replace(old, dice=None)
        return replace(writing.move_for(player, move.spot, old), was=was)

    def transfers(self, player: int, spot: Spot) -> list[TransferBox]:
        """Where an entry may go: the same box of another player, or another of one's own."""
        places = [
            (other.id, to)
            for other in self.players
            for to in self.declaration.spots
            if other.id == player or to.box == spot.box
        ]
        return list(filter(self.allows, (self._transfer_of(player, spot, *to) for to in places)))

    def _transfer_of(self, player: int, spot: Spot, to_player: int, to: Spot) -> TransferBox:
        return TransferBox(
            player=player,
            box=spot.box,
            column=spot.column,
            was=self.card(player).points(spot),
            to_player=to_player,
            to_box=to.box,
            to_column=to.column,
            in_turn=True,
        )

    def objection(self, move: Move) -> Illegal | None:
        if isinstance(move, CountSavedRolls):
            return saved_rolls.objection(self.card(move.player), move.saved_rolls)
        return None

    def doubt(self, move: Move) -> Doubt | None:
        if isinstance(move, CountExtra) and move.extra > 0:
            return extras.doubt_about_counting(self.card(move.player))
        if isinstance(move, EnterPoints | EnterRoll | TransferBox) and self._pays_again(move):
            return extras.ALREADY_COUNTED
        return None

    def _pays_again(self, move: BoxMove) -> bool:
        """Whether the entry earns an extra that has probably been counted by hand."""
        player, spot = move.player, move.spot
        if isinstance(move, TransferBox):
            player, spot = move.to_player, move.to_spot
            if player == move.player and self.card(player).earned_extra(move.spot):
                return False
        card = self.card(player).clear(move.spot) if player == move.player else self.card(player)
        counted_on = self.just_counted.get(player)
        # One that an earlier box called for was for that box.
        is_just_counted = counted_on and not questions.of(counted_on, player, "")
        if not (is_just_counted or extras.is_counted_by_hand(card)):
            return False
        return self.apply(self.as_meant(move)).card(player).earned_extra(spot)

    def _follow_setup(self) -> Self:
        cards = {player: card.on(self.declaration) for player, card in self.cards.items()}
        return replace(self, cards=cards)

    def _enter(self, move: PlayerMove) -> Self:
        if isinstance(move, TransferBox):
            return self._transfer(move)
        if isinstance(move, EnterPoints | EnterRoll):
            return self._write(move, timing.turn_of(self, move))
        if isinstance(move, BoxMove):
            return self._clear(move)
        before = self.card(move.player)
        if isinstance(move, CountExtra):
            sheet = self._with(move.player, self._count_extra(before, move))
            return replace(sheet, just_counted={move.player: before} if move.extra > 0 else {})
        if isinstance(move, CountSavedRolls) and self.declaration.saves_rolls:
            return self._with(move.player, self._count_saved_rolls(before, move))
        if isinstance(move, TurnMove):
            raise Illegal(
                "unknown_move", _('A move in %(game)s needs a "box".', game=self.game.name)
            )
        raise self._foreign_move()

    def _with(self, player: int, card: Card, written: int = 0) -> Self:
        return replace(
            self,
            cards={**self.cards, player: card},
            just_counted={},
            just_cleared=None,
            written=self.written + written,
        )

    def _write(self, move: EnterPoints | EnterRoll, turn: float) -> Self:
        card = self._card_for(move)
        if isinstance(move, EnterRoll):
            self.check_roll(move.dice)
            if move.was is None:
                move = replace(
                    move, first_roll=self.is_first_roll(move.player, move.dice, move.first_roll)
                )
        card = writing.enter(card, move, turn)
        entries.check_nothing_rests_on(card, move.spot)
        self._check_still_open(move.player, card, is_new=move.was is None)
        if move.was is None and self.declaration.saves_rolls:
            card = replace(card, saved_before=card.saved_rolls)
        sheet = self._with(move.player, card, written=1)
        if move.in_turn and (again := timing.written_again(self, move)):
            return sheet._with(
                again.player, judging.follow_up(again.card, sheet.card(again.player))
            )
        return sheet

    def _clear(self, move: BoxMove) -> Self:
        card = self._card_for(move)
        entries.check_order(card, move.spot)
        if move.was is None:
            text = _("%(box)s is already empty.", box=self.declaration.spot_name(move.spot))
            raise Illegal("box_empty", text)
        cleared = card.clear(move.spot)
        if move.in_turn:
            cleared = judging.follow_up(card, cleared)
        entries.check_nothing_rests_on(cleared, move.spot)
        self._check_still_open(move.player, cleared, is_new=False)
        sheet = self._with(move.player, cleared)
        return replace(sheet, just_cleared=Cleared(move.player, move.spot, card))

    def _transfer(self, move: TransferBox) -> Self:
        sheet = self._clear(move)
        entry = self.card(move.player).entries[move.spot]
        is_own = move.to_player == move.player
        entry = replace(entry, as_written=move.paid or (is_own and entry.as_written))
        arrival = writing.move_for(move.to_player, move.to_spot, entry)
        if not (is_own or move.in_turn):
            return sheet._write(arrival, entry.turn)
        taker = self._card_for(arrival)
        if move.in_turn:
            without = sheet.card(move.to_player)
            card = judging.follow_up(without, writing.arrive(without, move.to_spot, entry))
        else:
            card = writing.move_within(taker, move.spot, move.to_spot)
        sheet._check_still_open(move.to_player, card, is_new=False)
        return sheet._with(move.to_player, card)

    def _card_for(self, move: BoxMove) -> Card:
        """The player's card, if its box is as the move expects."""
        card = self.card(move.player)
        self.declaration.check_spot(move.spot)
        self._check_expected(card, move)
        return card

    def _check_still_open(self, player: int, card: Card, *, is_new: bool) -> None:
        """After an outright win entries can be corrected, but nobody plays on or wins as well."""
        winner = self.won_outright
        if winner and (is_new or (card.wins and winner.id != player)):
            text = _(
                "The game is over: %(name)s has won it outright.", name=self.names()[winner.id]
            )
            raise Illegal("won_outright", text)

    def _count_extra(self, card: Card, move: CountExtra) -> Card:
        self.declaration.check_column(move.column)
        self._check_count(move, extras.NAME, card.sums[move.column].extras)
        if move.extra < 0:
            return extras.remove(card, move.column)
        if obstacle := extras.obstacle(card, move.column):
            raise obstacle
        return extras.add(card, move.column)

    def _count_saved_rolls(self, card: Card, move: CountSavedRolls) -> Card:
        self._check_count(move, saved_rolls.NAME, card.saved_rolls)
        if obstacle := saved_rolls.obstacle(card, move.saved_rolls):
            raise obstacle
        return replace(card, saved_rolls=card.saved_rolls + move.saved_rolls)

    def _check_count(self, move: PlayerMove, row: Text, count: int) -> None:
        if move.was not in (None, count):
            text = _(
                "%(name)s’s count under %(row)s was changed elsewhere, and is now %(count)s.",
                name=self.names()[move.player],
                row=row,
                count=count,
            )
            raise Stale("stale", text)

    def check_roll(self, roll: Roll) -> None:
        if len(roll) != self.declaration.dice or not set(roll) <= set(FACES):
            text = _("A roll is %(count)s dice, each from 1 to 6.", count=self.declaration.dice)
            raise Illegal("illegal_dice", text)

    def _check_expected(self, card: Card, move: BoxMove) -> None:
        found = card.points(move.spot)
        if found == move.was:
            return
        words = {"name": self.names()[move.player], "box": self.declaration.spot_name(move.spot)}
        if found is None:
            raise Stale("stale", _("%(name)s’s %(box)s box is empty now.", **words))
        code = "box_filled" if move.was is None else "stale"
        if found == 0:
            raise Stale(code, _("%(name)s’s %(box)s box is already scratched.", **words))
        raise Stale(code, _("%(name)s’s %(box)s box already holds %(n)s.", n=found, **words))

    def _describe_entry(self, move: PlayerMove) -> Text:
        return reports.of_move(self, move)
