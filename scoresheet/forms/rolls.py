from dataclasses import dataclass

from django import forms
from django.core.validators import RegexValidator

from rules.dice import Roll
from rules.sheet import Sheet


class DiceField(forms.Field):
    """Faces written as digits: 44416."""

    def to_python(self, value: str | None) -> list[int] | None:
        if not value:
            return None
        RegexValidator(r"\A[1-6]{1,12}\Z")(value)
        return [int(face) for face in value]


@dataclass(frozen=True)
class Tapped:
    player: int
    dice: Roll
    alike: bool  # one tap stands for all the dice


class RollForm(forms.Form):
    """The dice tapped so far. It only shows things, so what cannot be read is left out."""

    player = forms.IntegerField(required=False)
    dice = DiceField(required=False)
    face = DiceField(required=False)
    back = forms.BooleanField(required=False)
    alike = forms.BooleanField(required=False)

    def tapped(self, sheet: Sheet) -> Tapped:
        self.is_valid()
        data = self.cleaned_data
        chosen = (player for player in sheet.players if player.id == data.get("player"))
        player = next(chosen, sheet.next_player or sheet.players[0])
        dice = (*(data.get("dice") or ()), *(data.get("face") or ()))
        return Tapped(player.id, dice[:-1] if data["back"] else dice, data["alike"])
