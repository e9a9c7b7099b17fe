"""Takes a person's move into a game, unless there is something to ask them first."""

from collections.abc import Mapping
from typing import Any

from rules import consequences
from rules.document import Document
from rules.moves import EnterPoints, EnterRoll, Move
from rules.sheet import Doubt, Sheet
from rules.text import _

from ..book import tokens
from . import undoing


class MustAsk(Exception):
    """Each answer has a label, and the fields that it adds when the move is sent again."""

    def __init__(self, question: str, answers: list[dict[str, Any]]) -> None:
        super().__init__(question)
        self.question, self.answers = question, answers


def take(
    document: Document, move: Move, answered: Mapping[str, Any], besides: str = ""
) -> Document:
    """The game after the move. `answered` holds the fields that earlier answers have added.

    `besides` is something more that needs a yes.
    """
    played = undoing.take(document, move)
    if played is document:
        return document
    if "sure" not in answered and (doubt := document.sheet.doubt(move)):
        raise _about_doubt(doubt)
    if _claims_the_win(move, document.sheet, played.sheet):
        return played
    upsets = consequences.upsets(document.sheet, played.sheet)
    if upsets or besides:
        if consequences.applies_from_now(document.sheet, played.sheet):
            upsets.append(consequences.FROM_NOW_ON)
        question = " ".join(map(str, [besides, *upsets])).strip()
        agreement = tokens.derive(question)  # so that a yes does not cover a different outcome
        if answered.get("agreed") != agreement:
            answer = {"label": str(_("Yes, go ahead")), "adds": {"agreed": agreement}}
            raise MustAsk(question, [answer])
    return played


def _claims_the_win(move: Move, before: Sheet, after: Sheet) -> bool:
    """Whether the move came from a button that says it wins the game, and so has its yes."""
    is_first_roll = isinstance(move, EnterPoints | EnterRoll) and move.first_roll
    return is_first_roll and bool(after.won_outright) and not before.finished


def _about_doubt(doubt: Doubt) -> MustAsk:
    answers = [{"label": str(a.label), "adds": {"sure": True, **a.adds}} for a in doubt.answers]
    return MustAsk(str(doubt.question), answers)
