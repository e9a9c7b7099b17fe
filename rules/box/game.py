"""A game that is played into boxes."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import product

from ..errors import Illegal
from ..game import Game, Section
from ..moves import EnterPoints, EnterRoll, Move
from ..options import Option, Value
from ..players import Setup
from ..scales import NO_BONUS, BonusRule, ColumnRule, Scale
from ..text import Text
from . import guide, in_short, solvable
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
        return map(self.declaration, _every_choice(self.options))

    def highest_total_on(self, scale: Scale) -> int:
        return self._highest_totals[scale]

    @cached_property
    def _highest_totals(self) -> dict[Scale, int]:
        rising = sorted(self._every_declaration(), key=lambda each: each.best_game_with_extras)
        return {_scale_of(each): each.best_game_with_extras for each in rising}

    def scale(self, options: Mapping[str, Value]) -> Scale:
        return _scale_of(self.declaration(options))

    @cached_property
    def scale_options(self) -> tuple[Option, ...]:
        return tuple(
            option
            for option in self.options
            if len({self.scale(chosen) for chosen in _every_choice((option,))}) > 1
        )

    def options_on(self, scale: Scale) -> Mapping[str, Value]:
        return self._scales[scale]

    @property
    def scales(self) -> tuple[Scale, ...]:
        return tuple(self._scales)

    @cached_property
    def _scales(self) -> dict[Scale, dict[str, Value]]:
        return {self.scale(chosen): chosen for chosen in _every_choice(self.scale_options)}

    @property
    def lowest_total(self) -> int:
        return 0

    @cached_property
    def likely_totals(self) -> range:
        best = [each.best_game for each in self._every_declaration()]
        return range(min(best) // 5, max(best) * 3 // 2)

    @property
    def everyone_scores(self) -> bool:
        return True

    def why_no_coach(self, options: Mapping[str, Value]) -> Illegal | None:
        if reason := solvable.obstacle(self.declaration(options)):
            return self.no_coach(reason)
        return super().why_no_coach(options)

    def _empty_sheet(self, setup: Setup) -> BoxSheet:
        return BoxSheet(game=self, setup=setup)

    def guide(self, options: Mapping[str, Value]) -> tuple[Section, ...]:
        return guide.sections(self.declaration(options), is_own=self.own_sheet is not None)

    def in_short(self, options: Mapping[str, Value]) -> tuple[Text, ...]:
        return (*in_short.sentences(self.declaration(options)), *super().house_rules(options))

    def house_rules(self, options: Mapping[str, Value]) -> tuple[Text, ...]:
        usual = in_short.sentences(self.usual_rules)
        return tuple(sentence for sentence in self.in_short(options) if sentence not in usual)

    @property
    def usual_rules(self) -> Declaration:
        return self.declaration({})

    def version_for(self, move: Move) -> int:
        said_first_roll = isinstance(move, EnterPoints | EnterRoll) and move.first_roll
        return max(move.version, 2 if said_first_roll and self._can_heed_first_roll else 1)


def _scale_of(declaration: Declaration) -> Scale:
    columns = (ColumnRule(c.order, c.times, c.first_roll, c.announced) for c in declaration.columns)
    upper = declaration.upper_bonus
    bonus = BonusRule(upper.at, upper.points, upper.excess) if declaration.has_bonus else NO_BONUS
    return Scale(len(declaration.boxes), tuple(sorted(columns)), bonus)


def _every_choice(options: tuple[Option, ...]) -> Iterator[dict[str, Value]]:
    keys = [option.key for option in options]
    for values in product(*(option.alternatives for option in options)):
        yield dict(zip(keys, values, strict=True))
