"""The games that a spreadsheet names, where they are some family's own sheets."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NoReturn, cast

from rules.game import Game
from rules.games import own
from rules.options import Option, Value
from rules.players import Setup
from rules.results import no_sheet
from rules.scales import Scale
from rules.text import Text

from ...book import titles
from ...book.own_sheets import Entry
from . import words


@dataclass(frozen=True, eq=False, kw_only=True)
class Missing(Game):
    """A game that an export names, but whose sheet is not here. Only its name is known."""

    def _empty_sheet(self, setup: Setup) -> NoReturn:
        raise no_sheet()

    def scale(self, options: Mapping[str, Value]) -> Scale:
        return Scale()

    @property
    def scale_options(self) -> tuple[Option, ...]:
        return ()

    def in_short(self, options: Mapping[str, Value]) -> tuple[()]:
        return ()

    def options_on(self, scale: Scale) -> NoReturn:
        raise no_sheet()

    def guide(self, options: Mapping[str, Value]) -> NoReturn:
        raise no_sheet()


@dataclass
class Games:
    """Finds games by their names, among a book's own `sheets` and those that ship."""

    sheets: Mapping[str, Entry] = field(default_factory=dict)
    _found: dict[str, Game | None] = field(default_factory=dict)
    _missing: dict[str, Missing] = field(default_factory=dict)

    def named(self, name: str) -> Game | None:
        if name not in self._found:
            self._found[name] = self._own(name) or words.game_named(name)
        return self._found[name]

    def _own(self, name: str) -> Game | None:
        entry = None if titles.is_taken(name) else self.sheets.get(own.kind_of(name))
        # An export marks a name that a shipped game has too, in brackets and in its language.
        unmarked = re.sub(r" \([^()\d]*\)$", "", name)
        if entry is None and unmarked != name and words.game_named(unmarked):
            entry = self.sheets.get(own.kind_of(unmarked))
        return entry.game if entry else None

    def missing(self, name: str) -> Missing:
        if name not in self._missing:
            text = cast(Text, "".join(c if c.isprintable() else " " for c in name))
            game = Missing(key=own.KEY, name=text, summary=text, options=(), tips=())
            self._missing[name] = game
        return self._missing[name]
