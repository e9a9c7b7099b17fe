"""Reading a spreadsheet as the page and `score` do."""

from rules.registry import GAMES
from scoresheet.importing.spreadsheets import formats
from scoresheet.importing.spreadsheets.own_games import Games
from scoresheet.importing.spreadsheets.whole import Spreadsheet


def opened(content, name="a.csv", game="yahtzee", answers=None):
    content = content if isinstance(content, bytes) else content.encode()
    return Spreadsheet(name, formats.tabs_of(content), Games(), GAMES[game], answers or {})
