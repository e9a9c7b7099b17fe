"""Adding a result, and correcting one."""

from datetime import date
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from rules import results
from rules.errors import Refusal
from rules.game import Game
from rules.moves import Result
from rules.notes import MAX_NOTE, clean_note
from rules.players import MAX_PLAYERS, clean_name, isolated

from ..book.tokens import TOKEN_PATTERN
from ..sheet.game_list import GameList

FIRST_DAY = date(1900, 1, 1)  # an earlier one is a slip, such as the year 98
SEATS = range(1, MAX_PLAYERS + 1)
SEATS_IN_VIEW = 4
_OUT_OF_DATE = _("The page was out of date. Load it again.")


def initial_for(result: Result) -> dict[str, object]:
    initial: dict[str, object] = {"date": result.day, "note": result.note}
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
        totals = tuple(filter(None, map(self._read_seat, SEATS)))
        if self.errors:
            return
        if not totals:
            self.add_error("name_1", _("Enter at least one name and total."))
            return
        self.result = Result(self.cleaned_data["date"], totals, self.cleaned_data["note"])

    def _read_seat(self, seat: int) -> tuple[str, int] | None:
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
                results.check_total(self.game, name or str(self[name_key].label), total)
            except Refusal as refusal:
                self.add_error(total_key, str(refusal))
        return name, total


class NewResultForm(ResultForm):
    def __init__(self, games: GameList, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.games = games
        self.fields["kind"] = forms.ChoiceField(label=_("Game"), choices=games.choices)

    def clean_kind(self) -> str:
        key: str = self.cleaned_data["kind"]
        self.game = self.games.by_kind[key].game
        return key


class CorrectionForm(ResultForm):
    after = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(self, game: Game, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.game = game

    def refuse(self, refusal: Refusal, latest: str) -> None:
        """Say why. The page now shows the `latest` correction, so saving again replaces that."""
        self.add_error(None, str(refusal))
        self.data = {key: self.data.get(key) for key in self.fields} | {"after": latest}


def _has(field: forms.BoundField) -> bool:
    return field.value() not in (None, "")


def _name_field(seat: int) -> forms.CharField:
    attributes = {"autocomplete": "off", "autocapitalize": "words", "dir": "auto"}
    label = gettext("Player %(number)s") % {"number": seat}
    return forms.CharField(label=label, required=False, widget=forms.TextInput(attributes))


def _total_field(seat: int) -> forms.IntegerField:
    return forms.IntegerField(
        label=gettext("Total of player %(number)s") % {"number": seat},
        required=False,
        error_messages={"invalid": _("A total is a whole number, such as 212.")},
    )
