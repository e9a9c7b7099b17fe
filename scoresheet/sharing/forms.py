from django import forms

from rules.document import Document

from ..book import summaries, tokens
from ..models import Role

MAX_DEVICE_NAME = 30
_ID = r"\A[A-Za-z0-9_-]{1,32}\Z"


class CopyForm(forms.Form):
    """Where a browser's copy says that it belongs. One that a release stored names no table."""

    id = forms.RegexField(_ID, required=False)
    table = forms.RegexField(_ID, required=False)

    def game_id(self, copy: Document) -> str:
        if named := self.cleaned_data["id"]:
            return str(named)
        is_usable = CopyForm({"id": copy.id}).is_valid() and copy.id
        return copy.id if is_usable else tokens.game_id(summaries.origin(copy))


class InvitationForm(forms.Form):
    role = forms.ChoiceField(choices=[("score", "score"), ("watch", "watch")])
    lasting = forms.BooleanField(required=False)

    def clean_role(self) -> Role:
        return Role[self.cleaned_data["role"].upper()]


class DeviceNameForm(forms.Form):
    name = forms.CharField(max_length=MAX_DEVICE_NAME)


class PlayersField(forms.Field):
    widget = forms.MultipleHiddenInput

    def to_python(self, value: list[str] | None) -> list[int | None]:
        return [forms.IntegerField().clean(each) for each in value or ()]


class HolderForm(forms.Form):
    player = PlayersField(required=False)
    everyone = forms.BooleanField(required=False)
    signal = forms.MultipleChoiceField(choices={"buzz": "", "sound": ""}, required=False)
    with_signals = forms.BooleanField(required=False)  # the form showed them

    def clean_signal(self) -> str:
        return " ".join(sorted(set(self.cleaned_data["signal"])))
