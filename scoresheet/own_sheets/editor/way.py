"""One way to score in a box: what the dice must show, in plain words, and what it pays."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from rules.box import checks, wording
from rules.box.declaration import DeclaredBox, Way
from rules.box.names import FACE_NAMES
from rules.dice import FACES, Roll

from . import outline
from .part import NumberField, Rows, Values, offer, switch

_ALIKE = [(size,) for size in range(2, checks.MAX_DICE + 1)]
_GROUPS = [(2, 2), (3, 2), (2, 2, 2), (3, 3), (4, 2)]
_SHORTEST_RUN = 3
_PATTERN = re.compile(r"(face|alike|run) ([1-6]{1,6})")
_MOST_TOTAL = checks.MAX_DICE * max(FACES)
_FOLDED = ("first_roll", "wins", "and_run", "and_faces", "and_total")


class DiceField(forms.CharField):
    """Dice as digits, with or without anything between them: 11116, or 1-1-1-1-6."""

    def __init__(self, label: Any, **more: Any) -> None:
        widget = forms.TextInput({"inputmode": "numeric"})
        super().__init__(label=label, required=False, widget=widget, **more)

    def clean(self, value: Any) -> Roll:
        digits = re.sub(r"[\W_]", "", super().clean(value))
        if not re.fullmatch(f"[1-6]{{0,{checks.MAX_DICE}}}", digits):
            raise forms.ValidationError(_how_to_type_dice())
        return tuple(map(int, digits))


def _how_to_type_dice() -> str:
    return _("Type a digit from 1 to 6 for each die, such as 12345.")


def _digits(numbers: tuple[int, ...]) -> str:
    return "".join(map(str, numbers))


def values_of(way: Way) -> Values:
    """The first condition is the way's pattern, and any others are folded away."""
    conditions = {
        "alike": _digits(way.alike),
        "run": way.run,
        "faces": _digits(way.faces),
        "total": way.total,
    }
    given = [name for name, value in conditions.items() if value] or ["any"]
    first, values = given[0], {f"and_{name}": conditions[name] for name in given[1:]}
    if first in ("alike", "run"):
        values["pattern"] = f"{first} {conditions[first]}"
    else:
        values |= {"pattern": first, first: conditions.get(first)}
    pays = {"points": way.points, "first_roll": way.first_roll or ""}
    return values | pays | {"sum": way.sum, "wins": way.wins}


class WayForm(forms.Form):
    pattern = forms.ChoiceField(label=gettext_lazy("The dice must show"))
    faces = DiceField(
        gettext_lazy("Which dice"), help_text=gettext_lazy("A digit for each die, such as 12345.")
    )
    total = NumberField(gettext_lazy("Which sum"), 1, _MOST_TOTAL)
    points = NumberField(gettext_lazy("Points"), 0, checks.MAX_POINTS)
    sum = forms.ChoiceField(
        label=gettext_lazy("Dice to add to the points"),
        required=False,
        choices=[
            ("", gettext_lazy("No dice")),
            ("all", gettext_lazy("All the dice")),
            ("matching", gettext_lazy("Only the dice that fit")),
        ],
    )
    first_roll = NumberField(
        gettext_lazy("More points on the first roll"), 0, checks.MAX_POINTS, required=False
    )
    wins = switch(gettext_lazy("On the first roll it wins the game"))
    and_run = forms.TypedChoiceField(
        label=gettext_lazy("It also needs a run"), coerce=int, required=False
    )
    and_faces = DiceField(gettext_lazy("It also needs these dice"))
    and_total = NumberField(gettext_lazy("It also needs this sum"), 1, _MOST_TOTAL, required=False)

    def __init__(self, number: int, values: Values, dice: int) -> None:
        data = {f"{number}-{name}": value for name, value in values.items()}
        super().__init__(data, prefix=str(number), use_required_attribute=False)
        self.number, self.dice = number, dice
        pattern = str(values.get("pattern", ""))
        found = _PATTERN.fullmatch(pattern)
        self.condition = found[1] if found else pattern
        self.figures = tuple(map(int, found[2])) if found else ()
        self.fields["points"].required = not values.get("sum")  # the dice alone can pay
        offer(self, "pattern", list(self._patterns()))
        runs = [(length, wording.needs([Way(run=length)])) for length in FACES]
        offer(self, "and_run", [("", _("No")), *runs])

    def _patterns(self) -> Iterator[tuple[Any, Any]]:
        """Those that the sheet's dice can show, and the one that is chosen, however odd."""
        alike = [sizes for sizes in _ALIKE if sum(sizes) <= self.dice]
        groups = [sizes for sizes in _GROUPS if sum(sizes) <= self.dice]
        runs = list(range(min(_SHORTEST_RUN, self.dice), self.dice + 1))
        if self.condition == "alike" and self.figures not in alike + groups:
            groups.append(self.figures)
        if self.condition == "run" and self.figures and self.figures[0] not in runs:
            runs.append(self.figures[0])
        for title, sizes in ((_("Dice alike"), alike), (_("Groups"), groups)):
            if sizes:
                yield title, [(f"alike {_digits(s)}", wording.needs([Way(alike=s)])) for s in sizes]
        yield _("Runs"), [(f"run {n}", wording.needs([Way(run=n)])) for n in runs]
        others = [("faces", _("Exactly these dice…")), ("total", _("A certain sum…"))]
        yield _("Other patterns"), [*others, ("any", wording.needs([Way()]))]
        if self.number == 0:
            faces = zip(FACES, FACE_NAMES, strict=True)
            yield _("One face, added up"), [(f"face {face}", name) for face, name in faces]

    def clean(self) -> None:
        """A field that the pattern hides is passed over, whatever it still holds."""
        hidden = {"faces", "total", f"and_{self.condition}"} - {self.condition}
        for name in set(self.fields) - {"pattern"} if self.condition == "face" else hidden:
            self.errors.pop(name, None)
        if self.condition == "faces" and self.cleaned_data.get("faces") == ():
            self.add_error("faces", _how_to_type_dice())

    @property
    def face(self) -> int:
        return self.figures[0] if self.condition == "face" and self.is_valid() else 0

    @cached_property
    def way(self) -> Way:
        data, condition = self.cleaned_data, self.condition
        alike = self.figures if condition == "alike" else ()
        run = self.figures[0] if condition == "run" else data["and_run"] or 0
        faces = data["faces" if condition == "faces" else "and_faces"]
        fit_together = data["sum"] == "matching" and not (alike or run or faces)
        return Way(
            alike=alike,
            run=run,
            faces=faces,
            total=data["total" if condition == "total" else "and_total"],
            points=data["points"],
            sum="all" if fit_together else data["sum"],
            first_roll=data["first_roll"],
            wins=data["wins"],
        )

    @property
    def preview(self) -> outline.Preview | None:
        """Of a box with only this way."""
        if not self.is_valid() or self.face:
            return None
        return outline.preview(DeclaredBox("way", ways=(self.way,)), self.dice)

    @property
    def folded(self) -> list[forms.BoundField]:
        return [self[name] for name in _FOLDED]

    @property
    def is_unfolded(self) -> bool:
        return any(field.value() for field in self.folded)


def like_the_last(rows: Rows) -> Values:
    """A further way is most often the one before it, with other dice."""
    last = rows.values[-1]
    return {name: last[name] for name in ("pattern", "points", "sum") if name in last}
