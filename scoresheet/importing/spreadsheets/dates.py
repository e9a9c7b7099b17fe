"""A cell as a date. The file as a whole says whether the day, month or year comes first."""

import re
from collections.abc import Sequence
from datetime import date, timedelta
from enum import StrEnum
from functools import cache

from django.conf import settings
from django.utils import dates, timezone, translation

from .words import plain

NO_YEAR = 4  # the year of a date that is written without one; it has a 29 February
FIRST_YEAR = 1900


class Order(StrEnum):
    DAY = "day-first"
    MONTH = "month-first"
    YEAR = "year-first"


Readings = dict[Order, date]

_LONGEST = 60
_TIME = re.compile(r"(?<=\d)(?:T|,?\s+(?:\D{1,3}\s)?)\d{1,2}[:h.]\d\d(?![./]\d).*")
_FIGURES = re.compile(r"(\d{1,4}) ?([-./_ ]) ?(\d{1,2}) ?[-./_ ] ?(\d{1,4})")
_WITHOUT_YEAR = re.compile(r"(\d\d?)(?:[-/]|\.(?=\d+\.))(\d\d?)\.?")
_AMONG_WORDS = re.compile(r"(?<!\d)(?:\d{1,4}([-./_])\d\d?\1\d{1,4}|\d{8})(?!\d)")
_FILLERS = {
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
}
_DITTO = re.compile(r"[-– ]*([\"'“”„″〃»’`]+|,,|\|\||do\.?|ditt?o|idem|id\.|same)[-– ]*", re.I)
_DAY_ZERO = date(1899, 12, 30)  # of the day numbers that a spreadsheet stores


def is_ditto(cell: str) -> bool:
    return len(cell) < _LONGEST and _DITTO.fullmatch(cell) is not None


def last_day() -> date:
    """Tomorrow, which is today somewhere."""
    return timezone.now().date() + timedelta(1)


def years_in(text: str) -> set[int]:
    found = map(int, re.findall(r"(?<!\d)\d{4}(?!\d)", text))
    return {year for year in found if FIRST_YEAR <= year <= last_day().year}


def readings(cell: str) -> Readings:
    """What a cell means in each order in which it is a date at all."""
    if len(cell) > _LONGEST or not re.search(r"\d", cell):
        return {}
    text = re.sub(r" ?\(\d+\)$", "", " ".join(cell.removeprefix("'").split()))  # a second tab's
    month, rest = _without_words(_TIME.sub("", text))
    found = _with_month(month, rest) if month else _in_figures(rest)
    if not found and (inside := _AMONG_WORDS.search(text)):
        return _in_figures(inside[0])
    return found


def orders_of(written: Sequence[Readings]) -> list[Order]:
    """The orders that fit a file's dates, as far as they agree.

    The year is not first where only that would shuffle dates which are otherwise in order.
    """
    orders = list(Order)
    for each in written:
        orders = [order for order in orders if order in each] or orders
    runs = {order: [each[order] for each in written if order in each] for order in orders}
    rising = {order for order, run in runs.items() if sorted(run) in (run, run[::-1])}
    if rising and Order.YEAR not in rising:
        return [order for order in orders if order is not Order.YEAR]
    return orders


def _in_figures(text: str) -> Readings:
    if re.fullmatch(r"[2-5]\d{4}", text):
        return dict.fromkeys(Order, _DAY_ZERO + timedelta(int(text)))
    if re.fullmatch(r"\d{8}", text):  # a tab's name cannot have a slash
        year_first = _in_figures(f"{text[:4]}-{text[4:6]}-{text[6:]}")
        return year_first or _in_figures(f"{text[:2]}-{text[2:4]}-{text[4:]}")
    if found := _WITHOUT_YEAR.fullmatch(text):
        first, second = found.groups()
        return _valid({Order.DAY: ("", second, first), Order.MONTH: ("", first, second)})
    if not (found := _FIGURES.fullmatch(text.removesuffix("."))):
        return {}
    first, mark, second, third = found.groups()
    if len(first) > 2:
        return _valid(dict.fromkeys(Order, (first, second, third)))
    days = _valid({Order.DAY: (third, second, first), Order.MONTH: (third, first, second)})
    if mark != "." and len(first) == len(second) == len(third) == 2:
        days |= _valid({Order.YEAR: (f"20{first}", second, third)}, until=last_day())
    return days


def _with_month(month: int, rest: str) -> Readings:
    if not (found := re.fullmatch(r"(\d{1,4})(?:\W+(\d{1,4}))?", rest)):
        return {}
    day, year = sorted(found.groups(""), key=lambda part: len(part) > 2)
    return _valid(dict.fromkeys(Order, (year, str(month), day)))


def _valid(spellings: dict[Order, tuple[str, str, str]], until: date = date.max) -> Readings:
    found = {}
    for order, (year, month, day) in spellings.items():
        if len(year) == 2:
            year = str(last_day().year - (last_day().year - int(year)) % 100)
        try:
            found[order] = date(int(year or NO_YEAR), int(month), int(day))
        except ValueError:
            continue
        if (year and int(year) < FIRST_YEAR) or found[order] > until:
            del found[order]
    return found


def _without_words(text: str) -> tuple[int | None, str]:
    """The month that a date names, and the rest of it without a weekday or small words."""
    months, weekdays = _names()
    parts = re.split(r"([^\W\d_]+)\.?", text)
    words = {at: plain(parts[at]) for at in range(1, len(parts), 2)}
    # The last, because "mar." is also Tuesday in French and Spanish.
    month = max((at for at, word in words.items() if word in months), default=None)
    for at, word in words.items():
        if at == month or word in weekdays or word in _FILLERS:
            parts[at] = " "
    rest = " ".join("".join(parts).split()).strip(" ,()")
    return (months[words[month]], rest.strip(" -./")) if month else (None, rest.lstrip("."))


@cache
def _names() -> tuple[dict[str, int], set[str]]:
    """The months, each with its number, and the weekdays: whole or cut short."""
    meanings: dict[str, set[int]] = {"mrz": {3}, "maerz": {3}}
    weekdays = set()
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            for number, month in dates.MONTHS.items():
                for start in _starts(str(month), 3):
                    meanings.setdefault(start, set()).add(number)
            for weekday in dates.WEEKDAYS.values():
                weekdays.update(_starts(str(weekday), 2))
    return {word: found.pop() for word, found in meanings.items() if len(found) == 1}, weekdays


def _starts(name: str, least: int) -> list[str]:
    word = plain(name)
    return [word[:length] for length in range(least, len(word) + 1)]
