from django import forms

from rules.registry import GAMES

from ..tokens import TOKEN_PATTERN


class TokenForm(forms.Form):
    token = forms.RegexField(rf"\A{TOKEN_PATTERN}\Z")


class NewGameForm(TokenForm):
    game = forms.ChoiceField(choices=[(key, key) for key in GAMES], required=False)
