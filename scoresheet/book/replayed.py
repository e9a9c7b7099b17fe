"""Games that were replayed lately, because replaying on every tap would be most of a request.

The key is the stored text itself, so another process's write can never be missed.
"""

import threading
from collections import OrderedDict

from rules import game_file
from rules.document import Document

MAX_WEIGHT = 30_000  # in moves; docs/speed.md has what that comes to in memory
_EMPTY_GAME = 10
_CHARACTERS_A_MOVE = 100


def weight(text: str, document: Document) -> int:
    """A game's share of the memory. Its length counts too, as one move can hold many dice."""
    return _EMPTY_GAME + len(document.moves) + len(text) // _CHARACTERS_A_MOVE


class Cache:
    """Documents by their text, up to a total weight. The least recently used go first."""

    def __init__(self, max_weight: int) -> None:
        self.max_weight = max_weight
        self.weight = 0
        self._documents: OrderedDict[str, Document] = OrderedDict()
        self._lock = threading.Lock()

    def read(self, text: str) -> Document:
        document = self._documents.get(text) or game_file.read(text)
        self.remember(text, document)
        return document

    def remember(self, text: str, document: Document, instead_of: str = "") -> None:
        with self._lock:
            self._forget(instead_of)
            self._forget(text)
            self._documents[text] = document
            self.weight += weight(text, document)
            while self.weight > self.max_weight:
                self._forget(next(iter(self._documents)))

    def _forget(self, text: str) -> None:
        if document := self._documents.pop(text, None):
            self.weight -= weight(text, document)


cache = Cache(MAX_WEIGHT)
