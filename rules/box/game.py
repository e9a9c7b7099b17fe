"""A game that is played into boxes."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import product

from ..errors import Illegal
from ..game import Game, Section
from ..moves import EnterPoints, EnterRoll, Move
from ..options import Value
from ..players import Setup
from . import guide, solvable
from .declaration import Declaration
from .sheet import BoxSheet


@dataclass(frozen=True, eq=False, kw_only=True)
class BoxGame(Game):
    declare: Callable[[Mapping[str, Value]], Declaration]  # given a value for every option

    def declaration(self, options: Mapping[str, Value]) -> Declaration:
        """The rules under these options. Any that are left out have their defaults."""
        return self.cached_declare(self.choose(options))

    @cached_property
    def cached_declare(self) -> Callable[[Mapping[str, Value]], Declaration]:
        """For options from `choose`. A declaration keeps what it derives, so it is made once."""
        return lru_cache(maxsize=64)(self.declare)

    @cached_property
    def highest_total(self) -> int:
        return max(each.best_game_with_extras for each in self._every_declaration())

    @cached_property
    def _can_heed_first_roll(self) -> bool:
        return any(each.heeds_first_roll for each in self._every_declaration())

    def _every_declaration(self) -> Iterator[Declaration]:
        keys = [option.key for option in self.options]
        for values in product(*(option.alternatives for option in self.options)):
            yield self.declaration(dict(zip(keys, values, strict=True)))

    @property
    def lowest_total(self) -> int:
        return 0

    def why_no_coach(self, options: Mapping[str, Value]) -> Illegal | None:
        if reason := solvable.obstacle(self.declaration(options)):
            return self.no_coach(reason)
        return super().why_no_coach(options)

    def _empty_sheet(self, setup: Setup) -> BoxSheet:
        return BoxSheet(game=self, setup=setup)

    def guide(self, options: Mapping[str, Value]) -> tuple[Section, ...]:
        return guide.sections(self.declaration(options), is_own=self.own_sheet is not None)

    def version_for(self, move: Move) -> int:
        said_first_roll = isinstance(move, EnterPoints | EnterRoll) and move.first_roll
        return max(move.version, 2 if said_first_roll and self._can_heed_first_roll else 1)
