"""What every game declares about itself."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from .dice import Roll
from .options import Option, Options, Value
from .players import Setup
from .text import Text

if TYPE_CHECKING:
    from .sheet import Sheet


@dataclass(frozen=True)
class Example:
    name: Text
    explanation: Text
    dice: Roll
    counted: Roll
    points: int


@dataclass(frozen=True)
class Section:
    """A part of a game's rules page."""

    title: Text
    paragraphs: tuple[Text, ...] = ()
    examples: tuple[Example, ...] = ()
    points: tuple[Text, ...] = ()


@dataclass(frozen=True, eq=False, kw_only=True)
class Game(ABC):
    key: str
    name: Text
    summary: Text
    options: tuple[Option, ...]
    tips: tuple[Text, ...]

    def choose(self, chosen: Mapping[str, object]) -> Options:
        """Check a table's choices, and give the others their defaults."""
        return Options(self.options, chosen)

    def start(self, setup: Setup) -> "Sheet":
        return self._empty_sheet(replace(setup, options=self.choose(setup.options)))

    @abstractmethod
    def _empty_sheet(self, setup: Setup) -> "Sheet": ...

    @abstractmethod
    def guide(self, options: Mapping[str, Value]) -> tuple[Section, ...]:
        """How to play, under these options."""
