"""A table's own sheet, which its game file declares."""

from dataclasses import dataclass
from functools import lru_cache
from hashlib import sha256

from ..box.declaration import Declaration
from ..box.game import BoxGame
from ..players import person
from ..text import _
from .yahtzee import YAHTZEE

KEY = "own"


@dataclass(frozen=True, eq=False, kw_only=True)
class OwnGame(BoxGame):
    """Equal to any other game of the same declaration, since the cache may have made it anew."""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, OwnGame) and self.own_sheet == other.own_sheet

    def __hash__(self) -> int:
        return hash(self.own_sheet)

    @property
    def kind(self) -> str:
        return kind_of(str(self.name))

    @property
    def usual_rules(self) -> Declaration:
        """It has no options to differ by, so it is held against the best known game."""
        return YAHTZEE.usual_rules


def kind_of(name: str) -> str:
    """The kind follows the name, so that a sheet keeps its standings when it is changed."""
    return f"{KEY}-{sha256(person(name).encode(errors='replace')).hexdigest()[:20]}"


def game_of(declaration: Declaration) -> BoxGame:
    """The game of a declaration that has passed `checks.check`."""
    return _game_of(declaration.in_plain_words())


@lru_cache(maxsize=64)
def _game_of(declaration: Declaration) -> BoxGame:
    return OwnGame(
        key=KEY,
        name=declaration.name,
        summary=_("A sheet of your own"),
        options=(),
        tips=(),
        declare=lambda options: declaration,
        own_sheet=declaration,
    )
