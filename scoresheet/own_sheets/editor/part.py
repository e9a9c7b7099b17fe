"""What the editor's forms share. Each shows one part of a sheet, and gives the changed sheet."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any, NamedTuple

from django import forms
from django.utils.translation import gettext as _

from rules.box import checks, editing
from rules.box.declaration import Declaration, Name
from rules.errors import Refusal

Values = dict[str, Any]


class NumberField(forms.IntegerField):
    """A whole number within bounds, with one message for every slip.

    One that is not `required` is for something that a sheet can do without, which 0 stands for.
    """

    def __init__(self, label: Any, least: int, most: int, **more: Any) -> None:
        widget = forms.NumberInput({"inputmode": "numeric"})
        super().__init__(label=label, min_value=least, max_value=most, widget=widget, **more)

    def clean(self, value: Any) -> int:
        try:
            return int(super().clean(value) or 0)
        except forms.ValidationError:
            text = _("“%(field)s” takes a whole number from %(least)s to %(most)s.")
            words = {"field": self.label, "least": self.min_value, "most": self.max_value}
            raise forms.ValidationError(text % words) from None


def switch(label: Any, help_text: Any = "") -> forms.BooleanField:
    return forms.BooleanField(label=label, help_text=help_text, required=False)


def offer(form: forms.Form, name: str, choices: Any) -> None:
    field = form.fields[name]
    assert isinstance(field, forms.ChoiceField)
    field.choices = choices


class Outcome(NamedTuple):
    declaration: Declaration | None = None  # None while there is a fault
    faults: tuple[str, ...] = ()
    lost: tuple[Name, ...] = ()  # what the sheet has had to give up, which needs a yes


class Part(forms.Form):
    """It is always bound: to what was typed, or at first to what the sheet has."""

    key: str
    title: Any
    lead: Any = ""
    template = "own_sheets/editor/part.html"
    has_best_game = True  # in its preview
    has_focus = False  # one of its fields or buttons; otherwise the heading takes it

    def __init__(self, declaration: Declaration, query: Mapping[str, str]) -> None:
        self.declaration = declaration
        self.action = query.get("do", "")
        values = dict(query) if "typed" in query else self.shown()
        super().__init__(values, use_required_attribute=False)

    def shown(self) -> Values:
        """The fields' values for the sheet as it is."""
        raise NotImplementedError

    def changed(self) -> Declaration:
        """The sheet as the valid fields have it, which the rules have yet to check."""
        raise NotImplementedError

    @property
    def hidden_values(self) -> Values:
        return {"part": self.key, "typed": 1}

    @property
    def line(self) -> str:
        """The line of the outline that leads here."""
        return self.key

    def focus_on(self, field: forms.BoundField) -> None:
        field.field.widget.attrs["autofocus"] = self.has_focus = True

    def slips(self) -> Iterator[str]:
        """What is wrong with the fields themselves."""
        for errors in self.errors.values():
            yield from map(str, errors)

    def fitted(self, declaration: Declaration) -> tuple[Declaration, list[Name]]:
        return editing.without_loose_ends(declaration)

    @cached_property
    def outcome(self) -> Outcome:
        if slips := tuple(self.slips()):
            return Outcome(faults=slips)
        return self.judged(self.changed())

    def judged(self, changed: Declaration) -> Outcome:
        try:
            declaration, lost = self.fitted(changed)
        except Refusal as refusal:
            return Outcome(faults=(str(editing.without_keys(refusal, changed)),))
        return Outcome(declaration, lost=tuple(lost))

    @property
    def wants_to_leave(self) -> bool:
        return self.action.partition(" ")[0] in ("done", "remove")

    @property
    def result(self) -> Declaration | None:
        """The changed sheet, once the person is done with a change that can stand."""
        agrees = not self.outcome.lost or self.action.endswith(" anyway")
        return self.outcome.declaration if self.wants_to_leave and agrees else None

    @property
    def loss(self) -> str:
        text = _("With this change, the sheet cannot keep: %(parts)s.")
        return text % {"parts": ", ".join(map(str, self.outcome.lost))}

    @property
    def best_game(self) -> int:
        return (self.outcome.declaration or self.declaration).best_game


class RulePart(Part):
    """A rule that rests on boxes. It cannot be given up to make itself possible."""

    def fitted(self, declaration: Declaration) -> tuple[Declaration, list[Name]]:
        checks.check(declaration)
        return declaration, []


class Rows:
    """Like parts of a form that can be added, moved and taken away: ways to score, or columns."""

    def __init__(self, data: Mapping[str, Any], most: int) -> None:
        self.most = most
        self.moved_to: int | None = None
        counted = next((n for n in range(1, most + 1) if str(n) == str(data.get("rows"))), 1)
        self.values = [_without_prefix(f"{row}-", data) for row in range(counted)]

    @staticmethod
    def spelled(rows: list[Values]) -> Values:
        fields = {f"{n}-{name}": value for n, row in enumerate(rows) for name, value in row.items()}
        return fields | {"rows": len(rows)}

    @property
    def is_full(self) -> bool:
        return len(self.values) >= self.most

    def act(self, action: str, new: Values) -> None:
        """Carry out "add", "drop 2" or "up 2"."""
        rows = self.values
        if action == "add" and not self.is_full:
            rows.append(new)
            self.moved_to = len(rows) - 1
        for row in range(len(rows)):
            if action == f"drop {row}" and len(rows) > 1:
                del rows[row]
                self.moved_to = max(row - 1, 0)
            elif action == f"up {row}" and row:
                rows.insert(row - 1, rows.pop(row))
                self.moved_to = row - 1


def _without_prefix(prefix: str, data: Mapping[str, Any]) -> Values:
    return {name.removeprefix(prefix): data[name] for name in data if name.startswith(prefix)}
