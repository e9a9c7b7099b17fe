from collections import Counter

from django import forms
from django.core.validators import RegexValidator

from rules.sheet import Sheet

from ..display.dice import Tapped


class DiceField(forms.Field):
    """Faces written as digits: 44416."""

    def to_python(self, value: str | None) -> list[int] | None:
        if not value:
            return None
        RegexValidator(r"\A[1-6]{1,12}\Z")(value)
        return [int(face) for face in value]


class RollsField(forms.Field):
    """Several rolls: 111,5."""

    def to_python(self, value: str | None) -> list[list[int] | None] | None:
        return [DiceField().clean(roll) for roll in value.split(",")] if value else None


class RollForm(forms.Form):
    """The dice tapped so far. It only shows things, so what cannot be read is left out."""

    player = forms.IntegerField(required=False)
    dice = DiceField(required=False)
    face = DiceField(required=False)
    back = forms.BooleanField(required=False)
    alike = forms.BooleanField(required=False)
    kept = RollsField(required=False)
    on = forms.BooleanField(required=False)
    turn = forms.IntegerField(required=False)
    left = forms.IntegerField(required=False, min_value=0)
    choose = DiceField(required=False)  # the dice that the coach says to keep

    def tapped(self, sheet: Sheet) -> Tapped:
        self.is_valid()
        data = self.cleaned_data
        chosen = (player for player in sheet.players if player.id == data.get("player"))
        next_player = sheet.next_player or sheet.players[0]
        player = next(chosen, next_player)
        if data.get("turn") not in (None, sheet.turns(player.id) + 1):
            return Tapped(next_player.id, ())  # those dice were for a turn that has been entered
        kept = [tuple(roll) for roll in data.get("kept") or ()]
        dice = (*(data.get("dice") or ()), *(data.get("face") or ()))
        left = data.get("left")
        if "choose" in self.data:
            dice, left = tuple(data.get("choose") or ()), left - 1 if left else left
        elif data["on"] and dice:
            kept, dice = [*kept, dice], ()
        elif data["back"]:
            dice = kept.pop() if kept and not dice else dice[:-1]
        return Tapped(player.id, dice, data["alike"], tuple(kept), left)


class ThrowForm(forms.Form):
    """What the page showed, and the places of the on-screen dice that are held."""

    player = forms.IntegerField()
    was = forms.IntegerField()
    held = forms.TypedMultipleChoiceField(
        choices=[(place, place) for place in range(12)], coerce=int, required=False
    )
    choose = DiceField(required=False)  # the coach's dice, to hold instead

    @property
    def only_holds(self) -> bool:
        return "choose" in self.data

    def held_at(self, sheet: Sheet, player: int) -> set[int] | None:
        """None if the dice have moved on since."""
        now = (player, len(sheet.hand(player)))
        if not self.is_valid() or (self.cleaned_data["player"], self.cleaned_data["was"]) != now:
            return None
        if not self.only_holds:
            return set(self.cleaned_data["held"])
        wanted, places = Counter(self.cleaned_data["choose"]), set()
        for place, face in enumerate(sheet.showing(player)):
            if wanted[face]:
                wanted[face] -= 1
                places.add(place)
        return places
