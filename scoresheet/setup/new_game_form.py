"""The forms that start a game."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import count
from typing import Any, Self

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from rules.errors import Refusal
from rules.players import MAX_NAME, Player, Setup, distinct_names, person
from rules.sheet import Sheet

from ..book.tokens import new_token
from .names_form import NameField

MOST_KNOWN = 40  # names that are offered besides the table's own
IN_VIEW = 4  # of those; the rest are folded away
MOST_OFFERED = MOST_KNOWN + 20  # with those that are typed


class GameForm(forms.Form):
    game = forms.SlugField()  # its kind


@dataclass(frozen=True)
class Chip:
    """A name that one tap puts in or out of the game."""

    field: str
    name: str
    is_chosen: bool
    carrier: str = ""  # the hidden field with the name, for someone who has no seat yet


class WhoPlaysForm(forms.Form):
    """Who sits down to the next game: any of this game's players, known people, and a new name."""

    name = NameField(required=False)

    longest_name = MAX_NAME
    most_offered = MOST_OFFERED

    def __init__(self, sheet: Sheet, data: dict[str, Any]) -> None:
        super().__init__(dict(data.items()))
        self.sheet = sheet
        # The form carries the names that it offers, so a choice means what the person saw.
        self.offered = [n for n in range(MOST_OFFERED) if f"known_{n}" in self.data]
        for number in self.offered:
            self.fields[f"known_{number}"] = NameField(required=False)

    @classmethod
    def showing(cls, sheet: Sheet, known: Iterable[str]) -> Self:
        seated = {person(player.name) for player in sheet.players}
        others = [name for name in known if person(name) not in seated]
        del others[MOST_KNOWN:]
        data = {
            "token": new_token(),
            "game": sheet.game.kind,
            **{f"seat_{player.id}": "on" for player in sheet.players},
            **{f"known_{number}": name for number, name in enumerate(others)},
        }
        return cls(sheet, data)

    @property
    def seat_chips(self) -> list[Chip]:
        names = distinct_names(self.sheet.players)
        return [self._chip(f"seat_{p.id}", names[p.id]) for p in self.sheet.players]

    @property
    def known_chips(self) -> list[Chip]:
        return [
            self._chip(f"plays_{n}", self.data[f"known_{n}"], f"known_{n}") for n in self.offered
        ]

    @property
    def known_fields(self) -> list[forms.BoundField]:
        return [self[f"known_{number}"] for number in self.offered]

    @property
    def chips_in_view(self) -> list[Chip]:
        known = enumerate(self.known_chips)
        return self.seat_chips + [chip for n, chip in known if n < IN_VIEW or chip.is_chosen]

    @property
    def folded_chips(self) -> list[Chip]:
        return [chip for chip in self.known_chips[IN_VIEW:] if not chip.is_chosen]

    def _chip(self, field: str, name: str, carrier: str = "") -> Chip:
        return Chip(field, name, field in self.data, carrier)

    def with_name_added(self) -> Self:
        """The form with the typed name among the chosen, ready for another."""
        if "name" in self.errors or not (name := self.cleaned_data["name"]):
            return self
        chips = self.seat_chips + self.known_chips
        if same := next((chip for chip in chips if person(chip.name) == person(name)), None):
            added = {same.field: "on"}
        else:
            number = min(len(self.offered), MOST_OFFERED - 1)
            added = {f"known_{number}": name, f"plays_{number}": "on"}
        return type(self)(self.sheet, {**self.data, **added, "name": ""})

    def clean(self) -> None:
        if self.errors:
            return
        if not (players := self._players()):
            raise ValidationError(_("Choose at least one player."))
        try:
            self.setup: Setup = replace(self.sheet.setup, players=players, starter=None)
        except Refusal as refusal:
            raise ValidationError(str(refusal)) from None

    def _players(self) -> tuple[Player, ...]:
        """Those who stay keep their seats, and the others sit down after them."""
        seated = self.sheet.setup.with_everyone_in().players
        players = [player for player in seated if f"seat_{player.id}" in self.data]
        names = [self.cleaned_data[f"known_{n}"] for n in self.offered if f"plays_{n}" in self.data]
        for name in filter(None, [*names, self.cleaned_data["name"]]):
            if all(person(player.name) != person(name) for player in players):
                taken = {player.id for player in players}
                players.append(Player(next(id for id in count(1) if id not in taken), name))
        return tuple(players)
