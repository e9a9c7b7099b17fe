"""The sheet of a game that is played into boxes, and the moves that it takes."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Self

from ..dice import FACES, Roll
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
from ..sheet import Doubt, Sheet
from ..text import Text, _
from . import entries, extras, joker, reports, saved_rolls, transfers
from .card import Card, empty_card
from .declaration import Declaration

if TYPE_CHECKING:
    from .game import BoxGame


@dataclass(frozen=True, kw_only=True)
class BoxSheet(Sheet):
    game: "BoxGame"
    cards: Mapping[int, Card] = field(default_factory=dict)
    # Whose extra was counted by hand since anyone's last box, if no earlier box called for it.
    just_counted: int | None = None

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

    def uncounted(self, player: int) -> int:
        card = self.card(player)
        return len(card.extras) - len(card.counted_extras) + len(card.set_aside)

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
        if old.dice and not self._points_say_all(before.card(player), move.spot):
            return replace(_as_roll(player, move.spot, old.dice, old.first_roll), was=was)
        return replace(_as_points(player, move.spot, old.points, old.first_roll), was=was)

    def _points_say_all(self, card: Card, spot: Spot) -> bool:
        """Whether an entry's points alone would write it again, without its dice."""
        entry = card.entries[spot]
        legal = (0, *self.declaration.values[spot.box].legal(entry.first_roll))
        return entry.points in legal and not (entry.wins or card.earned_extra(spot))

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
        )

    def objection(self, move: Move) -> Illegal | None:
        if isinstance(move, CountSavedRolls):
            return saved_rolls.objection(self.card(move.player), move.saved_rolls)
        return None

    def doubt(self, move: Move) -> Doubt | None:
        if isinstance(move, TransferBox) and move.to_player != move.player:
            return self.doubt(self._arrival(move))
        if isinstance(move, CountExtra) and move.extra > 0:
            return extras.doubt_about_counting(self.card(move.player))
        if isinstance(move, EnterRoll) and not move.paid:
            just_counted = self.just_counted == move.player
            card = self.card(move.player)
            return extras.doubt_about_roll(card, move.dice, just_counted=just_counted)
        return None

    def _follow_setup(self) -> Self:
        cards = {player: card.on(self.declaration) for player, card in self.cards.items()}
        return replace(self, cards=cards)

    def _enter(self, move: PlayerMove) -> Self:
        if isinstance(move, TransferBox):
            return self._transfer(move)
        before = self.card(move.player)
        just_counted = None
        if isinstance(move, BoxMove):
            card = self._fill(before, move)
            entries.check_nothing_rests_on(card, move.spot)
            self._check_still_open(move.player, card, is_new=move.was is None)
            if move.was is None and self.declaration.saves_rolls:
                card = replace(card, saved_before=card.saved_rolls)
        elif isinstance(move, CountExtra):
            card = self._count_extra(before, move)
            if move.extra > 0 and not extras.overlooked(before, move.column):
                just_counted = move.player
        elif isinstance(move, CountSavedRolls) and self.declaration.saves_rolls:
            card = self._count_saved_rolls(before, move)
        elif isinstance(move, TurnMove):
            raise Illegal(
                "unknown_move", _('A move in %(game)s needs a "box".', game=self.game.name)
            )
        else:
            raise self._foreign_move()
        return replace(self, cards={**self.cards, move.player: card}, just_counted=just_counted)

    def _transfer(self, move: TransferBox) -> Self:
        cleared = self._enter(
            ClearBox(player=move.player, box=move.box, column=move.column, was=move.was)
        )
        arrival = self._arrival(move)
        if move.to_player != move.player:
            return cleared._enter(arrival)
        card = self.card(move.player)
        self.declaration.check_spot(move.to_spot)
        self._check_expected(card, arrival)
        card = transfers.within(card, move.spot, move.to_spot)
        self._check_still_open(move.player, card, is_new=False)
        return replace(cleared, cards={**self.cards, move.player: card})

    def _arrival(self, move: TransferBox) -> BoxMove:
        """The entry that is being moved, as a new one in its new place."""
        entry = self.card(move.player).entries[move.spot]
        if entry.dice:
            arrival = _as_roll(move.to_player, move.to_spot, entry.dice, entry.first_roll)
            return replace(arrival, paid=move.paid)
        return _as_points(move.to_player, move.to_spot, entry.points, entry.first_roll)

    def _check_still_open(self, player: int, card: Card, *, is_new: bool) -> None:
        """After an outright win entries can be corrected, but nobody plays on or wins as well."""
        winner = self.won_outright
        if winner and (is_new or (card.wins and winner.id != player)):
            text = _(
                "The game is over: %(name)s has won it outright.", name=self.names()[winner.id]
            )
            raise Illegal("won_outright", text)

    def _fill(self, card: Card, move: BoxMove) -> Card:
        spot = move.spot
        self.declaration.check_spot(spot)
        self._check_expected(card, move)
        entries.check_order(card, spot)
        if isinstance(move, EnterRoll):
            return self._write_roll(card, move)
        if isinstance(move, EnterPoints):
            entry = entries.of_points(card, spot, move.points, move.first_roll)
            # Picking the value that is already there must not cost a roll its bonus.
            if move.points == move.was and entry.wins == card.entries[spot].wins:
                return card
            return card.write(spot, entry)
        if move.was is None:
            text = _("%(box)s is already empty.", box=self.declaration.spot_name(spot))
            raise Illegal("box_empty", text)
        return card.clear(spot)

    def _write_roll(self, card: Card, move: EnterRoll) -> Card:
        self.check_roll(move.dice)
        before = card.clear(move.spot)
        first_roll = move.first_roll
        if move.was is None:
            first_roll = self.is_first_roll(move.player, move.dice, first_roll)
        card = card.write(move.spot, entries.of_roll(before, move.spot, move.dice, first_roll))
        if extras.pays_in(before, move.dice, move.spot) and not move.paid:
            return extras.add(card, move.column, move.spot)
        return card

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


def _as_roll(player: int, spot: Spot, dice: Roll, first_roll: bool) -> EnterRoll:
    return EnterRoll(
        player=player, box=spot.box, column=spot.column, dice=dice, first_roll=first_roll
    )


def _as_points(player: int, spot: Spot, points: int, first_roll: bool) -> EnterPoints:
    return EnterPoints(
        player=player, box=spot.box, column=spot.column, points=points, first_roll=first_roll
    )
