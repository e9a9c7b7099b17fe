"""A result: a game of which only the date and the totals are known."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, time
from typing import Self

from .dice import Roll
from .document import Document
from .errors import Illegal, Stale
from .game import Game
from .moves import ChangeSetup, Correction, Move, Note, PlayerMove, Result
from .notes import clean_note
from .options import Value
from .players import Player, Setup, clean_name, isolated
from .scales import Scale, with_scale
from .sheet import Sheet
from .text import Text, _

_NOON = time(12, tzinfo=UTC)  # which is on the same day almost everywhere


def record(
    game: Game,
    day: date | None,
    totals: Sequence[tuple[str, int]],
    *,
    id: str = "",
    note: str = "",
    options: Mapping[str, Value] | None = None,
) -> Document:
    """The document of a result. `totals` has each player's name and total, in seat order."""
    return Document(ResultSheet.of(game, Result(day, tuple(totals), note, options)), id)


def scale_among(game: Game, options: Mapping[str, object]) -> dict[str, Value] | None:
    """What a result keeps of these options. Nothing, in a game that has only one scale."""
    chosen = game.choose(options)
    return {option.key: chosen[option.key] for option in game.scale_options} or None


def scale_of(sheet: Sheet) -> Scale | None:
    """None for a result that does not say, in a game that has several."""
    if sheet.result and sheet.result.options is None and sheet.game.scale_options:
        return None
    return sheet.game.scale(sheet.setup.options)


def no_sheet() -> Illegal:
    return Illegal("no_sheet", _("This is a result without a sheet. It can only be corrected."))


def check_total(
    game: Game, name: str, total: int, options: Mapping[str, Value] | None = None
) -> None:
    """`options` are those of the result's scale."""
    highest = game.highest_total
    if options is None and game.lowest_total <= total <= highest:
        return
    words = {"name": isolated(name), "game": game.name}
    if options is not None:
        scale = game.scale(options)
        highest = game.highest_total_on(scale)
        words["game"] = with_scale(game.name, scale.name_among(game.scales))
    if total > highest:
        text = _(
            "%(name)s’s total is too high: in %(game)s it can be %(most)s at most.",
            most=highest,
            **words,
        )
        raise Illegal("impossible_total", text)
    if total < game.lowest_total:
        text = _(
            "%(name)s’s total is too low: in %(game)s it cannot be below %(least)s.",
            least=game.lowest_total,
            **words,
        )
        raise Illegal("impossible_total", text)


@dataclass(frozen=True, kw_only=True)
class ResultSheet(Sheet):
    """It is finished from the start. Its players' ids count from 1, in seat order."""

    day: date | None
    totals: tuple[int, ...]
    options: Mapping[str, Value] | None

    @classmethod
    def of(cls, game: Game, result: Result) -> Self:
        names = (clean_name(name) for name, _total in result.totals)
        players = tuple(Player(id, name) for id, name in enumerate(names, 1))
        options = None if result.options is None else scale_among(game, result.options)
        setup = game.settle(Setup(players, options or {}))
        totals = tuple(total for _name, total in result.totals)
        for player, total in zip(players, totals, strict=True):
            check_total(game, player.called, total, options)
        note = clean_note(result.note)
        return cls(
            game=game, setup=setup, day=result.day, totals=totals, note=note, options=options
        )

    @property
    def result(self) -> Result:
        names = (player.name for player in self.players)
        totals = tuple(zip(names, self.totals, strict=True))
        return Result(self.day, totals, self.note, self.options)

    def played(self, started: datetime | None) -> datetime | None:
        return datetime.combine(self.day, _NOON) if self.day else None

    def turns(self, player: int) -> int:
        return 0

    def total(self, player: int) -> int:
        return self.totals[player - 1]

    def has_turns_left(self, player: int) -> bool:
        return False

    def report(self, player: int) -> dict[str, object]:
        return {"total": self.total(player)}

    def showing(self, player: int) -> Roll:
        return ()

    def dice_to_throw(self, player: int, held: Roll) -> int:
        raise self._foreign_move()

    @property
    def dice_to_draw(self) -> int:
        return 0

    @property
    def in_the_draw(self) -> list[int]:
        return []

    def apply(self, move: Move) -> Self:
        if isinstance(move, Note) or (isinstance(move, ChangeSetup) and self._only_renames(move)):
            return super().apply(move)
        if not isinstance(move, Correction):
            raise self._foreign_move()
        if move.after not in (None, self.setup_id):
            raise Stale("stale", _("This result was corrected elsewhere meanwhile."))
        return replace(self.of(self.game, move.result), setup_id=move.id)

    def _only_renames(self, move: ChangeSetup) -> bool:
        """As when a misspelt name is merged into another, in every game that has it."""
        players = tuple(Player(id, p.name) for id, p in enumerate(move.setup.players, 1))
        same_seats = len(players) == len(self.players)
        return same_seats and move.setup == replace(self.setup, players=players)

    def renaming(self, player: int, name: str, move_id: str) -> Move:
        totals = tuple((name if p.id == player else p.name, self.total(p.id)) for p in self.players)
        return Correction(id=move_id, result=self.result._replace(totals=totals))

    def describe(self, move: Move) -> Text:
        return _("Result corrected") if isinstance(move, Correction) else super().describe(move)

    def _enter(self, move: PlayerMove) -> Self:
        raise self._foreign_move()

    def _describe_entry(self, move: PlayerMove) -> Text:
        raise self._foreign_move()

    def _follow_setup(self) -> Self:
        return self

    def _foreign_move(self) -> Illegal:
        return no_sheet()
