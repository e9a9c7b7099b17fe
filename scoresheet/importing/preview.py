"""A spreadsheet as the page shows it: its own cells, marked by what they were taken for."""

from typing import NamedTuple

from rules.players import person
from rules.text import Text, _

from ..book import tokens
from .spreadsheets import cells, proposal
from .spreadsheets.reading import NAMES_OF, NO, YES, Answers, Holds, Is, Question
from .spreadsheets.whole import Part, Spreadsheet

PAGE = 30  # rows of a table
MOST_PEOPLE = 100
_FROM_OUR_EXPORT = (Holds.STATES, Holds.SCALES)
_MARKS = {Holds.NAMES: "name", Holds.DATES: "date", Holds.NOTHING: "out", Holds.TOTALS: "out"}
_ROWS = {Is.GAME: _("A game"), Is.HEADINGS: _("Headings"), Is.NOTHING: NAMES_OF[Holds.NOTHING]}


class Someone(NamedTuple):
    who: str
    written: str
    name: str
    games: int
    ticked: str
    is_known: bool


class Line(NamedTuple):
    """The head of a row or a column. It has `choices`, or else a tap makes it `other`."""

    short: str
    name: Text
    about: str
    value: str
    meaning: Text
    choices: dict[Holds, Text]
    other: str = ""


class Shown(NamedTuple):
    text: str
    mark: str
    is_asked: bool


def people(spreadsheet: Spreadsheet, known: list[str]) -> list[Someone]:
    answers, in_the_book = spreadsheet.answers, set(map(person, known))
    found = []
    for who, written, games in spreadsheet.people[:MOST_PEOPLE]:
        name = answers.get(f"name {who}") or written
        ticked = answers.get(f"person {who}", YES)
        found.append(Someone(who, written, name, games, ticked, person(name) in in_the_book))
    return found


def answered(spreadsheet: Spreadsheet) -> list[tuple[Question, str]]:
    """The questions whose answers can be changed, each with its answer."""
    asked = {q.about: q for part in spreadsheet.ticked for q in part.reading.answered[::-1]}
    found = [(q, spreadsheet.answers[about]) for about, q in asked.items() if len(q.answers) > 1]
    return found[::-1][:PAGE]


def stamp(spreadsheet: Spreadsheet) -> str:
    """Of the cells that are read, by which Import knows that they are the ones that were shown."""
    readings = (part.reading for part in spreadsheet.ticked)
    return tokens.derive(
        *(f"{r.table.number} {r.table.is_turned} {r.columns} {''.join(r.rows)}" for r in readings)
    )


class Grid:
    """A page of one tab, the way round that the file has it."""

    def __init__(self, spreadsheet: Spreadsheet, question: Question | None, place: str) -> None:
        """`place` is "TAB ROW", of the first row to show. A question goes before it."""
        parts = spreadsheet.parts
        number, row = [*map(int, filter(str.isdecimal, place[:15].split())), -1, 0][:2]
        if question and number < 0:
            number, row = question.table.number, question.row
        self.part: Part = (
            parts[number] if 0 <= number < len(parts) else (spreadsheet.ticked or parts)[0]
        )
        self.reading, self.table = self.part.reading, self.part.reading.table
        self.answers: Answers = spreadsheet.answers
        self.question = question if question and question.table is self.table else None
        count = len(self.table.rows)
        self.start = min(max(row, 0), max(count - 1, 0)) // PAGE * PAGE
        self.place = f"{self.table.number} {self.start}"
        self.earlier = f"{self.table.number} {self.start - PAGE}" if self.start else ""
        self.later = f"{self.table.number} {self.start + PAGE}" if self.start + PAGE < count else ""
        self.turning = f"{proposal.about_turning(self.table)}={NO if self.table.is_turned else YES}"
        header = [self.reading.header] if 0 <= self.reading.header < self.start else []
        page = range(self.start, min(self.start + PAGE, count))
        rows = [at for at in (*header, *page) if self.table.label(at)]
        columns = [
            at
            for at in range(min(self.table.width, cells.MAX_ACROSS))
            if any(row[at].text for row in self.table.rows)
        ]
        self.heads, sides = [*map(self._column, columns)], [*map(self._row, rows)]
        shown = [[self._cell(row, column) for column in columns] for row in rows]
        if self.table.is_turned:
            self.heads, sides, shown = sides, self.heads, [*map(list, zip(*shown, strict=True))]
        self.rows = list(zip(sides, shown, strict=True))

    def _short(self, at: int, *, is_row: bool) -> str:
        return str(at + 1) if is_row != self.table.is_turned else cells.letters(at)

    def _column(self, at: int) -> Line:
        held = self.reading.columns[at]
        choices = {
            h: name for h, name in NAMES_OF.items() if h is held or h not in _FROM_OUR_EXPORT
        }
        short, name = self._short(at, is_row=False), self.table.line(at, is_row=False)
        return Line(short, name, self.reading.about_column(at), held, NAMES_OF[held], choices)

    def _row(self, at: int) -> Line:
        what, row = self.reading.rows[at], self.table.rows[at]
        columns = self.reading.holding(Holds.TOTALS) or range(len(row))
        other = Is.GAME if any(row[n].number is not None for n in columns) else Is.HEADINGS
        short, name = self._short(at, is_row=True), self.table.line(at, is_row=True)
        about = self.reading.about_row(at)
        return Line(
            short, name, about, what, _ROWS[what], {}, other if what is Is.NOTHING else Is.NOTHING
        )

    def _cell(self, row: int, column: int) -> Shown:
        what, held = self.reading.rows[row], self.reading.columns[column]
        mark = "out"
        if (row, column) in self.part.taken:
            mark = "total"
        elif what is Is.HEADINGS and held is not Holds.NOTHING:
            is_name = held is Holds.TOTALS and Holds.NAMES not in self.reading.columns
            mark = "name" if is_name else "label"
        elif what is Is.GAME:
            mark = _MARKS.get(held, "label")
        is_asked = bool(
            self.question and (row, column) == (self.question.row, self.question.column)
        )
        is_as_above = mark == "date" and row in self.part.dated
        text = self.table.rows[row][column].text or ("”" if is_as_above else "")
        return Shown(text, mark, is_asked)
