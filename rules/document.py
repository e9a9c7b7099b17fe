"""A game as it is kept: its start, and a log of moves that only grows."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, datetime

from .errors import Illegal, Refusal
from .log import MAX_MOVES, Log, Step, check_room, ends_the_game, undoable
from .moves import ChangeSetup, Move, PlayerMove, Throw
from .sheet import Sheet
from .text import Text, _


@dataclass(frozen=True)
class Document:
    start: Sheet
    id: str = ""
    started: datetime | None = None
    table: str = field(default="", kw_only=True)  # the same for games played together; no secret
    moves: tuple[Move, ...] = ()
    # Derived from the moves by `play`:
    ids: frozenset[str] = frozenset()
    standing: tuple[Step, ...] = ()  # the moves that have not been undone
    undone: Step | None = None  # if the last move was an undo
    shelved: tuple[Throw, ...] = ()  # thrown after a move that was undone, and not yet due again

    @property
    def sheet(self) -> Sheet:
        return self.standing[-1].sheet if self.standing else self.start

    @property
    def played(self) -> datetime | None:
        """The time of the first score, as a sheet may lie blank for days; or a result's date."""
        first = next((s.move for s in self.standing if isinstance(s.move, PlayerMove)), None)
        return self.sheet.played(first.at if first and first.at else self.started)

    @property
    def day(self) -> date | None:
        """The date at the table, if it is known."""
        return self.played.date() if self.played else None

    @property
    def undoable(self) -> Step | None:
        return undoable(self.standing)

    @property
    def latest(self) -> Text | None:
        if self.undone:
            return _("Took back “%(move)s”", move=self.undone.description)
        return self.standing[-1].description if self.standing else None

    def play(self, *moves: Move) -> "Document":
        """Judge each move by the sheet before it. A move whose id is known changes nothing."""
        log = self._log()
        for number, move in enumerate(moves, len(self.moves) + 1):
            if move.id not in log.ids:
                try:
                    log.add(move)
                except Refusal as refusal:
                    refusal.move = number
                    raise
        return self._with(log)

    def replay(self, moves: Sequence[Move]) -> "Document":
        """Play a stored log from its start.

        One that is too long is refused before any move is judged. One that depends on a rule
        which has since been mended is judged by that rule as it was, so that it still opens.
        """
        _check_length(moves)
        try:
            return self.play(*moves)
        except Refusal as refusal:
            mended = refusal.with_traceback(None)  # which would keep every sheet in memory
        start = self.start.as_first_released()
        if start is self.start or not any(isinstance(move, ChangeSetup) for move in moves):
            raise mended
        try:
            return replace(self, start=start).play(*moves)
        except Refusal as refusal:
            raise max(mended, refusal, key=lambda fault: fault.move or 0) from None

    def take(self, move: Move) -> "Document":
        """Play a move that a person has just made. A stored one is judged less strictly."""
        if move.id in self.ids:
            return self
        if len(self.moves) >= MAX_MOVES - 1 and not ends_the_game(move):
            text = _(
                "A game can have up to %(most)s moves, and the last is kept for ending it. "
                "Start a new game.",
                most=MAX_MOVES,
            )
            raise Illegal("too_many_moves", text)
        move = self._log().caught_up(self.sheet.as_meant(move))
        played = self.play(move)
        if objection := self.sheet.objection(move):
            raise objection
        return played

    def merge(self, moves: Iterable[Move]) -> tuple["Document", list[Refusal]]:
        """Add the moves of another copy that this one lacks, and say which no longer fit."""
        log = self._log()
        refusals = []
        for move in moves:
            if move.id not in log.ids:
                try:
                    log.add(log.caught_up(move))
                except Refusal as refusal:
                    refusal.move = len(log.moves) + 1
                    refusals.append(refusal)
        return self._with(log), refusals

    def _log(self) -> Log:
        return Log(self.start, self.moves, self.ids, self.standing, self.shelved)

    def _with(self, log: Log) -> "Document":
        if len(log.moves) == len(self.moves):
            return self
        return replace(
            self,
            moves=tuple(log.moves),
            ids=frozenset(log.ids),
            standing=log.steps(),
            undone=log.undone,
            shelved=log.shelf.throws,
        )


def _check_length(moves: Sequence[Move]) -> None:
    if len(moves) <= MAX_MOVES:
        return
    counted: list[Move] = []
    ids = set()
    for number, move in enumerate(moves, 1):
        if not move.id or move.id not in ids:
            try:
                check_room(counted, move)
            except Refusal as refusal:
                refusal.move = number
                raise
            counted.append(move)
            ids.add(move.id)
