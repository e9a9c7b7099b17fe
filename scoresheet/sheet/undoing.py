"""What Undo takes back on a device, and what Put it back brings back.

An entry that others' have overtaken is taken back by its opposite, which the log cannot tell from
a correction. So an Undo's id ends with "~" and the id of its move. No rule reads that.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import datetime

from rules.document import Document
from rules.errors import Illegal, Refusal, Stale
from rules.log import Step
from rules.moves import ChangeSetup, Move, PlayerMove, Throw, Transfer, Undo
from rules.sheet import Sheet
from rules.text import _

from ..book import tokens
from ..book.holders import Holder

_OF = "~"
_LONGEST_ID = 64


def id_for(move_id: str) -> str:
    """For an Undo of this move. `outbox.js` makes the same."""
    return f"{tokens.new_move_id()}{_OF}{move_id}"[:_LONGEST_ID]


def _takes_back(move: Move) -> str:
    if isinstance(move, Undo):
        return move.undo
    return "" if isinstance(move, Throw) else move.id.partition(_OF)[2]


def is_own(move: Move, holder: Holder) -> bool:
    """What is in one's own column, what one wrote in another's, and what concerns the table."""
    if not holder.players or not isinstance(move, PlayerMove):
        return True
    players = {move.player, move.to_player} if isinstance(move, Transfer) else {move.player}
    return move.id.startswith(holder.pen) or not players.isdisjoint(holder.players)


def steps(document: Document, holder: Holder) -> Iterator[Step]:
    """What one Undo after another takes back. For everyone, only the first is given."""
    latest = document.undoable
    if latest and not (holder.players and isinstance(latest.move, PlayerMove)):
        yield latest
    if not holder.players:
        return
    gone = set()
    for step in reversed(document.standing):
        move = step.move
        if move.id in gone:
            continue
        if undone := _takes_back(move):
            gone.add(undone)
        elif _is_an_entry(move) and is_own(move, holder):
            yield step


def _is_an_entry(move: Move) -> bool:
    return isinstance(move, PlayerMove) and not isinstance(move, Throw)


def take(document: Document, move: Move) -> Document:
    """The game after a person's move. An Undo also gives back dice that were rolled on screen."""
    played = document.take(move)
    if played is document or not isinstance(move, Undo):
        return played
    undone = next(step.move for step in document.standing if step.move.id == move.undo)
    if played.undone:
        entry = _find(document, _takes_back(undone))
        if isinstance(entry, PlayerMove) and document.sheet.hand(entry.player):
            # Written anew, it uses up the dice that came back, or they would count twice.
            return document.take(replace(entry, id=move.id, at=move.at))
        return played
    assert isinstance(undone, PlayerMove)
    hand = before(document, undone).hand(undone.player)
    if not hand or played.sheet.turns(undone.player) == document.sheet.turns(undone.player):
        return played
    if played.sheet.hand(undone.player):
        text = _(
            "%(name)s has rolled again since. Tap the score to correct it.",
            name=played.sheet.names()[undone.player],
        )
        raise Illegal("illegal_dice", text)
    throws = (
        replace(throw, id=f"{tokens.derive(move.id, str(n))[:12]}{_OF}", at=move.at)
        for n, throw in enumerate(hand)
    )
    return played.play(*throws)


def before(document: Document, move: Move) -> Sheet:
    """The sheet on which a standing move was made."""
    earlier = reversed(document.standing)
    next(step for step in earlier if step.move is move)
    return next((step.sheet for step in earlier), document.start)


def taken_back(document: Document) -> Step | None:
    """The move that is next to be put back. Several come back one by one, until a new move."""
    ids: list[str] = []
    for move in document.moves:
        undone = _takes_back(move)
        if undone.partition(_OF)[2] in ids[-1:]:
            ids.pop()  # its opposite has gone, so it counts again
        elif undone:
            ids.append(undone)
        elif ids and move.id == _id_again(ids[-1]):
            ids.pop()
        elif ids and not move.id.endswith(_OF):
            ids.clear()
    if not ids:
        return None
    if document.undone and document.undone.move.id == ids[-1]:
        return document.undone
    if found := _find(document, ids[-1]):
        with suppress(Refusal):
            return Step(found, document.sheet.apply(_fitted(found, document)))
    return None


def again(document: Document, undone: str, at: datetime) -> Move:
    """The undone move anew. Its id follows from the old one, so that it comes back only once."""
    move = _find(document, undone)
    if move is None or not any(_takes_back(other) == undone for other in document.moves):
        raise Stale("stale", _("There is nothing to put back."))
    if (next_up := taken_back(document)) and next_up.move.id == undone:
        move = _fitted(move, document)
    return replace(move, id=_id_again(undone), at=at)


def _fitted(move: Move, document: Document) -> Move:
    """The change that this one built on may have come back too, under a new id."""
    return replace(move, after=document.sheet.setup_id) if isinstance(move, ChangeSetup) else move


def _id_again(undone: str) -> str:
    pen, dot, _rest = undone[:7].rpartition(".")
    return pen + dot + tokens.derive("again", undone)[:12]


def _find(document: Document, move_id: str) -> Move | None:
    return next((move for move in document.moves if move_id and move.id == move_id), None)
