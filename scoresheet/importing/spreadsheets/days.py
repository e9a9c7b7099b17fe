"""The date of each game: written beside it, once above it, over its table, or as its tab's name."""

from collections.abc import Iterator, Sequence
from datetime import date
from typing import NamedTuple

from django.utils.formats import date_format

from rules.errors import quoted
from rules.text import Text, _

from . import dates
from .dates import Order
from .reading import NO, Answers, Holds, Is, Question, Reading, about

_NO_DATE = _("No date")
_YEARS_OFFERED = 60
_LAST_AS_A_TITLE = 12  # games; a date over more of them is when the list was made


class Written(NamedTuple):
    """A date as the file has it, and the years that the cells above it name."""

    text: str
    readings: dates.Readings
    row: int
    column: int
    years: frozenset[int] = frozenset()


def find(readings: Sequence[Reading], name: str, answers: Answers) -> list[dict[int, date]]:
    """For each reading, the dates by row. Doubts are added to its questions."""
    written = [dict(_written(reading, name)) for reading in readings]
    different = {w.text: w.readings for each in written for w in each.values() if w.readings}
    orders = dates.orders_of(list(different.values()))
    if said := answers.get("order"):
        orders = [order for order in Order if order == said] or orders[:1]
    return [
        _Calendar(reading, orders, answers).dates_of(each)
        for reading, each in zip(readings, written, strict=True)
    ]


def _written(reading: Reading, file_name: str) -> Iterator[tuple[int, Written]]:
    table, column = reading.table, next(iter(reading.holding(Holds.DATES)), None)
    years = frozenset(dates.years_in(table.tab.name) or dates.years_in(file_name))
    latest = None
    if (found := dates.readings(table.tab.name)) and column is None:
        latest = Written(table.tab.name, found, reading.header, 0, years)
    is_short = reading.is_card or reading.rows.count(Is.GAME) <= _LAST_AS_A_TITLE
    for at, (what, row) in enumerate(zip(reading.rows, table.rows, strict=True)):
        if column is not None and at > reading.header:
            cell = row[column]
            if cell.days or (what is Is.GAME and cell.text and not cell.is_ditto):
                latest = None if cell.is_blank else Written(cell.text, cell.days, at, column, years)
            elif reading.is_our_export:
                latest = None
        if what is Is.GAME:
            if latest:
                yield at, latest
        elif len(filled := [cell for cell in row if cell.text]) < 3 or at <= reading.header:
            named = dates.years_in(" ".join(c.text for c in filled if not c.has_year))
            years = frozenset(named) or years
            days = [cell for cell in filled if cell.has_year]
            if column is None and len(days) == 1 and (is_short or at > reading.header):
                latest = Written(days[0].text, days[0].days, at, row.index(days[0]), years)
        elif what is Is.HEADINGS and column is None and row[0].has_year:
            latest = Written(row[0].text, row[0].days, at, 0, years)


class _Calendar:
    def __init__(self, reading: Reading, orders: list[Order], answers: Answers) -> None:
        self.reading, self.orders, self.answers = reading, orders, answers
        self.last_day = dates.last_day()
        self.before: tuple[Written, date] | None = None  # the last date that had no year
        self.year: int | None = None

    def dates_of(self, written: dict[int, Written]) -> dict[int, date]:
        found: dict[int, date | None] = {}
        for each in written.values():
            if each.row not in found:
                found[each.row] = self._date(each)
        return {at: day for at, each in written.items() if (day := found[each.row])}

    def _ask(
        self, code: str, cell: Written, why: Text, key: str, answers: dict[str, object]
    ) -> None:
        question = Question(code, self.reading.table, cell.row, cell.column, why, key, answers)
        self.reading.ask_once(question, self.answers)

    def _date(self, cell: Written) -> date | None:
        days = {order: cell.readings[order] for order in self.orders if order in cell.readings}
        if len(set(days.values())) > 1:
            why = _("Day and month cannot be told apart in %(cell)s.", cell=quoted(cell.text))
            if Order.YEAR in days:
                why = _(
                    "It is not clear which part of %(cell)s is the year.", cell=quoted(cell.text)
                )
            spelled = {day: order.value for order, day in reversed(days.items())}
            answers: dict[str, object] = {spelled[day]: _Spelled(day) for day in days.values()}
            self._ask("ambiguous_date", cell, why, "order", answers)
            return None
        day = next(iter(days.values()), None)
        if day and day.year == dates.NO_YEAR:
            return self._in_its_year(cell, day)
        return self._checked(cell, day)

    def _checked(self, cell: Written, day: date | None) -> date | None:
        if day and day <= self.last_day:
            return day
        text = quoted(cell.text)
        why = _("%(cell)s is not a date with a day, a month and a year.", cell=text)
        if day:
            why = _("%(cell)s is in the future.", cell=text)
        elif cell.readings:
            why = _(
                "%(cell)s has its day and month in another order than the other dates.", cell=text
            )
        self._ask("bad_date", cell, why, about("date", cell.text), {NO: _NO_DATE})
        return None

    def _in_its_year(self, cell: Written, day: date) -> date | None:
        """The year goes on until the file names another, or the months start again."""
        before, self.before = self.before, (cell, day)
        is_named_anew = before is None or before[0].years != cell.years
        if is_named_anew or (before and not -6 < day.month - before[1].month < 10):
            is_said = is_named_anew and len(cell.years) == 1
            self.year = min(cell.years) if is_said else self._asked_year(cell)
        if self.year is None:
            return None
        try:
            return self._checked(cell, day.replace(year=self.year))
        except ValueError:  # 29 February
            return self._checked(cell._replace(readings={}), None)

    def _asked_year(self, cell: Written) -> int | None:
        key = f"year {self.reading.table.number} {cell.row}"
        years = [str(self.last_day.year - ago) for ago in range(_YEARS_OFFERED)]
        why = _("The file does not say in which year %(cell)s was.", cell=quoted(cell.text))
        self._ask("no_year", cell, why, key, {year: year for year in years} | {NO: _NO_DATE})
        return int(self.answers[key]) if self.answers.get(key) in years else None


class _Spelled(NamedTuple):
    """A date in words, worked out only if it is shown."""

    day: date

    def __str__(self) -> str:
        has_year = self.day.year != dates.NO_YEAR
        return date_format(self.day, "DATE_FORMAT" if has_year else "MONTH_DAY_FORMAT")
