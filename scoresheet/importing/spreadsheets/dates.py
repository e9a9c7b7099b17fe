"""A column of dates. The file as a whole says whether the day or the month comes first."""

import re
from collections.abc import Iterable
from datetime import UTC, date, datetime, timedelta
from enum import StrEnum
from functools import cache

from django.conf import settings
from django.utils import dates, timezone, translation

from rules.errors import Malformed, quoted
from rules.text import _

from .cells import Row
from .words import plain


class Order(StrEnum):
    DAY = "day-first"
    MONTH = "month-first"
    YEAR = "year-first"


class Ambiguous(Malformed):
    """The dates can be read in several orders. `readings` has what each makes of `cell`."""

    def __init__(self, row: Row, cell: str, readings: dict[Order, date]) -> None:
        why = _("Day and month cannot be told apart in %(cell)s.", cell=quoted(cell))
        super().__init__("ambiguous_date", row.fault("", why).text)
        self.cell, self.readings = cell, readings


_LONGEST = 60
_TIME = re.compile(r"(?<=\d)(?:T|,?\s+(?:\D{1,3}\s)?)\d{1,2}[:h.]\d\d.*")
_FIGURES = re.compile(r"(\d{1,4}) ?([-./ ]) ?(\d{1,2}) ?[-./ ] ?(\d{1,4})")
_FILLERS = (
    "de",
    "del",
    "den",
    "d",
    "le",
    "el",
    "the",
    "of",
    "am",
    "er",
    "e",
    "st",
    "nd",
    "rd",
    "th",
)
_DAY_ZERO = date(1899, 12, 30)  # of the day numbers that a spreadsheet stores
_YEARS = range(1900, 2200)


def read(cells: Iterable[tuple[Row, str]], order: Order | None) -> dict[str, date]:
    """The date that each cell stands for."""
    orders = [order] if order else list(Order)
    found: dict[str, tuple[Row, dict[Order, date]]] = {}
    for row, cell in cells:
        if not cell or cell in found:
            continue
        if not (possible := readings(cell)):
            why = _("%(cell)s is not a date with a day, a month and a year.", cell=quoted(cell))
            raise row.fault("bad_date", why)
        if not (orders := [order for order in orders if order in possible]):
            why = _(
                "%(cell)s has its day and month in another order than the other dates.",
                cell=quoted(cell),
            )
            raise row.fault("bad_date", why)
        found[cell] = row, possible
    for cell, (row, possible) in found.items():
        if len({possible[order] for order in orders}) > 1:
            raise Ambiguous(row, cell, {order: possible[order] for order in orders})
    return {cell: possible[orders[0]] for cell, (_row, possible) in found.items()}


def readings(cell: str) -> dict[Order, date]:
    """What a cell means in each order in which it is a date at all."""
    if len(cell) > _LONGEST:
        return {}
    text = _in_english(_TIME.sub("", " ".join(cell.removeprefix("'").split())))
    figures = _FIGURES.fullmatch(text)
    if figures and len(figures[1]) <= 2:
        first, mark, second, third = figures.groups()
        spellings = {Order.DAY: (third, second, first), Order.MONTH: (third, first, second)}
        if mark == "-" and len(third) == 2:  # as in Sweden
            spellings[Order.YEAR] = (first, second, third)
        days = {order: _from_figures(*parts) for order, parts in spellings.items()}
    else:
        day = _from_figures(*figures.group(1, 3, 4)) if figures else _from_text(text)
        days = dict.fromkeys(Order, day)
    return {order: day for order, day in days.items() if day and day.year in _YEARS}


def _from_figures(year: str, month: str, day: str) -> date | None:
    """Not left to dateutil, which swaps day and month unasked where that makes a date."""
    try:
        return date(_past_year(int(year)) if len(year) == 2 else int(year), int(month), int(day))
    except ValueError:
        return None


def _past_year(digits: int) -> int:
    latest = timezone.now().year + 1
    return latest - (latest - digits) % 100


def _from_text(text: str) -> date | None:
    from dateutil import parser  # only now: the device starts sooner without it

    if re.fullmatch(r"[2-5]\d{4}", text):
        return _DAY_ZERO + timedelta(int(text))
    if re.fullmatch(r"(19|20)\d{6}", text):
        return _from_figures(text[:4], text[4:6], text[6:])
    if not re.fullmatch(r"[\W\d]*[A-Z][a-z]{2}[\W\d]*", text) or len(re.findall(r"\d+", text)) != 2:
        return None
    try:
        # A part that the cell lacks is taken from the default, and so differs between the two.
        one, other = (
            parser.parse(text, default=datetime(n, n, n, tzinfo=UTC)).date() for n in (1, 3)
        )
    except (ValueError, OverflowError):
        return None
    if one != other:
        return None
    return one if str(one.year) in text else _from_figures(f"{one:%y}", f"{one:%m}", f"{one:%d}")


def _in_english(text: str) -> str:
    """The date with its month as dateutil knows it, and without a weekday or small words."""
    months, weekdays = _names()
    parts = re.split(r"([^\W\d_]+)\.?", text)
    words = {at: plain(parts[at]) for at in range(1, len(parts), 2)}
    # The last, because "mar." is also Tuesday in French and Spanish.
    month = max((at for at, word in words.items() if word in months), default=None)
    for at, word in words.items():
        if at == month:
            parts[at] = f" {months[word]} "
        elif word in weekdays or word in _FILLERS:
            parts[at] = " "
    return " ".join("".join(parts).split()).strip(" ,.()")


@cache
def _names() -> tuple[dict[str, str], set[str]]:
    """The months, each with its short English name, and the weekdays: whole or cut short."""
    with translation.override("en"):
        english = {number: str(name).title() for number, name in dates.MONTHS_3.items()}
    meanings: dict[str, set[str]] = {"mrz": {"Mar"}, "maerz": {"Mar"}}
    weekdays = set()
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            for number, month in dates.MONTHS.items():
                for start in _starts(str(month), 3):
                    meanings.setdefault(start, set()).add(english[number])
            for weekday in dates.WEEKDAYS.values():
                weekdays.update(_starts(str(weekday), 2))
    return {word: found.pop() for word, found in meanings.items() if len(found) == 1}, weekdays


def _starts(name: str, least: int) -> list[str]:
    word = plain(name)
    return [word[:length] for length in range(least, len(word) + 1)]
