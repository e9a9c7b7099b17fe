"""The options in force, in words."""

from collections.abc import Mapping
from typing import NamedTuple

from rules.game import Game
from rules.options import Choice, OneOf, Option, Value
from rules.text import Text


class HouseRule(NamedTuple):
    option: Option
    value: Value
    label: Text | str

    @property
    def explained_choices(self) -> list[Choice]:
        choices = self.option.choices if isinstance(self.option, OneOf) else ()
        return [choice for choice in choices if choice.help]

    @property
    def meaning(self) -> str:
        return next((str(c.help) for c in self.explained_choices if c.value == self.value), "")


def in_force(game: Game, options: Mapping[str, Value]) -> tuple[HouseRule, ...]:
    return tuple(HouseRule(o, options[o.key], o.label(options[o.key])) for o in game.options)
