"""A move, and the dice that are tapped on the way to one."""

from datetime import datetime

from django import forms
from django.core.validators import RegexValidator

from rules.document import Document
from rules.errors import Malformed
from rules.game_file.move_format import read_move
from rules.moves import Move, Spot
from rules.sheet import Sheet
from rules.text import _

from ..book.holders import EVERYONE, Holder
from . import turns, undoing
from .tapped import Tapped, read_asked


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


class MoveForm(forms.Form):
    """A move under the game file's own keys. This converts types; `rules` judges the rest."""

    id = forms.CharField()
    player = forms.IntegerField(required=False)
    box = forms.CharField(required=False, empty_value=None)
    column = forms.IntegerField(required=False)
    was = forms.IntegerField(required=False)
    points = forms.IntegerField(required=False)
    first_roll = forms.NullBooleanField()
    first_roll_points = forms.IntegerField(required=False)  # both at once, from a single button
    as_written = forms.NullBooleanField()
    points_as_written = forms.IntegerField(required=False)  # likewise
    dice = DiceField(required=False)
    paid = forms.NullBooleanField()
    clear = forms.NullBooleanField()
    extra = forms.IntegerField(required=False)
    saved_rolls = forms.IntegerField(required=False)
    turn = forms.IntegerField(required=False)
    to_player = forms.IntegerField(required=False)
    to_box = forms.CharField(required=False, empty_value=None)
    to_column = forms.IntegerField(required=False)
    to_turn = forms.IntegerField(required=False)
    kept = RollsField(required=False)
    asked = forms.CharField(required=False)
    end = forms.NullBooleanField()
    undo = forms.CharField(required=False, empty_value=None)
    redo = forms.CharField(required=False)  # the id of an undone move, to make again

    def move(self, document: Document, at: datetime) -> Move:
        if not self.is_valid():
            field = next(iter(self.errors))
            raise Malformed("malformed", _("The move’s %(field)s cannot be read.", field=field))
        if self.cleaned_data["redo"]:
            return undoing.again(document, self.cleaned_data["redo"], at)
        if (points := self.cleaned_data.pop("first_roll_points")) is not None:
            self.cleaned_data |= {"points": points, "first_roll": True}
        if (points := self.cleaned_data.pop("points_as_written")) is not None:
            self.cleaned_data |= {"points": points, "as_written": True}
        if self.cleaned_data.get("clear"):  # a plain form sends its points field along
            self.cleaned_data["points"] = None
        if not document.sheet.setup.coach:
            self.cleaned_data["asked"] = None
        return read_move(self.cleaned_data | {"at": at.isoformat()}, document.start.game)


class RollForm(forms.Form):
    """The dice tapped so far. It only shows things, so what cannot be read is left out."""

    player = forms.IntegerField(required=False)
    box = forms.CharField(required=False)
    column = forms.IntegerField(required=False)
    dice = DiceField(required=False)
    face = DiceField(required=False)
    back = forms.BooleanField(required=False)
    alike = forms.BooleanField(required=False)
    kept = RollsField(required=False)
    on = forms.BooleanField(required=False)
    turn = forms.IntegerField(required=False)
    left = forms.IntegerField(required=False, min_value=0)
    assumed = forms.IntegerField(required=False, min_value=0)  # rolls left, until the player says
    choose = DiceField(required=False)  # the dice that the coach says to keep
    asked = forms.CharField(required=False)

    def tapped(self, sheet: Sheet, holder: Holder = EVERYONE) -> Tapped:
        self.is_valid()
        data = self.cleaned_data
        chosen = (player for player in sheet.players if player.id == data.get("player"))
        next_player = turns.first_to_roll(sheet, holder)
        player = next(chosen, next_player)
        if data.get("turn") not in (None, sheet.turns(player.id) + 1):
            return Tapped(next_player.id, ())  # those dice were for a turn that has been entered
        kept = [tuple(roll) for roll in data.get("kept") or ()]
        dice = (*(data.get("dice") or ()), *(data.get("face") or ()))
        left = data.get("left")
        asked = read_asked(data.get("asked", ""))
        if "choose" in self.data:
            dice = tuple(data.get("choose") or ())
            if had := data.get("assumed") if left is None else left:  # a box game
                if asked:
                    asked = (*asked[:-1], asked[-1]._replace(rolls_left=left, picked=dice))
                left = had - 1
        elif data["on"] and dice:
            kept, dice = [*kept, dice], ()
        elif data["back"]:
            dice = kept.pop() if kept and not dice else dice[:-1]
        meant = Spot(data["box"], data.get("column") or 1) if data.get("box") else None
        return Tapped(player.id, dice, data["alike"], tuple(kept), left, asked, meant)
