"""The options in force, in words."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from rules.game import Game
from rules.options import Choice, OneOf, Option, Value
from rules.text import Text, _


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


@dataclass(frozen=True)
class Summary:
    name: Text  # of the preset, in a game that has several
    options: tuple[HouseRule, ...]
    reference: tuple[tuple[Text, object], ...]


def summary(game: Game, options: Mapping[str, Value]) -> Summary:
    preset = game.preset(options)
    name = preset.name if preset else _("Your own values")
    if preset and game.choose(preset.chosen) != options:
        name = _("%(table)s, with house rules", table=preset.name)
    return Summary(name, in_force(game, options), game.reference(options))
