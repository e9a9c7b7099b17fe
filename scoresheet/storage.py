"""Games in the database. A change is saved only if the revision that it read still holds."""

import threading
from collections import OrderedDict
from collections.abc import Callable
from dataclasses import dataclass, replace

from django.db import IntegrityError, transaction
from django.utils import timezone

from rules import game_file
from rules.document import Document
from rules.errors import Malformed, Refusal
from rules.sheet import Sheet
from rules.text import _

from . import tokens
from .models import Key, StoredGame

_REMEMBERED_GAMES = 128


@dataclass(frozen=True)
class Table:
    """A game, as opened with one of its keys."""

    id: str
    token: str
    document: Document
    text: str
    stored: bool = True  # a draft is not, until its first change

    @property
    def sheet(self) -> Sheet:
        return self.document.sheet


def draft(token: str, document: Document) -> Table:
    id = tokens.game_id(token)
    document = replace(document, id=document.id or id)
    return Table(id, token, document, game_file.write(document), stored=False)


def find(token: str) -> Table | None:
    key = Key.objects.select_related("game").filter(token=token).first()
    return load(key.game, token) if key else None


def load(row: StoredGame, token: str) -> Table:
    return Table(row.id, token, _read(row.text), row.text)


def change(table: Table, edit: Callable[[Document], Document]) -> Table:
    """Apply `edit` to the latest state of the game, however many others are writing."""
    while True:
        document = edit(table.document)
        if table.stored and document is table.document:
            return table
        text = game_file.append(table.text, document.moves[len(table.document.moves) :])
        changed = replace(table, document=document, text=text, stored=True)
        if _update(changed, table) if table.stored else _insert(changed):
            _remember(changed.text, document, instead_of=table.text)
            return changed
        table = load(StoredGame.objects.get(id=table.id), table.token)


def restore(token: str, copy: Document) -> tuple[Table, list[Refusal]]:
    """Take in a browser's copy. It can add moves to the stored game, and never removes one."""
    if not all(move.id for move in copy.moves):
        raise Malformed("malformed", _("A move in the copy has no id."))
    refusals: list[Refusal] = []

    def merge(document: Document) -> Document:
        if (copy.id, copy.start.game) != (document.id, document.start.game):
            raise Malformed("wrong_game", _("The copy is of another game."))
        merged, refusals[:] = document.merge(copy.moves)
        return merged

    return change(find(token) or draft(token, copy), merge), refusals


def _columns(table: Table) -> dict[str, object]:
    return {"text": table.text, "revision": len(table.document.moves), "changed": timezone.now()}


def _insert(table: Table) -> bool:
    try:
        with transaction.atomic():
            StoredGame.objects.create(id=table.id, kind=table.sheet.game.key, **_columns(table))
            Key.objects.create(token=table.token, game_id=table.id)
    except IntegrityError:
        return False
    return True


def _update(table: Table, before: Table) -> bool:
    unchanged = StoredGame.objects.filter(id=table.id, revision=len(before.document.moves))
    return bool(unchanged.update(**_columns(table)))


# Replaying a long log on every tap would be most of a request. The key is the stored text
# itself, so another process's write can never be missed.
_documents: OrderedDict[str, Document] = OrderedDict()
_documents_lock = threading.Lock()


def _read(text: str) -> Document:
    document = _documents.get(text) or game_file.read(text)
    _remember(text, document)
    return document


def _remember(text: str, document: Document, instead_of: str = "") -> None:
    with _documents_lock:
        _documents.pop(instead_of, None)
        _documents[text] = document
        _documents.move_to_end(text)
        if len(_documents) > _REMEMBERED_GAMES:
            _documents.popitem(last=False)
