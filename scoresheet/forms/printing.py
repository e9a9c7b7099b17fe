from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from rules.document import Document

from ..printing import layouts
from ..printing.layouts import Printout
from ..printing.paper_size import SIZES


class PrintForm(forms.Form):
    use_required_attribute = False

    layout = forms.ChoiceField(
        label=_("What to print"), required=False, initial="current", widget=forms.RadioSelect
    )
    paper = forms.ChoiceField(label=_("Paper"), choices=SIZES, widget=forms.RadioSelect)
    large = forms.BooleanField(
        label=_("Large print"),
        help_text=_("Larger letters, and fewer players to a page."),
        required=False,
    )

    def __init__(self, document: Document, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.document = document
        self.fields["layout"].choices = layouts.offered(document.sheet)  # type: ignore[attr-defined]

    def printout(self, *, in_browser: bool = False) -> Printout:
        layout, paper, large = (self.cleaned_data[name] for name in ("layout", "paper", "large"))
        return layouts.lay_out(
            self.document, layout or "current", paper, large=large, in_browser=in_browser
        )
