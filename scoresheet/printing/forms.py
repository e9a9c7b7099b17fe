import unicodedata
from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from rules.document import Document
from rules.sheet import Sheet

from . import layouts, name_list
from .choices import CARDS_A_PAGE, Choices
from .layouts import Printout
from .paper_size import SIZES

# What each name of a layout stands for, in an address and for the `pdf` command.
LAYOUTS: dict[str, dict[str, object]] = {
    "current": {},
    "names": {"layout": "blank", "named": True},
    "blank": {},
    "named": {"layout": "card", "named": True},
    "card": {},
    "cards": {"layout": "card", "per_page": 2},
}
_KINDS = [("current", _("This game")), ("blank", _("Blank sheet")), ("card", _("Score cards"))]
_BAD_COPIES = _("The number of copies must be a whole number, from 1.")


def offered(sheet: Sheet) -> list[str]:
    """A result has no boxes to print blank."""
    return ["current"] if sheet.result else list(LAYOUTS)


class PrintForm(forms.Form):
    """The choices of Print and of the `pdf` command. Once valid, it has their `printout`."""

    use_required_attribute = False
    printout: Printout

    layout = forms.ChoiceField(
        label=_("What to print"), required=False, initial="current", widget=forms.RadioSelect
    )
    per_page = forms.TypedChoiceField(
        label=_("Cards on a page"),
        choices=[(count, count) for count in CARDS_A_PAGE],
        coerce=int,
        initial=1,
        widget=forms.RadioSelect,
        error_messages={"invalid_choice": _("A page can have 1, 2 or 4 cards.")},
    )
    named = forms.BooleanField(label=_("With names"), required=False)
    names = forms.CharField(
        label=_("Names"),
        help_text=_("Type or paste a list of up to 50 names."),
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 3, "dir": "auto", "spellcheck": "false"}),
    )
    paper = forms.ChoiceField(label=_("Paper"), choices=SIZES, widget=forms.RadioSelect)
    large = forms.BooleanField(label=_("Large print"), required=False)
    title = forms.CharField(
        label=_("Title"),
        required=False,
        max_length=layouts.MAX_TITLE,
        widget=forms.TextInput({"autocomplete": "off", "dir": "auto"}),
        error_messages={"max_length": _("A title can have up to %(limit_value)s characters.")},
    )
    copies = forms.IntegerField(
        label=_("Copies"),
        help_text=_("Up to 50 pages in all."),
        initial=1,
        min_value=1,
        max_value=999_999,  # the count of pages gives the real limit, and a better message
        widget=forms.NumberInput({"inputmode": "numeric"}),
        error_messages={
            "required": _BAD_COPIES,
            "invalid": _BAD_COPIES,
            "min_value": _BAD_COPIES,
            "max_value": _("Up to 50 pages in all."),
        },
    )
    numbered = forms.BooleanField(label=_("Number the copies"), required=False)
    no_note = forms.BooleanField(label=_("Leave out the game’s note"), required=False)

    def __init__(
        self,
        document: Document,
        data: Mapping[str, Any] | None = None,
        *,
        in_browser: bool = False,
        **kwargs: Any,
    ) -> None:
        super().__init__(data and _spelled_out(data), **kwargs)
        self.document = document
        self.in_browser = in_browser
        self.players = layouts.players_names(document.sheet)
        self.fields["names"].widget.attrs["placeholder"] = ", ".join(self.players)
        kinds = [kind for kind in _KINDS if kind[0] in offered(document.sheet)]
        self.fields["layout"].choices = kinds  # type: ignore[attr-defined]

    def clean_layout(self) -> str:
        return self.cleaned_data["layout"] or "current"

    def clean_names(self) -> tuple[str, ...]:
        layout = self.cleaned_data.get("layout")
        if layout == "current" or not self.cleaned_data["named"]:
            return ()
        listed = name_list.read(self.cleaned_data["names"]) if layout == "card" else ()
        return listed or self.players

    def clean_per_page(self) -> int:
        return self.cleaned_data["per_page"] if self.cleaned_data.get("layout") == "card" else 1

    def clean_no_note(self) -> bool:
        return self.cleaned_data["no_note"] and self.cleaned_data.get("layout") == "current"

    def clean_title(self) -> str:
        """One line, without control characters."""
        title = " ".join(self.cleaned_data["title"].split())
        return "".join(c for c in title if unicodedata.category(c) not in ("Cc", "Cs"))

    def clean(self) -> None:
        if self.errors:
            return
        choices = Choices(**{k: v for k, v in self.cleaned_data.items() if k != "named"})
        try:
            self.printout = layouts.lay_out(self.document, choices, in_browser=self.in_browser)
        except layouts.TooManyPages as problem:
            is_the_list = choices.layout == "card" and choices.names and choices.copies == 1
            self.add_error("names" if is_the_list else "copies", str(problem))

    @property
    def problem(self) -> str:
        """Why the choices cannot be printed, in one line."""
        return " ".join(str(error) for errors in self.errors.values() for error in errors)


def _spelled_out(data: Mapping[str, Any]) -> dict[str, Any]:
    """The fields that a layout's name stands for. A number of cards that is given outweighs it."""
    meant = {"per_page": 1} | LAYOUTS.get(data.get("layout", ""), {})
    return {"copies": 1, **data, **meant, "per_page": data.get("per_page") or meant["per_page"]}
