"""The columns that each player fills."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict, replace

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from rules.box import checks
from rules.box.declaration import Column, Declaration

from ...setup.names_form import NameField
from .part import NumberField, Part, Rows, Values, switch

ORDERS = {
    "any": gettext_lazy("In any order"),
    "down": gettext_lazy("From top to bottom"),
    "up": gettext_lazy("From bottom to top"),
}


class ColumnForm(forms.Form):
    order = forms.ChoiceField(label=gettext_lazy("It is filled"), choices=ORDERS.items())
    times = NumberField(gettext_lazy("Times it counts"), 1, checks.MAX_TIMES)
    name = NameField(label=gettext_lazy("Name, if you like"), required=False)
    first_roll = switch(gettext_lazy("Only a first roll scores here"))
    announced = switch(gettext_lazy("The box is named aloud after the first roll"))

    def __init__(self, number: int, values: Values) -> None:
        data = {f"{number}-{name}": value for name, value in values.items()}
        super().__init__(data, prefix=str(number), use_required_attribute=False)


class ColumnsPart(Part):
    key = "columns"
    title = gettext_lazy("Columns")
    lead = gettext_lazy("Each player fills every box in every column.")
    template = "own_sheets/editor/columns.html"

    def __init__(self, declaration: Declaration, query: Mapping[str, str]) -> None:
        super().__init__(declaration, query)
        self.rows = Rows(self.data, checks.MAX_COLUMNS)
        self.rows.act(self.action, asdict(Column()))
        self.columns = [ColumnForm(n, values) for n, values in enumerate(self.rows.values)]
        if self.rows.moved_to is not None:
            self.focus_on(self.columns[self.rows.moved_to]["order"])

    def shown(self) -> Values:
        return Rows.spelled([asdict(column) for column in self.declaration.columns])

    @property
    def hidden_values(self) -> Values:
        return super().hidden_values | {"rows": len(self.columns)}

    def slips(self) -> Iterator[str]:
        for number, column in enumerate(self.columns, 1):
            for errors in column.errors.values():
                words = {"part": checks.column_label(number), "fault": errors[0]}
                yield _("%(part)s: %(fault)s") % words

    def changed(self) -> Declaration:
        columns = tuple(Column(**column.cleaned_data) for column in self.columns)
        return replace(self.declaration, columns=columns)
