"""Spreadsheets to read, and what is read from them."""

import io

import openpyxl

from rules.registry import GAMES
from scoresheet.importing.spreadsheets import formats
from scoresheet.importing.spreadsheets.own_games import Games
from scoresheet.importing.spreadsheets.whole import Spreadsheet

BOXES = "Ones Twos Threes Fours Fives Sixes Three Four House Small Large Five Chance".split()


def workbook(tabs, hidden=()):
    """`tabs` has the rows of each, by its name."""
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in tabs.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name in hidden else "visible"
        for row in rows:
            sheet.append(row)
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()


def card(totals, last="All told"):
    """The rows of a card that has these totals, by name. None leaves a column empty."""
    boxes = {
        name: [(total or 0) // 13 + (n < (total or 0) % 13) for n in range(13)]
        for name, total in totals.items()
    }
    rows = [[box, *(each[n] or None for each in boxes.values())] for n, box in enumerate(BOXES)]
    upper = ["Top", *(sum(each[:6]) for each in boxes.values())]
    return [["Box", *totals], *rows[:6], upper, *rows[6:], [last, *map(sum, boxes.values())]]


def opened(content, name="a.csv", game="yahtzee", answers=None):
    content = content if isinstance(content, bytes) else content.encode()
    return Spreadsheet(name, formats.tabs_of(content), Games(), GAMES[game], answers or {})
