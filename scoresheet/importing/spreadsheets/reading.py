"""A reading says what each row and column of a table holds. The person has the last word on it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from rules.errors import Malformed, quoted
from rules.text import Text, _, joined

from .tables import Table

# What the person has said, by what it is about: a tab, a row, a column, "game" or "order".
Answers = Mapping[str, str]
YES, NO = "yes", "no"


class Holds(StrEnum):
    """Of a column."""

    TOTALS = "totals"  # its heading's; or, beside a column of names, everyone's
    NAMES = "names"
    DATES = "dates"
    NUMBERS = "numbers"
    GAMES = "games"
    NOTES = "notes"
    STATES = "states"
    SCALES = "scales"  # as our export writes them
    NOTHING = "nothing"


class Is(StrEnum):
    """Of a row."""

    GAME = "game"  # or one player's part in one
    HEADINGS = "headings"
    NOTHING = "nothing"


LEAVE_OUT = _("Leave out")


@dataclass
class Question:
    """A doubt about a cell. `answers` has the words for each value that `about` can be given."""

    code: str
    table: Table
    row: int
    column: int
    why: Text
    about: str
    answers: Mapping[str, object]

    @property
    def place(self) -> Text:
        return self.table.place(self.row, self.column)

    @property
    def is_a_long_list(self) -> bool:
        return len(self.answers) > 4

    @property
    def refusal(self) -> Malformed:
        return Malformed(self.code, joined(": ", [self.place, self.why]))


@dataclass
class Reading:
    table: Table
    header: int = 0
    headings: list[str] = field(default_factory=list)
    columns: list[Holds] = field(default_factory=list)
    rows: list[Is] = field(default_factory=list)
    is_card: bool = False  # its rows are boxes, and only their total is a game
    is_our_export: bool = False
    lowest: int = 0  # of the totals that are likely
    highest: int = 0
    zero_is_absent: bool = False  # nobody who plays this game ends with nothing
    questions: list[Question] = field(default_factory=list)
    answered: list[Question] = field(default_factory=list)

    def holding(self, what: Holds) -> list[int]:
        return [at for at, held in enumerate(self.columns) if held is what]

    def about_column(self, at: int) -> str:
        """It is the same on every tab with this heading in this place."""
        return f"column {self.table.is_turned:d} {at} {self.headings[at][:40]}"

    def about_row(self, at: int) -> str:
        """Cards are alike, but each list has games of its own."""
        where = self.table.label(at)[:40] if self.is_card else self.table.number
        return f"row {self.table.is_turned:d} {at} {where}"

    def said_of_rows(self, answers: Answers) -> list[str]:
        if not any(about.startswith("row ") for about in answers):
            return [""] * len(self.rows)
        return [answers.get(self.about_row(at), "") for at in range(len(self.rows))]

    def ask_column(self, at: int, *, could_be: Holds = Holds.TOTALS) -> None:
        heading = self.headings[at]
        why = _("It is not clear what the cells of %(heading)s hold.", heading=quoted(heading))
        self.questions.append(
            Question(
                "unclear_column",
                self.table,
                self.header,
                at,
                why if heading else _("These cells have no heading."),
                self.about_column(at),
                {could_be.value: NAMES_OF[could_be], Holds.NOTHING.value: LEAVE_OUT},
            )
        )

    def ask_row(self, at: int, *, could_be: Is = Is.GAME) -> None:
        row = self.table.rows[at]
        cells = quoted(" · ".join(cell.text for cell in row if cell.text))
        why, yes = _("It is not clear whether %(cells)s is a game.", cells=cells), _("It is a game")
        if could_be is Is.HEADINGS:
            why, yes = (
                _("It is not clear what the cells of %(heading)s hold.", heading=cells),
                _("Players"),
            )
        column = next(column for column, cell in enumerate(row) if cell.text)
        answers = {could_be.value: yes, Is.NOTHING.value: LEAVE_OUT}
        question = Question("unclear_row", self.table, at, column, why, self.about_row(at), answers)
        self.questions.append(question)

    def ask_once(self, question: Question, answers: Answers) -> None:
        """For a doubt that no tap on the cells settles. Once answered, it can still be changed."""
        (self.answered if question.about in answers else self.questions).append(question)


NAMES_OF = {
    Holds.TOTALS: _("Totals"),
    Holds.NAMES: _("Players"),
    Holds.DATES: _("Dates"),
    Holds.NUMBERS: _("Game numbers"),
    Holds.GAMES: _("Names of games"),
    Holds.NOTES: _("Notes"),
    Holds.STATES: _("Finished or not"),
    Holds.SCALES: _("Rules"),
    Holds.NOTHING: _("Left out"),
}
