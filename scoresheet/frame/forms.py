from django import forms
from django.conf import settings
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from ..book.tokens import TOKEN_PATTERN


class PreferencesForm(forms.Form):
    large = forms.BooleanField(
        label=_("Large print"), help_text=_("On this device, and when it prints."), required=False
    )
    language = forms.ChoiceField(
        label=_("Language"),
        choices=[
            ("", _("Same as this device")),
            *(
                (code, format_html('<span lang="{}">{}</span>', code, name))
                for code, name in settings.LANGUAGES
            ),
        ],
        required=False,
        widget=forms.RadioSelect,
    )
    back = forms.CharField(required=False, widget=forms.HiddenInput)


class TokenForm(forms.Form):
    token = forms.RegexField(rf"\A{TOKEN_PATTERN}\Z")
