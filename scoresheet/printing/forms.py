import unicodedata
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from rules.document import Document

from . import layouts
from .layouts import Choices, Printout
from .paper_size import SIZES

_BAD_COPIES = _("The number of copies must be a whole number, from 1.")


class PrintForm(forms.Form):
    """The choices of Print and of the `pdf` command. Once valid, it has their `printout`."""

    use_required_attribute = False
    printout: Printout

    layout = forms.ChoiceField(
        label=_("What to print"), required=False, initial="current", widget=forms.RadioSelect
    )
    paper = forms.ChoiceField(label=_("Paper"), choices=SIZES, widget=forms.RadioSelect)
    large = forms.BooleanField(
        label=_("Large print"),
        help_text=_("Larger letters, and fewer players to a page."),
        required=False,
    )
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
        required=False,
        initial=1,
        min_value=1,
        max_value=999_999,  # the count of pages gives the real limit, and a better message
        widget=forms.NumberInput({"inputmode": "numeric"}),
        error_messages={
            "invalid": _BAD_COPIES,
            "min_value": _BAD_COPIES,
            "max_value": _("Up to 50 pages in all."),
        },
    )
    numbered = forms.BooleanField(label=_("Number the copies"), required=False)
    no_note = forms.BooleanField(label=_("Leave out the game’s note"), required=False)

    def __init__(
        self, document: Document, *args: Any, in_browser: bool = False, **kwargs: Any
    ) -> None:
        super().__init__(*args, **kwargs)
        self.document = document
        self.in_browser = in_browser
        self.fields["layout"].choices = layouts.offered(document.sheet)  # type: ignore[attr-defined]

    def clean_layout(self) -> str:
        return self.cleaned_data["layout"] or "current"

    def clean_copies(self) -> int:
        if self.data.get("copies") == "":  # emptied, which is not the same as left out
            raise forms.ValidationError(_BAD_COPIES)
        return self.cleaned_data["copies"] or 1

    def clean_title(self) -> str:
        """One line, without control characters."""
        title = " ".join(self.cleaned_data["title"].split())
        return "".join(c for c in title if unicodedata.category(c) not in ("Cc", "Cs"))

    def clean(self) -> None:
        if self.errors:
            return
        choices = Choices(**self.cleaned_data)
        try:
            self.printout = layouts.lay_out(self.document, choices, in_browser=self.in_browser)
        except layouts.TooManyPages as problem:
            self.add_error("copies", str(problem))

    @property
    def problem(self) -> str:
        """Why the choices cannot be printed, in one line."""
        return " ".join(str(error) for errors in self.errors.values() for error in errors)
