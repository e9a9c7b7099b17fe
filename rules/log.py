"""A game's log while moves are being added to it, each at a cost that does not grow with it."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from .errors import Illegal, Refusal, Stale
from .moves import BoxMove, End, Move, PlayerMove, Throw, Undo
from .sheet import Sheet
from .shelf import Bundle, Shelf, singly
from .text import Text, _

MAX_MOVES = 5000
MAX_IN_TURN = 100  # each has a whole card judged again
_SHORT_TURN = 3  # throws


class Step(NamedTuple):
    move: Move
    sheet: Sheet  # after the move

    @property
    def description(self) -> Text:
        return self.sheet.describe(self.move)


class Log:
    """The working copy of a `Document`. A move that is refused leaves it as it was."""

    def __init__(
        self,
        start: Sheet,
        moves: Iterable[Move],
        ids: Iterable[str],
        standing: Iterable[Step],
        shelved: Sequence[Throw],
    ) -> None:
        self.start = start
        self.moves = list(moves)
        self.ids = set(ids)
        self.standing = list(standing)
        self.shelf = Shelf(shelved)
        self.undone: Step | None = None
        self._places: dict[str, int] = {}  # in `standing`, by id
        self._indexed = 0

    @property
    def sheet(self) -> Sheet:
        return self.standing[-1].sheet if self.standing else self.start

    def add(self, move: Move) -> None:
        check_room(self.moves, move)
        if isinstance(move, Undo):
            self.undone = self._undo(move)
        else:
            self.standing.append(Step(move, self.sheet.apply(move)))
            self.undone = None
        while throw := self.shelf.take_due(self.sheet):  # the same dice come back with their turn
            self._throw_again(throw)
        self.moves.append(move)
        if move.id:
            self.ids.add(move.id)

    def steps(self) -> tuple[Step, ...]:
        """The moves that stand, with each throw of a bundle as a step of its own."""
        steps: list[Step] = []
        for step in self.standing:
            if isinstance(step.move, Bundle):
                for throw in singly(step.move):
                    before = steps[-1].sheet if steps else self.start
                    steps.append(Step(throw, before.apply(throw)))
            else:
                steps.append(step)
        return tuple(steps)

    def caught_up(self, move: Move) -> Move:
        """The move itself; but for an Undo that others' moves have overtaken, its equivalent."""
        if not isinstance(move, Undo) or not move.undo:
            return move
        latest = undoable(self.standing)
        if latest is None or latest.move.id == move.undo:
            return move
        if (place := self._place_of(move.undo)) is None:
            return move
        made, after = self.standing[place]
        before = self.standing[place - 1].sheet if place else self.start
        reversal = after.reversal(made, before) if isinstance(made, PlayerMove) else None
        return self.sheet.as_meant(replace(reversal, id=move.id, at=move.at)) if reversal else move

    def _place_of(self, id: str) -> int | None:
        for place in range(self._indexed, len(self.standing)):
            self._places[self.standing[place].move.id] = place
        self._indexed = len(self.standing)
        return self._places.get(id)

    def _undo(self, move: Undo) -> Step:
        # Only the latest move can be taken back, so no later move ever loses its footing.
        if (latest := undoable(self.standing)) is None:
            raise Stale("stale", _("There is nothing to undo."))
        if not move.undo or latest.move.id != move.undo:
            text = _(
                "Nothing was undone, because the latest entry is now another one (%(move)s).",
                move=latest.description,
            )
            raise Stale("stale", text)
        last = self.sheet
        thrown = []
        while isinstance(later := self.standing.pop().move, Throw):
            self._places.pop(later.id, None)
            thrown.append(later)
        self._places.pop(later.id, None)
        self._indexed = min(self._indexed, len(self.standing))
        for throw in reversed(_bundled(thrown[::-1], latest.sheet, last)):
            self.shelf.put_in_front(throw)
        return latest

    def _throw_again(self, throw: Throw) -> None:
        if isinstance(throw, Bundle) and (sheet := throw.thrown_on(self.sheet)):
            self.standing.append(Step(throw, sheet))
            return
        for single in singly(throw):
            with suppress(Refusal):
                self.standing.append(Step(single, self.sheet.apply(single)))


def _bundled(throws: Sequence[Throw], before: Sheet, after: Sheet) -> list[Throw]:
    """The throws that led from one sheet to another, with those of each long turn as one."""
    kept: list[Throw] = []
    bundled: set[int] = set()
    for throw in throws:
        player = throw.player
        if len(after.hand(player)) - len(before.hand(player)) <= _SHORT_TURN:
            kept.append(throw)
        elif player not in bundled:
            bundled.add(player)
            kept.append(Bundle.of([t for t in throws if t.player == player], before, after))
    return kept


def undoable(standing: Sequence[Step]) -> Step | None:
    """What Undo may take back.

    Dice that have been thrown cannot be, or Undo would be a free roll.
    """
    return next((step for step in reversed(standing) if not isinstance(step.move, Throw)), None)


def ends_the_game(move: Move) -> bool:
    return isinstance(move, End) and move.end


def _is_in_turn(move: Move) -> bool:
    return isinstance(move, BoxMove) and move.in_turn


def check_room(moves: Sequence[Move], move: Move) -> None:
    """Refuse a move past the limit. A log that was filled in play may still be ended."""
    if _is_in_turn(move) and sum(map(_is_in_turn, moves)) >= MAX_IN_TURN:
        text = _(
            "A game can have up to %(most)s changes that score other entries again. "
            "Start a new game.",
            most=MAX_IN_TURN,
        )
        raise Illegal("too_many_moves", text)
    if len(moves) < MAX_MOVES:
        return
    if len(moves) > MAX_MOVES or not ends_the_game(move) or isinstance(moves[-1], End):
        text = _("A game can have up to %(most)s moves. Start a new game.", most=MAX_MOVES)
        raise Illegal("too_many_moves", text)
