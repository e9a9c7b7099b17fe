"""What the person says about a CSV file before it is imported."""

from typing import Any

from django import forms
from django.core import signing
from django.utils.translation import gettext_lazy as _

from ..book import tokens
from ..book.own_sheets import Entry
from ..sheet.game_list import GameList
from .spreadsheets import dates, layout
from .spreadsheets.layout import Holds
from .spreadsheets.own_games import Games
from .spreadsheets.reading import Choices

_SALT = "spreadsheet"
_HOLDS = {
    Holds.UNSURE: _("Choose …"),
    Holds.PLAYERS_TOTALS: _("This player’s totals"),
    Holds.DATE: _("Dates"),
    Holds.NAME: _("Players’ names"),
    Holds.TOTAL: _("Everyone’s totals"),
    Holds.GAMES_TOTALS: _("One game’s totals"),
    Holds.NUMBER: _("Game numbers"),
    Holds.GAME: _("Names of games"),
    Holds.NOTE: _("Notes"),
    Holds.STATE: _("Finished or not"),
    Holds.BOX: _("Names of boxes"),
    Holds.SCALE: _("Rules"),
    Holds.NOTHING: _("Leave out"),
}
_ORDERS = [
    (dates.Order.DAY.value, _("Day first")),
    (dates.Order.MONTH.value, _("Month first")),
    (dates.Order.YEAR.value, _("Year first")),
]


class SpreadsheetForm(forms.Form):
    """It carries the file itself, so that the server keeps nothing until Import."""

    file = forms.CharField(widget=forms.HiddenInput)
    order = forms.ChoiceField(choices=_ORDERS, required=False)
    ended_early = forms.BooleanField(required=False)

    def __init__(
        self, games: GameList, data: Any, name: str, spreadsheet: layout.Spreadsheet
    ) -> None:
        super().__init__(data)
        self.games, self.name, self.spreadsheet = games, name, spreadsheet
        self.fields["game"] = forms.ChoiceField(choices=games.choices)
        for at in range(len(spreadsheet.header.cells)):
            offered = [
                (held.value, label)
                for held, label in _HOLDS.items()
                if held is not Holds.UNSURE or data.get(f"column_{at}") == held
            ]
            self.fields[f"column_{at}"] = forms.ChoiceField(choices=offered)

    @classmethod
    def guessed(cls, games: GameList, name: str, text: str) -> "SpreadsheetForm":
        spreadsheet = layout.find(text)
        data = {f"column_{at}": held.value for at, held in enumerate(layout.guess(spreadsheet))}
        data["game"] = layout.game_of(spreadsheet, name).key
        data["file"] = signing.dumps([name, text], salt=_SALT, compress=True)
        return cls(games, data, name, spreadsheet)

    @classmethod
    def posted(cls, games: GameList, data: Any) -> "SpreadsheetForm":
        """Raises BadSignature unless the file is one that `guessed` has read."""
        name, text = signing.loads(data.get("file", ""), salt=_SALT)
        return cls(games, data, name, layout.find(text))

    @property
    def choices(self) -> Choices:
        chosen = self.cleaned_data
        holds = [Holds(chosen[f"column_{at}"]) for at in range(len(self.spreadsheet.header.cells))]
        order = dates.Order(chosen["order"]) if chosen["order"] else None
        offers = self.games.by_kind
        own = {
            kind: offer.source for kind, offer in offers.items() if isinstance(offer.source, Entry)
        }
        return Choices(holds, offers[chosen["game"]].game, order, Games(own))

    @property
    def stamp(self) -> str:
        """A mark of the choices, by which Import knows that they are the ones that were shown."""
        return tokens.derive(*map(str, self.cleaned_data.values()))

    @property
    def columns(self) -> list[dict[str, Any]]:
        return [
            {
                "heading": heading,
                "sample": self.spreadsheet.samples[at][:3],
                "field": self[f"column_{at}"],
            }
            for at, heading in enumerate(self.spreadsheet.header.cells)
        ]
