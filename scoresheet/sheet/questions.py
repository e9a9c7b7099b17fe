"""The first of a sheet's open questions, with a form for each answer."""

from typing import NamedTuple
from urllib.parse import urlencode

from rules.game_file.move_format import write_move
from rules.moves import PlayerMove
from rules.sheet import Sheet

from .tapped import spell_rolls


class Shown(NamedTuple):
    text: str
    answers: list[tuple[str, str]]  # each one's label, and its move's fields as a query string


def first_of(sheet: Sheet) -> Shown | None:
    if not sheet.questions:
        return None
    question = sheet.questions[0]
    answers = [(str(label), _fields_of(move)) for label, move in question.answers]
    return Shown(str(question.text), answers)


def _fields_of(move: PlayerMove) -> str:
    fields = write_move(move)
    if isinstance(dice := fields.get("dice"), tuple):
        fields["dice"] = spell_rolls([dice])
    return urlencode(fields)
