"""Changing, adding or removing one box."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cached_property

from django import forms
from django.conf import settings
from django.http import Http404
from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from rules.box import checks, editing, wording
from rules.box.declaration import Declaration, DeclaredBox, Name, Way
from rules.box.names import name_of
from rules.players import MAX_NAME

from ...setup.names_form import NameField
from . import outline
from .part import Outcome, Part, Rows, Values, offer
from .way import WayForm, like_the_last, values_of

_POINTS_TO_START_FROM = 20


class BoxPart(Part):
    key = "box"
    template = "own_sheets/editor/box.html"

    name = NameField(label=gettext_lazy("Name"), required=False)
    place = forms.TypedChoiceField(
        label=gettext_lazy("Place on the sheet"), coerce=int, empty_value=None, required=False
    )
    after = forms.ChoiceField(
        label=gettext_lazy("It can only score after"),
        help_text=gettext_lazy("Until that box has scored, this one can only be scratched."),
        required=False,
    )

    def __init__(self, declaration: Declaration, query: Mapping[str, str]) -> None:
        self.box = next((box for box in declaration.boxes if box.key == query.get("box")), None)
        if query.get("box") and not self.box:
            raise Http404
        super().__init__(declaration, query)
        self.title = name_of(self.box, declaration.dice) if self.box else _("A new box")
        self.rows = Rows(self.data, checks.MAX_WAYS)
        self.rows.act(self.action, like_the_last(self.rows))
        self.ways = [
            WayForm(n, values, declaration.dice) for n, values in enumerate(self.rows.values)
        ]
        self._offer_other_boxes()
        self._prepare_name()
        if self.rows.moved_to is not None:
            way = self.ways[self.rows.moved_to]
            self.focus_on(way["faces" if way.condition == "faces" else "pattern"])

    def _offer_other_boxes(self) -> None:
        others = [box for box in self.declaration.boxes if box != self.box]
        names = [name_of(box, self.declaration.dice) for box in others]
        places = [(n, _("After %(box)s") % {"box": name}) for n, name in enumerate(names, 1)]
        stays = _("Where it is") if self.box else _("At the end")
        offer(self, "place", [("", stays), (0, _("At the top")), *places])
        awaited = [(box.key, name) for box, name in zip(others, names, strict=True)]
        offer(self, "after", [("", _("No other box")), *awaited])

    def _prepare_name(self) -> None:
        if self.box and not self.box.name:  # it is called in the reader's language until renamed
            self.fields["name"].widget.attrs["placeholder"] = self.title

    def shown(self) -> Values:
        first = Way(alike=(min(3, self.declaration.dice),), points=_POINTS_TO_START_FROM)
        box = self.box or DeclaredBox("", ways=(first,))
        rows = [{"pattern": f"face {box.face}"}] if box.face else [*map(values_of, box.ways)]
        return {"name": box.name, "after": box.after} | Rows.spelled(rows)

    @property
    def hidden_values(self) -> Values:
        box = self.box.key if self.box else ""
        return super().hidden_values | {"box": box, "rows": len(self.ways)}

    @property
    def is_removing(self) -> bool:
        return bool(self.box) and self.action.startswith("remove")

    @property
    def loss(self) -> str:
        text = _("This depends on “%(box)s”, and would be lost: %(parts)s.")
        return text % {"box": self.title, "parts": ", ".join(map(str, self.outcome.lost))}

    @property
    def line(self) -> str:
        if self.is_removing or not (self.box or self.result):
            return self.key
        return f"box-{(self.box or self.typed_box).key}"

    def slips(self) -> Iterator[str]:
        name = self.is_valid() and self.cleaned_data["name"]
        found = list(super().slips())
        if not self.box and len(self.declaration.boxes) >= checks.MAX_BOXES:
            found.append(_("A sheet has room for %(most)s boxes.") % {"most": checks.MAX_BOXES})
        for way in self.ways[:1] if self.ways[0].face else self.ways:
            found += [str(error) for errors in way.errors.values() for error in errors]
        for fault in dict.fromkeys(found or self._faults_of_name()):
            yield _("%(part)s: %(fault)s") % {"part": name or self.title, "fault": fault}

    def _faults_of_name(self) -> Iterator[str]:
        """Only a name that is given now is judged, so that any stored sheet can be worked on."""
        box, dice = self.typed_box, self.declaration.dice
        if self.box and name_of(self.box, dice) == name_of(box, dice):
            return
        if self.box and self.box.name and box.name and not self.cleaned_data["name"]:
            yield _("It needs a name.")
        elif clash := self._clash():
            yield clash

    def _clash(self) -> str:
        """A standard box is named in each reader's language, so no language may have two alike."""
        sheet, box = self.declaration, self.typed_box
        if namesake := editing.namesake(sheet, box):
            text = _("Another box is called “%(name)s”. Give this one a name of its own.")
            return text % {"name": name_of(namesake, sheet.dice)}
        for code, language in settings.LANGUAGES:
            with translation.override(code):
                namesake = editing.namesake(sheet, box)
            if namesake:
                text = _("In %(language)s, “%(name)s” has the same name. Choose another.")
                return text % {"language": language, "name": name_of(namesake, sheet.dice)}
        return ""

    @property
    def name_given(self) -> Name:
        """What the box will be called, where its field is empty and does not tell."""
        name = name_of(self.typed_box, self.declaration.dice)
        is_shown = self.box and not self.box.name and name == self.title
        return "" if self.cleaned_data["name"] or is_shown else name

    @cached_property
    def outcome(self) -> Outcome:
        if self.box and self.is_removing:
            return self.judged(editing.without_box(self.declaration, self.box.key))
        return super().outcome

    @cached_property
    def typed_box(self) -> DeclaredBox:
        name, face = self.cleaned_data["name"], self.ways[0].face
        ways = () if face else tuple(form.way for form in self.ways)
        key = self.box.key if self.box else ""
        box = DeclaredBox(key, name, face, ways, self.cleaned_data["after"])
        if box != self.box and name_of(box) == key and not name:
            box = replace(box, name=str(wording.needs(ways[:1]))[:MAX_NAME].strip())
        return replace(box, key=key or editing.new_key(self.declaration, str(box.name), face))

    def changed(self) -> Declaration:
        return editing.with_box(self.declaration, self.typed_box, self.cleaned_data["place"])

    @property
    def preview(self) -> outline.Preview:
        return outline.preview(self.typed_box, self.declaration.dice)

    @property
    def may_be_removed(self) -> bool:
        return bool(self.box) and len(self.declaration.boxes) > 1
