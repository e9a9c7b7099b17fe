"""The form for a game's whole set-up: its players and its rules."""

from dataclasses import dataclass, replace
from typing import Any, Self

from django import forms
from django.utils.html import format_html
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from rules import options
from rules.errors import Refusal, Stale
from rules.options import Amount, Choice, OneOf, Option, Preset, Switch
from rules.players import NEXT_STARTERS, Player, Setup
from rules.sheet import Sheet
from rules.text import all_of

from ..sheet import setup_changes
from .names_form import NamesForm, Seat


@dataclass(frozen=True)
class SeatChoices:
    seat: Seat
    out: forms.BoundField
    starts: bool


@dataclass(frozen=True)
class Fold:
    """A part of the form that is out of sight until it is opened."""

    has_error: bool
    is_edited: bool


class SetupForm(NamesForm):
    """Players and rules: the names, who starts or sits out, and the game's options."""

    panel = "setup/players.html"

    preset = forms.CharField(required=False, widget=forms.HiddenInput)  # the one that was tapped
    starter = forms.IntegerField(required=False)
    next_starter = forms.ChoiceField(choices=list(NEXT_STARTERS.items()), required=False)
    hide_totals = forms.BooleanField(
        label=gettext_lazy("Hide totals"),
        help_text=gettext_lazy("On every device, until the game ends."),
        required=False,
    )

    def __init__(self, sheet: Sheet, data: dict[str, Any], focus: int | None = None) -> None:
        super().__init__(sheet, data, focus)
        for id in self.ids:
            self.fields[f"out_{id}"] = forms.BooleanField(required=False)
        self.fields.update({option.key: _field_for(option) for option in sheet.game.options})

    @classmethod
    def _data_for(cls, sheet: Sheet) -> dict[str, Any]:
        data = {
            **super()._data_for(sheet),
            "starter": sheet.setup.starter,
            "next_starter": sheet.setup.next_starter,
            "hide_totals": sheet.setup.hide_totals,
            **sheet.setup.options,
        }
        for player in sheet.players:
            data[f"out_{player.id}"] = player.out
        return data

    @property
    def seat_choices(self) -> list[SeatChoices]:
        starter = next((id for id in self.ids if str(id) == str(self["starter"].data)), self.ids[0])
        return [
            SeatChoices(
                seat=seat,
                out=self[f"out_{seat.id}"],
                starts=seat.id == starter,
            )
            for seat in self.seat_list
        ]

    @property
    def options_in_view(self) -> list[forms.BoundField]:
        return [self[option.key] for option in self.sheet.game.options if option.in_view]

    @property
    def folded_options(self) -> list[forms.BoundField]:
        folded = [self[option.key] for option in self.sheet.game.options if not option.in_view]
        return [*folded, self["hide_totals"]]

    @property
    def rules_fold(self) -> Fold:
        fields = self.folded_options
        return Fold(any(field.errors for field in fields), self._any_edited(fields))

    @property
    def starter_fold(self) -> Fold:
        starter = next(choices.seat.id for choices in self.seat_choices if choices.starts)
        has_new_starter = starter != (self.sheet.setup.starter or self.ids[0])
        has_new_rule = (self["next_starter"].data or "") != self.sheet.setup.next_starter
        return Fold("next_starter" in self.errors, has_new_starter or has_new_rule)

    @property
    def out_fold(self) -> Fold:
        outs = [self[f"out_{id}"] for id in self.ids]
        return Fold(all(out.data for out in outs), self._any_edited(outs))

    def _any_edited(self, fields: list[forms.BoundField]) -> bool:
        saved = self._data_for(self.sheet)
        return any(str(field.data) != str(saved.get(field.name, False)) for field in fields)

    @property
    def presets(self) -> list[tuple[Preset, bool]]:
        """Each preset, and whether the fields now spell it."""
        game = self.sheet.game
        return [
            (
                preset,
                all(str(self[k].data) == str(v) for k, v in game.values_of(preset).items()),
            )
            for preset in game.presets
        ]

    def rearranged(self, step: str) -> Self:
        """The form after a change of seats, or after "preset classic"."""
        game = self.sheet.game
        for preset in game.presets:
            if step == f"preset {preset.key}":
                data = {**self.data, **game.values_of(preset), "preset": preset.key}
                return type(self)(self.sheet, data)
        return super().rearranged(step)

    @property
    def side_effects(self) -> str:
        """The rules that the tapped preset changes, which may be folded out of sight."""
        game = self.sheet.game
        preset = next((p for p in game.presets if p.key == self["preset"].data), None)
        if preset is None:
            return ""
        held = {k: v for k, v in game.values_of(preset).items() if str(self[k].data) == str(v)}
        if not (changes := options.changes(game.options, self.sheet.setup.options, held)):
            return ""
        words = {"preset": preset.name, "changes": all_of(changes)}
        return _("%(preset)s changes %(changes)s.") % words

    def refused(self, refusal: Refusal, sheet: Sheet) -> Self:
        """A form that was overtaken would also take back the rules that were changed elsewhere."""
        form = super().refused(refusal, sheet)
        changes = setup_changes.to_rules(sheet.game, sheet.setup, self.setup)
        if changes and isinstance(refusal, Stale):
            form.add_error(None, _("That changes %(changes)s.") % {"changes": all_of(changes)})
        return form

    def _sits_out(self, id: int) -> bool:
        return bool(self[f"out_{id}"].data)

    def _cleaned_player(self, id: int) -> Player:
        return replace(super()._cleaned_player(id), out=self.cleaned_data[f"out_{id}"])

    def _cleaned_setup(self) -> Setup:
        data = self.cleaned_data
        return replace(
            self._setup_started_by(data["starter"]),
            options=self.sheet.game.choose(data),
            hide_totals=data["hide_totals"],
            next_starter=data["next_starter"],
        )


def _field_for(option: Option) -> forms.Field:
    label = str(option.name)
    help_text = str(option.help)
    match option:
        case Switch():
            return forms.BooleanField(label=label, help_text=help_text, required=False)
        case OneOf():
            values = {str(choice.value): choice.value for choice in option.choices}
            return forms.TypedChoiceField(
                label=label,
                help_text=help_text,
                choices=[(choice.value, _label(choice)) for choice in option.choices],
                coerce=values.__getitem__,
                widget=forms.RadioSelect,
            )
        case Amount():
            return forms.IntegerField(
                label=label, help_text=help_text, min_value=option.least, max_value=option.most
            )
    raise TypeError(option)


def _label(choice: Choice) -> str:
    if choice.help:
        return format_html("{} <small>{}</small>", choice.name, choice.help)
    return str(choice.name)
