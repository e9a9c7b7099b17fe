"""What the person says about a spreadsheet before it is imported."""

from typing import Any

from django import forms
from django.core import signing

from rules.game import Game
from rules.registry import DEFAULT_GAME

from ..book.own_sheets import Entry
from ..sheet.game_list import GameList
from .spreadsheets import cells, formats
from .spreadsheets.cells import Tab
from .spreadsheets.own_games import Games
from .spreadsheets.reading import NO, YES
from .spreadsheets.whole import Spreadsheet

_SALT = "spreadsheet cells"
_MOST_CARRIED = 3_800_000  # characters, so that the page can be sent back


class SpreadsheetForm(forms.Form):
    """It carries the file's cells and the answers so far, so the server keeps nothing until Import.

    A control "is:ABOUT" is an answer if it differs from its "was:ABOUT". A button named "answer"
    has "ABOUT=VALUE".
    """

    file = forms.CharField(widget=forms.HiddenInput)
    answers = forms.JSONField(required=False)

    def __init__(self, games: GameList, data: Any) -> None:
        super().__init__(data)
        self.games = games

    @classmethod
    def for_file(cls, games: GameList, name: str, content: bytes) -> "SpreadsheetForm":
        file = signing.dumps([name, formats.tabs_of(content)], salt=_SALT, compress=True)
        if len(file) > _MOST_CARRIED:
            raise cells.too_large()
        return cls(games, {"file": file})

    def clean_file(self) -> tuple[str, list[Tab]]:
        try:
            name, tabs = signing.loads(self.cleaned_data["file"], salt=_SALT)
        except signing.BadSignature:
            raise forms.ValidationError("It was not read here.") from None
        return name, [Tab(*tab) for tab in tabs]

    def clean_answers(self) -> dict[str, str]:
        answers = self.cleaned_data["answers"] or {}
        if not isinstance(answers, dict) or not all(isinstance(v, str) for v in answers.values()):
            raise forms.ValidationError("They were not given here.")
        for field, was in self.data.items():
            if (about := field.removeprefix("was:")) != field:
                now = self.data.get(f"is:{about}", NO if was in (YES, NO) else was)
                if now != was:
                    answers[about] = now
        about, _equals, value = self.data.get("answer", "").rpartition("=")
        if about:
            answers[about] = value
        if answers.get("game", DEFAULT_GAME.kind) not in self.games.by_kind:
            raise forms.ValidationError("No such game is offered.")
        return answers

    def read(self) -> Spreadsheet:
        (name, tabs), answers = self.cleaned_data["file"], self.cleaned_data["answers"]
        offers = self.games.by_kind
        own = {
            kind: offer.source for kind, offer in offers.items() if isinstance(offer.source, Entry)
        }
        game = offers[answers["game"]].game if "game" in answers else self._likeliest(tabs)
        return Spreadsheet(name, tabs, Games(own), game, answers)

    def _likeliest(self, tabs: list[Tab]) -> Game:
        """Of the games played lately and the language's, the first that has such totals."""
        first_cells = (cell for tab in tabs[:5] for row in tab.rows[:30] for cell in row[:30])
        numbers = [number for cell in first_cells if (number := cells.number(cell))]
        games = [offer.game for offer in self.games.by_kind.values() if not offer.is_own]
        fitting = (
            game
            for game in games
            if 2 * sum(int(n) in game.likely_totals for n in numbers)
            > sum(n >= DEFAULT_GAME.likely_totals.start for n in numbers)
        )
        return next(fitting, DEFAULT_GAME)
