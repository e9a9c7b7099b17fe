from django import forms

from ..tokens import TOKEN_PATTERN


class TokenForm(forms.Form):
    token = forms.RegexField(rf"\A{TOKEN_PATTERN}\Z")


class NewGameForm(TokenForm):
    pass
