"""Spreadsheets to read."""

import io
from collections import Counter
from random import Random

import openpyxl

BOXES = ["Ones", "Twos", "Threes", "Fours", "Fives", "Sixes"]
BOXES += ["Three", "Four", "House", "Small", "Large", "Five", "Chance"]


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
    boxes = {}
    for name, total in totals.items():
        points = Counter(Random(f"{name} {total}").choices(range(13), k=total or 0))
        boxes[name] = [points[n] for n in range(13)]
    rows = [[box, *(each[n] or None for each in boxes.values())] for n, box in enumerate(BOXES)]
    upper = ["Top", *(sum(each[:6]) for each in boxes.values())]
    return [["Box", *totals], *rows[:6], upper, *rows[6:], [last, *map(sum, boxes.values())]]
