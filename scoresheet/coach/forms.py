"""Switching the aids on, and holding on-screen dice."""

from collections import Counter
from dataclasses import replace
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from rules.players import LEVELS, Setup
from rules.sheet import Sheet

from ..sheet.forms import DiceField


class AidsForm(forms.Form):
    use_required_attribute = False

    coach = forms.BooleanField(
        label=_("Coach"),
        help_text=_("Says which dice to keep and where to score, when you enter a roll."),
        required=False,
    )
    screen_dice = forms.BooleanField(
        label=_("On-screen dice"), help_text=_("For when the real ones are lost."), required=False
    )

    def __init__(self, sheet: Sheet, data: Any = None) -> None:
        super().__init__(data, initial=vars(sheet.setup))
        self.seated = () if sheet.no_coach else sheet.players
        for player in self.seated:
            self.fields[f"seat_{player.id}"] = forms.ChoiceField(
                label=sheet.names()[player.id],
                choices=[("", _("A person")), *((k, str(name)) for k, name in LEVELS.items())],
                initial=player.computer,
                required=False,
            )
        self.people = [player for player in self.seated if not player.computer]
        for player in self.people:
            self.fields[f"afterwards_{player.id}"] = forms.BooleanField(
                label=sheet.names()[player.id], initial=player.advice_afterwards, required=False
            )
        for field in self.fields.values():
            field.show_hidden_initial = True

    @property
    def seats(self) -> list[forms.BoundField]:
        return [self[f"seat_{player.id}"] for player in self.seated]

    @property
    def afterwards(self) -> list[forms.BoundField]:
        return [self[f"afterwards_{player.id}"] for player in self.people]

    def applied_to(self, setup: Setup) -> Setup:
        """What was left as the panel showed it stays as it is now, whoever changed it since."""
        data = {name: value for name, value in self.cleaned_data.items() if self._was_set(name)}
        players = (
            replace(
                player,
                computer=data.get(f"seat_{player.id}", player.computer),
                advice_afterwards=data.get(f"afterwards_{player.id}", player.advice_afterwards),
            )
            for player in setup.players
        )
        return replace(
            setup,
            players=tuple(players),
            coach=data.get("coach", setup.coach),
            screen_dice=data.get("screen_dice", setup.screen_dice),
        )

    def _was_set(self, name: str) -> bool:
        return name in self.changed_data or self[name].html_initial_name not in self.data


class ThrowForm(forms.Form):
    """What the page showed, and the places of the on-screen dice that are held."""

    player = forms.IntegerField()
    was = forms.IntegerField()
    held = forms.TypedMultipleChoiceField(
        choices=[(place, place) for place in range(12)], coerce=int, required=False
    )
    choose = DiceField(required=False)  # the coach's dice, to hold instead

    @property
    def only_holds(self) -> bool:
        return "choose" in self.data

    def held_at(self, sheet: Sheet, player: int) -> set[int] | None:
        """None if the dice have moved on since."""
        now = (player, len(sheet.hand(player)))
        if not self.is_valid() or (self.cleaned_data["player"], self.cleaned_data["was"]) != now:
            return None
        if not self.only_holds:
            return set(self.cleaned_data["held"])
        wanted = Counter(self.cleaned_data["choose"])
        places = set()
        for place, face in enumerate(sheet.showing(player)):
            if wanted[face]:
                wanted[face] -= 1
                places.add(place)
        return places
