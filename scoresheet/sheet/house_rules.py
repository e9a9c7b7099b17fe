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


def in_force(game: Game, options: Mapping[str, Value]) -> tuple[HouseRule, ...]:
    return tuple(HouseRule(o, options[o.key], o.label(options[o.key])) for o in game.options)


@dataclass(frozen=True)
class Summary:
    in_short: tuple[Text, ...]  # for paper
    unusual: tuple[Text, ...]  # for the side panel
    reference: tuple[tuple[Text, object], ...]
    reference_name: Text


def summary(game: Game, options: Mapping[str, Value]) -> Summary:
    return Summary(
        in_short=game.in_short(options),
        unusual=game.house_rules(options),
        reference=game.reference(options),
        reference_name=_reference_name(game, options),
    )


def _reference_name(game: Game, options: Mapping[str, Value]) -> Text:
    preset = game.preset(options)
    if preset and not preset.chosen:
        return _("What scores")
    return _("What scores: %(name)s", name=preset.name if preset else _("Your own values"))
