"""Adding a result, and correcting one."""

from collections.abc import Mapping
from datetime import date
from typing import Any

from django import forms
from django.utils.text import capfirst
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from rules import results
from rules.document import Document
from rules.errors import Refusal
from rules.game import Game
from rules.moves import Result
from rules.notes import MAX_NOTE, clean_note
from rules.options import Amount, Value
from rules.players import MAX_PLAYERS, clean_name, isolated, person
from rules.registry import GAMES
from rules.scales import Scale

from ..book.tokens import TOKEN_PATTERN
from ..sheet.game_list import GameList

FIRST_DAY = date(1900, 1, 1)  # an earlier one is a slip, such as the year 98
SEATS = range(1, MAX_PLAYERS + 1)
SEATS_IN_VIEW = 4
_OUT_OF_DATE = _("The page was out of date. Load it again.")
WITH_SCALES = [game for game in GAMES.values() if game.scale_options]


def scale_field(kind: str) -> str:
    return f"scale_{kind}"


def initial_for(game: Game, result: Result) -> dict[str, object]:
    initial: dict[str, object] = {"date": result.day, "note": result.note}
    if result.options is not None:
        initial[scale_field(game.kind)] = game.scale(result.options).key
    for seat, (name, total) in enumerate(result.totals, 1):
        initial |= {f"name_{seat}": name, f"total_{seat}": total}
    return initial


class ResultForm(forms.Form):
    """What adding and correcting share. Once valid, it has the `result`."""

    use_required_attribute = False
    game: Game | None = None
    result: Result

    token = forms.RegexField(
        rf"\A{TOKEN_PATTERN}\Z",
        widget=forms.HiddenInput,
        error_messages={"required": _OUT_OF_DATE, "invalid": _OUT_OF_DATE},
    )
    note = forms.CharField(
        label=_("Note"),
        required=False,
        widget=forms.Textarea({"rows": 2, "maxlength": MAX_NOTE, "dir": "auto"}),
    )

    def __init__(self, today: date, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.today = today
        self.fields["date"] = forms.DateField(
            label=_("Date"),
            help_text=_("Leave the date empty if nobody remembers."),
            required=False,
            widget=forms.DateInput({"type": "date"}, format="%Y-%m-%d"),
            error_messages={"invalid": _("Write the date as 2026-03-14.")},
        )
        for seat in SEATS:
            self.fields[f"name_{seat}"] = _name_field(seat)
            self.fields[f"total_{seat}"] = _total_field(seat)

    def seats(self) -> dict[str, list[tuple[forms.BoundField, forms.BoundField]]]:
        """Each seat's name and total: those `in_view`, and the empty ones that are `folded`."""
        seats = [(self[f"name_{seat}"], self[f"total_{seat}"]) for seat in SEATS]
        taken = [n for n, (name, total) in enumerate(seats, 1) if name.value() or _has(total)]
        shown = max([SEATS_IN_VIEW, *taken])
        return {"in_view": seats[:shown], "folded": seats[shown:]}

    @property
    def chosen_kind(self) -> str:
        return self.game.kind if self.game else ""

    def scales(self) -> list[tuple[str, forms.BoundField]]:
        """For each game that has several, its kind and the field that says which."""
        names = {game.kind: scale_field(game.kind) for game in WITH_SCALES}
        return [(kind, self[name]) for kind, name in names.items() if name in self.fields]

    def clean_date(self) -> date | None:
        day: date | None = self.cleaned_data["date"]
        if day and day < FIRST_DAY:
            raise forms.ValidationError(_("That is before 1900. Check the year."))
        if day and (day - self.today).days > 1:  # the table may be a day ahead of the server
            raise forms.ValidationError(_("That date is still to come. Check the year."))
        return day

    def clean_note(self) -> str:
        try:
            return clean_note(self.cleaned_data["note"])
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from None

    def clean(self) -> None:
        options = self._read_scale()
        totals = tuple(filter(None, (self._read_seat(seat, options) for seat in SEATS)))
        self._refuse_namesakes()
        if self.errors:
            return
        if not totals:
            self.add_error("name_1", _("Enter at least one name and total."))
            return
        self.result = Result(self.cleaned_data["date"], totals, self.cleaned_data["note"], options)

    def _read_scale(self) -> Mapping[str, Value] | None:
        for kind, field in self.scales():
            if kind != self.chosen_kind:
                self.errors.pop(field.name, None)  # it is out of sight, and says nothing
        key = self.cleaned_data.get(scale_field(self.chosen_kind))
        return self.game.options_on(Scale.from_key(str(key))) if self.game and key else None

    def _refuse_namesakes(self) -> None:
        seen = set()
        for key in (f"name_{seat}" for seat in SEATS):
            name = clean_name(self.cleaned_data.get(key, ""))
            if name and person(name) in seen:
                text = gettext("%(name)s is in this result twice. Change one of the names.")
                self.add_error(key, text % {"name": isolated(name)})
            seen.add(person(name))

    def _read_seat(self, seat: int, options: Mapping[str, Value] | None) -> tuple[str, int] | None:
        name_key, total_key = f"name_{seat}", f"total_{seat}"
        if self.has_error(name_key) or self.has_error(total_key):
            return None
        try:
            name = clean_name(self.cleaned_data[name_key])
        except Refusal as refusal:
            self.add_error(name_key, str(refusal))
            return None
        total = self.cleaned_data[total_key]
        if total is None:
            if name:
                text = gettext("Enter %(name)s’s total, or clear the name.")
                self.add_error(total_key, text % {"name": isolated(name)})
            return None
        if not name and self.initial.get(name_key) != "":  # an imported seat may have none
            self.add_error(name_key, _("Enter a name for this total."))
        elif self.game:
            try:
                results.check_total(self.game, name or str(self[name_key].label), total, options)
            except Refusal as refusal:
                self.add_error(total_key, str(refusal))
        return name, total


class NewResultForm(ResultForm):
    # The answer to whether this is a game that the book has already.
    it_is = forms.ChoiceField(choices=[("same", ""), ("another", "")], required=False)

    def __init__(self, games: GameList, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.games = games
        if self.initial.get("name_1"):  # the next card of a pile, which lacks only its totals
            self.fields["total_1"].widget.attrs["autofocus"] = True
        self.fields["kind"] = forms.ChoiceField(label=_("Game"), choices=games.choices)
        self.fields |= {scale_field(game.kind): _scale_field(game) for game in WITH_SCALES}

    @property
    def chosen_kind(self) -> str:
        return str(self["kind"].value() or self.games.choices[0][0])

    def document(self, id: str) -> Document:
        game = self.games.by_kind[self.chosen_kind].game
        return Document(results.ResultSheet.of(game, self.result), id)

    def clean_kind(self) -> str:
        key: str = self.cleaned_data["kind"]
        self.game = self.games.by_kind[key].game
        return key


class CorrectionForm(ResultForm):
    after = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(self, game: Game, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.game = game
        if game.scale_options:
            self.fields[scale_field(game.kind)] = _scale_field(game)

    def refuse(self, refusal: Refusal, latest: str) -> None:
        """Say why. The page now shows the `latest` correction, so saving again replaces that."""
        self.add_error(None, str(refusal))
        self.data = {key: self.data.get(key) for key in self.fields} | {"after": latest}


def _has(field: forms.BoundField) -> bool:
    return field.value() not in (None, "")


def _scale_field(game: Game) -> forms.Field:
    """Its value is the scale's key, which for a target is that number."""
    option = game.scale_options[0]
    if isinstance(option, Amount):
        return forms.IntegerField(
            label=str(option.name), required=False, min_value=option.least, max_value=option.most
        )
    choices = [(scale.key, capfirst(scale.name_among(game.scales))) for scale in game.scales]
    return forms.ChoiceField(
        label=gettext("Rules"), required=False, choices=[*choices, ("", gettext("Not known"))]
    )


def _name_field(seat: int) -> forms.CharField:
    attributes = {"autocomplete": "off", "autocapitalize": "words", "dir": "auto", "list": "known"}
    label = gettext("Player %(number)s") % {"number": seat}
    return forms.CharField(label=label, required=False, widget=forms.TextInput(attributes))


def _total_field(seat: int) -> forms.IntegerField:
    return forms.IntegerField(
        label=gettext("Total of player %(number)s") % {"number": seat},
        required=False,
        error_messages={"invalid": _("A total is a whole number, such as 212.")},
    )
