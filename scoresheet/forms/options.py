"""A form field for each kind of option that a game can have."""

from django import forms
from django.utils.html import format_html

from rules.options import Amount, Choice, OneOf, Option, Switch


def field_for(option: Option) -> forms.Field:
    label, help_text = str(option.name), str(option.help)
    match option:
        case Switch():
            return forms.BooleanField(label=label, help_text=help_text, required=False)
        case OneOf():
            values = {str(choice.value): choice.value for choice in option.choices}
            return forms.TypedChoiceField(
                label=label,
                help_text=help_text,
                choices=[(choice.value, _label(choice)) for choice in option.choices],
                coerce=values.__getitem__,
                widget=forms.RadioSelect,
            )
        case Amount():
            return forms.IntegerField(
                label=label, help_text=help_text, min_value=option.least, max_value=option.most
            )
    raise TypeError(option)


def _label(choice: Choice) -> str:
    if choice.help:
        return format_html("{} <small>{}</small>", choice.name, choice.help)
    return str(choice.name)
