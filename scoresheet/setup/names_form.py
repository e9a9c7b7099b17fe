"""The form for who sits at the table. Nothing takes effect until it is saved, as one move."""

from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any, Self

from django import forms
from django.core.exceptions import BadRequest, ValidationError
from django.utils.translation import gettext as _

from rules import latecomers, starters
from rules.document import Document
from rules.errors import Refusal, Stale
from rules.moves import ChangeSetup
from rules.players import MAX_PLAYERS, Player, Setup, clean_name
from rules.sheet import Sheet
from rules.text import all_of

from ..book import tokens

_SPARE_ID = 10**9  # which no seat can have


class NameField(forms.Field):
    def to_python(self, value: str | None) -> str:
        try:
            return clean_name(value or "")
        except Refusal as refusal:
            raise ValidationError(str(refusal)) from None


@dataclass(frozen=True)
class Seat:
    id: int
    default: str
    called: str
    name: forms.BoundField
    missed: int  # turns, for having come late or sat out
    sits_out: bool
    finishes_last: forms.BoundField
    is_first: bool
    is_last: bool


class NamesForm(forms.Form):
    """Who sits at the table, and what they are called. The rest of the set-up stays as it is."""

    panel = "setup/names.html"
    most_seats = MAX_PLAYERS

    id = forms.RegexField(r"\A[0-9a-f]{1,64}\Z", widget=forms.HiddenInput)
    after = forms.CharField(required=False, widget=forms.HiddenInput)
    seats = forms.CharField(widget=forms.HiddenInput)  # player ids, in order

    def __init__(self, sheet: Sheet, data: dict[str, Any], focus: int | None = None) -> None:
        super().__init__(dict(data.items()), use_required_attribute=False)
        self.sheet, self.focus = sheet, focus
        self.ids = _read_ids(self.data.get("seats", ""))
        for id in self.ids:
            self.fields[f"name_{id}"] = NameField(required=False)
            self.fields[f"last_{id}"] = forms.BooleanField(required=False)

    @classmethod
    def showing(cls, sheet: Sheet, focus: str | None = None) -> Self:
        """The form for the set-up as it is, with the cursor in the name of the player `focus`."""
        ids = {str(player.id): player.id for player in sheet.players}
        return cls(sheet, cls._data_for(sheet), ids.get(focus or ""))

    @classmethod
    def _data_for(cls, sheet: Sheet) -> dict[str, Any]:
        return {
            "id": tokens.new_move_id(),
            "after": sheet.setup_id,
            "seats": _write_ids([player.id for player in sheet.players]),
            **{f"name_{player.id}": player.name for player in sheet.players},
            **{f"last_{player.id}": player.finishes_last for player in sheet.players},
        }

    @property
    def seat_list(self) -> list[Seat]:
        can_catch_up = latecomers.can_catch_up(self.sheet)
        return [
            Seat(
                id=id,
                default=self._default_name(id),
                called=self[f"name_{id}"].data or self._default_name(id),
                name=self[f"name_{id}"],
                missed=latecomers.missed_turns(self.sheet, id) if can_catch_up else 0,
                sits_out=self._sits_out(id),
                finishes_last=self[f"last_{id}"],
                is_first=id == self.ids[0],
                is_last=id == self.ids[-1],
            )
            for id in self.ids
        ]

    @property
    def spare_seat(self) -> Seat:
        """An empty seat, whose id stands in for that of whoever is added next."""
        name = NameField().get_bound_field(self, f"name_{_SPARE_ID}")
        last = forms.BooleanField().get_bound_field(self, f"last_{_SPARE_ID}")
        called = Player(_SPARE_ID).called
        return Seat(_SPARE_ID, called, called, name, 0, False, last, is_first=False, is_last=True)

    @property
    def next_id(self) -> int:
        """Never an earlier player's id, which would inherit their scores."""
        return 1 + max(*self.ids, *(p.id for p in self.sheet.players + self.sheet.removed))

    @property
    def is_full(self) -> bool:
        return len(self.ids) >= MAX_PLAYERS

    def rearranged(self, step: str) -> Self:
        """The form after "add", "up 2", "down 2" or "remove 2"."""
        verb, _space, subject = step.partition(" ")
        ids = list(self.ids)
        added = None
        if verb == "add" and not self.is_full:
            added = self.next_id
            ids.append(added)
        elif subject in map(str, ids) and len(ids) > 1:
            place = ids.index(int(subject))
            moved = ids.pop(place)
            if verb == "up":
                ids.insert(max(0, place - 1), moved)
            elif verb != "remove":
                ids.insert(place + 1, moved)
        data = {**self.data, "seats": _write_ids(ids)}
        if str(data.get("starter")) == str(self.ids[0]) and not self.sheet.under_way:
            data["starter"] = ids[0]  # whoever is moved to the top starts, unless one was chosen
        return type(self)(self.sheet, data, added)

    def _seated(self, id: int) -> Player:
        return next((player for player in self.sheet.players if player.id == id), Player(id))

    def _sits_out(self, id: int) -> bool:
        return self._seated(id).out

    def _default_name(self, id: int) -> str:
        return replace(self._seated(id), name="").called

    def _cleaned_player(self, id: int) -> Player:
        data = self.cleaned_data
        return replace(self._seated(id), name=data[f"name_{id}"], finishes_last=data[f"last_{id}"])

    def _cleaned_setup(self) -> Setup:
        return self._setup_started_by(self.sheet.setup.starter)

    def _setup_started_by(self, starter: int | None) -> Setup:
        return replace(
            self.sheet.setup,
            players=tuple(map(self._cleaned_player, self.ids)),
            starter=starter if starter in self.ids[1:] else None,
        )

    def clean(self) -> None:
        if self.errors:
            return
        try:
            self.setup = self.sheet.game.fitted(self._cleaned_setup())
        except Refusal as refusal:
            raise ValidationError(str(refusal)) from None

    @property
    def side_effects(self) -> str:
        """What saving changes besides the fields that were touched."""
        return ""

    @property
    def changes_the_players(self) -> bool:
        before, after = ({p.id: p.name for p in s.players} for s in (self.sheet.setup, self.setup))
        return before != after

    @property
    def next_setup(self) -> Setup:
        """The set-up for a new game instead. The start passes on, unless a starter was chosen."""
        before = self.sheet.setup
        if self.setup.starter not in (None, before.starter):
            return self.setup
        return starters.passed_on(self.sheet, self.setup)

    def move(self, document: Document, at: datetime) -> ChangeSetup:
        """The change as a move. A form whose reply was lost can be sent again, edited or not."""
        id, after = self.cleaned_data["id"], self.cleaned_data["after"]
        changes = {move.id: move for move in document.moves if isinstance(move, ChangeSetup)}
        saved = None
        while id in changes:
            saved = changes[id]
            id = tokens.derive("edited", id)[:12]
        if saved and saved.setup == self.setup:
            return saved  # a repeat, which changes nothing
        if saved and saved.id == document.sheet.setup_id:
            after = saved.id
        return ChangeSetup(id=id, at=at, setup=self.setup, after=after)

    def refused(self, refusal: Refusal, sheet: Sheet) -> Self:
        """The same form with the reason, ready to be saved again on purpose."""
        form = type(self)(sheet, {**self.data, "after": sheet.setup_id})
        form.add_error(None, str(refusal))
        if isinstance(refusal, Stale):
            advice = _("The players are now %(names)s. Save again to replace that with this form.")
            form.add_error(None, advice % {"names": all_of(sheet.names().values())})
        return form


def _read_ids(text: str) -> list[int]:
    try:
        ids = list(dict.fromkeys(int(id) for id in text.split(",")))
    except ValueError:
        raise BadRequest from None
    if len(ids) > MAX_PLAYERS or any(abs(id) >= _SPARE_ID for id in ids):
        raise BadRequest
    return ids


def _write_ids(ids: list[int]) -> str:
    return ",".join(map(str, ids))
