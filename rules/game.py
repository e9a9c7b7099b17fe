"""What every game declares about itself."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from .dice import Roll
from .options import Option, Options, Preset, Value
from .players import Setup
from .text import Text

if TYPE_CHECKING:
    from .sheet import Sheet


@dataclass(frozen=True)
class Example:
    name: Text
    explanation: Text | None
    dice: Roll
    counted: Roll
    points: int


@dataclass(frozen=True)
class Section:
    """A part of a game's rules page."""

    title: Text
    paragraphs: tuple[Text, ...] = ()
    examples: tuple[Example, ...] = ()


@dataclass(frozen=True, eq=False, kw_only=True)
class Game(ABC):
    key: str
    name: Text
    summary: Text
    options: tuple[Option, ...]
    tips: tuple[Text, ...]
    presets: tuple[Preset, ...] = ()

    def choose(self, chosen: Mapping[str, object]) -> Options:
        """Check a table's choices, and give the others their defaults."""
        return Options(self.options, chosen)

    def start(self, setup: Setup) -> "Sheet":
        return self._empty_sheet(replace(setup, options=self.choose(setup.options)))

    def preset(self, options: Mapping[str, Value]) -> Preset | None:
        """The named table that these options amount to."""
        return next((p for p in self.presets if self.choose(p.chosen) == options), None)

    def reference(self, options: Mapping[str, Value]) -> tuple[tuple[Text, object], ...]:
        """What scores how much, for a game whose sheet does not say so itself."""
        return ()

    @abstractmethod
    def _empty_sheet(self, setup: Setup) -> "Sheet": ...

    @abstractmethod
    def guide(self, options: Mapping[str, Value]) -> tuple[Section, ...]:
        """How to play, under these options."""
