"""The turns of a game that the coach can judge, each by the rules and the sheet of its time."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.document import Document
from rules.moves import PlayerMove, Throw, Transfer
from rules.sheet import Sheet

from . import coaches
from .interface import Choice

Made = tuple[Sheet, PlayerMove]  # a move, and the sheet that it was made on


class Turn(NamedTuple):
    player: int
    number: int
    choices: tuple[Choice, ...]
    is_whole: bool  # the coach saw every choice in it
    start: Sheet  # as it began


def judged_turns(document: Document) -> list[Turn]:
    # A turn that was cleared and written again comes twice, and was played the first time.
    found: dict[tuple[int, int], Turn] = {}
    seated = {player.id for player in document.sheet.players}
    for number, moves in _standing_turns(document):
        _sheet, last = moves[-1]
        if last.player in seated and (turn := _judged(number, moves)):
            found.setdefault((turn.player, number), turn)
    return list(found.values())


def turns_begun(sheet: Sheet, player: int) -> int:
    """A game can be ended in the middle of a turn on the on-screen dice."""
    return sheet.turns(player) + bool(sheet.hand(player))


def _standing_turns(document: Document) -> Iterator[tuple[int, list[Made]]]:
    """Each turn that was not corrected away: its number in the end, and its moves."""
    before, final = document.start, document.sheet
    coach = coaches.of(final)
    throws: dict[int, list[Made]] = {}
    for move, after in document.standing:
        if isinstance(move, Throw):
            throws.setdefault(move.player, []).append((before, move))
        elif isinstance(move, PlayerMove) and _ends_a_turn(move, before, after):
            written = coach.as_written(move, after, final)
            if written and (written.move == move or before.allows(written.move)):
                yield written.number, [*throws.get(move.player, ()), (before, written.move)]
        throws = {player: made for player, made in throws.items() if after.hand(player)}
        before = after
    for player, made in throws.items():
        yield turns_begun(final, player), made


def _ends_a_turn(move: PlayerMove, before: Sheet, after: Sheet) -> bool:
    return not isinstance(move, Transfer) and after.turns(move.player) > before.turns(move.player)


def _judged(number: int, moves: list[Made]) -> Turn | None:
    if any(sheet.no_coach for sheet, _move in moves):
        return None
    sheet, last = moves[-1]
    coach = coaches.of(sheet)
    seen = [
        coach.judge_throw(on, move) if isinstance(move, Throw) else coach.judge_entry(on, move)
        for on, move in moves
    ]
    choices = tuple(choice for each in seen for choice in each.choices)
    is_whole = all(each.is_all for each in seen) and not isinstance(last, Throw)
    start, _first = moves[0]
    return Turn(last.player, number, choices, is_whole, start) if choices or is_whole else None
