"""The books as they are to be written."""

import hashlib
from dataclasses import dataclass, field
from datetime import datetime

from . import old


def derive(*parts: str) -> str:
    return hashlib.sha256("\n".join(parts).encode(errors="replace")).hexdigest()[:32]


@dataclass
class Game:
    id: str  # that of its source, in the book that keeps the row
    source: old.Game
    origin: str
    deleted: datetime | None
    table: str | None = None
    invited: int = 0
    frozen_by: str | None = None


@dataclass
class Invitation:
    link: old.Link
    ended: bool
    number: int = 0
    guests: list[str] = field(default_factory=list)  # the ids of devices


@dataclass
class Table:
    id: str
    current: str | None = None
    games: list[Game] = field(default_factory=list)
    invitations: list[Invitation] = field(default_factory=list)


@dataclass
class Book:
    id: str
    device: str = ""  # its id; empty for the games that no browser holds
    sits_at: str = ""
    news: str = ""  # for its device
    games: list[Game] = field(default_factory=list)
    versions: dict[str, Game] = field(default_factory=dict)  # what became of an old game, by id
    tables: list[Table] = field(default_factory=list)

    @property
    def last_played(self) -> datetime | None:
        """Stands for its device's last score, as no move says which browser made it."""
        sheets = (game.source for game in self.games if not game.source.is_result)
        return max((game.last_played for game in sheets if game.revision), default=None)
