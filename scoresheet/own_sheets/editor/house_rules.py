"""A sheet's name, and the rules that are no one box's own."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict, replace

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from rules.box import checks, editing, joker
from rules.box.declaration import Bonus, Declaration, Name, Spread
from rules.box.names import name_of

from ...setup.names_form import NameField
from .part import NumberField, Part, RulePart, Values, offer, switch

_USUAL_BONUS = Bonus(at=63, points=35)


class NamePart(Part):
    key = "name"
    title = gettext_lazy("Name this sheet")
    lead = gettext_lazy("New game lists it under this name, and it has standings of its own.")
    has_best_game = False

    name = NameField(label=gettext_lazy("Name"), required=False)

    def __init__(self, declaration: Declaration, query: Mapping[str, str]) -> None:
        super().__init__(declaration, query)
        self.focus_on(self["name"])

    def shown(self) -> Values:
        return {"name": self.declaration.name}

    def changed(self) -> Declaration:
        return replace(self.declaration, name=self.cleaned_data["name"])


class OptionalRule(RulePart):
    """Its other fields count only while the one called `on` is ticked."""

    def slips(self) -> Iterator[str]:
        if self.is_on:
            yield from super().slips()

    @property
    def is_on(self) -> bool:
        return bool(self["on"].value())


class BonusPart(OptionalRule):
    key = "bonus"
    title = checks.BONUS_LABEL

    on = switch(gettext_lazy("The upper boxes can earn a bonus"))
    points = NumberField(gettext_lazy("Bonus points"), 0, checks.MAX_POINTS)
    at = NumberField(gettext_lazy("Sum that earns it"), 0, checks.MAX_POINTS)
    excess = switch(gettext_lazy("Each point above that sum adds one to the bonus"))

    def shown(self) -> Values:
        return asdict(self.declaration.bonus or _USUAL_BONUS) | {"on": bool(self.declaration.bonus)}

    def changed(self) -> Declaration:
        if not self.is_on:
            return replace(self.declaration, bonus=None)
        data = self.cleaned_data
        return replace(self.declaration, bonus=Bonus(data["at"], data["points"], data["excess"]))


class SpreadPart(OptionalRule):
    key = "spread"
    title = gettext_lazy("The difference of two boxes")
    lead = gettext_lazy(
        "Some tables have a box for a high roll and one for a low roll, such as Plus and Minus. "
        "Add those boxes first."
    )

    on = switch(gettext_lazy("Two boxes count only as their difference"))
    high = forms.ChoiceField(label=gettext_lazy("The box for the high roll"))
    low = forms.ChoiceField(label=gettext_lazy("The box that is taken from it"))
    times = forms.ChoiceField(label=gettext_lazy("Multiply the difference by"), required=False)

    def __init__(self, declaration: Declaration, query: Mapping[str, str]) -> None:
        super().__init__(declaration, query)
        names = {box: name_of(box, declaration.dice) for box in editing.in_shown_order(declaration)}
        for field in ("high", "low"):
            offer(self, field, [(box.key, name) for box, name in names.items() if not box.face])
            self.fields[field].error_messages["required"] = _("Add those boxes first.")
        offer(self, "times", [("", _("Nothing")), *((b.key, name) for b, name in names.items())])

    def shown(self) -> Values:
        last = [box.key for box in self.declaration.boxes if not box.face][-2:] or [""]
        spread = self.declaration.spread or Spread(last[0], last[-1])
        return asdict(spread) | {"on": bool(self.declaration.spread)}

    def changed(self) -> Declaration:
        if not self.is_on:
            return replace(self.declaration, spread=None)
        data = self.cleaned_data
        return replace(self.declaration, spread=Spread(data["high"], data["low"], data["times"]))


class DicePart(Part):
    key = "dice"
    title = gettext_lazy("Dice and rolls")

    dice = NumberField(gettext_lazy("Number of dice"), 1, checks.MAX_DICE)
    rolls = NumberField(gettext_lazy("Rolls a turn"), 1, checks.MAX_ROLLS)
    saves_rolls = switch(gettext_lazy("Unused rolls are saved for later turns"))

    def shown(self) -> Values:
        return {name: getattr(self.declaration, name) for name in self.base_fields}

    def changed(self) -> Declaration:
        return replace(self.declaration, **self.cleaned_data)

    def fitted(self, declaration: Declaration) -> tuple[Declaration, list[Name]]:
        possible, boxes = editing.without_impossible_boxes(declaration)
        fitted, rules = super().fitted(possible if possible.boxes else declaration)
        return fitted, boxes + rules


class ExtrasPart(RulePart):
    key = "extras"
    title = editing.EXTRAS_LABEL
    lead = gettext_lazy("What happens when someone rolls five alike once more.")
    has_best_game = False

    extra_points = NumberField(
        gettext_lazy("Points for each extra"),
        0,
        checks.MAX_POINTS,
        help_text=gettext_lazy("0 if your table gives none."),
    )
    joker = forms.ChoiceField(
        label=gettext_lazy("Joker rule"),
        choices=[(rule.value, rule) for rule in joker.RULES],
        widget=forms.RadioSelect,
    )

    def shown(self) -> Values:
        return {name: getattr(self.declaration, name) for name in self.base_fields}

    def changed(self) -> Declaration:
        declaration = replace(self.declaration, **self.cleaned_data)
        if editing.uses_alike_box(declaration):
            return replace(declaration, alike_box=editing.box_for_five_alike(declaration))
        return (
            declaration if declaration == self.declaration else replace(declaration, alike_box="")
        )
