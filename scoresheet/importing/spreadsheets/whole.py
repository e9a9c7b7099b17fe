"""A whole file: which of its tabs are read, the games in them, and all that is left out."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from itertools import groupby
from pathlib import PurePath

from rules.errors import Malformed, quoted
from rules.game import Game
from rules.players import person
from rules.text import Text, _, joined

from . import cells, days, proposal, words
from .cells import Tab
from .own_games import Games
from .reading import LEAVE_OUT, NO, YES, Answers, Holds, Is, Question, Reading
from .scores import Played, Reader
from .tables import Cells, Table

_SAMPLE = 400  # rows
_SURELY_TOO_MANY = 1.5 * cells.MAX_GAMES


@dataclass
class Part:
    """What one tab gives."""

    reading: Reading
    game: Game
    is_named: bool  # the file says which game it is
    games: list[Played] = field(default_factory=list)
    taken: set[tuple[int, int]] = field(default_factory=set)  # the cells that are totals
    names: Counter[str] = field(default_factory=Counter)  # as written, with their games
    dated: dict[int, date] = field(default_factory=dict)  # by row
    is_proposed: bool = True
    is_ticked: bool = True

    @property
    def name(self) -> str:
        return self.reading.table.tab.name

    @property
    def number(self) -> int:
        return self.reading.table.number

    @property
    def about(self) -> str:
        return f"tab {self.number}"

    def read(self, dated: dict[int, date], games: Games, answers: Answers) -> None:
        self.dated = dated
        reader = Reader(self.reading, self.game, games, answers)
        self.games, self.taken, self.names = reader.read(dated), reader.taken, reader.written

    def left_out(self) -> Iterator[Text]:
        """Each column and row that has something in it which was not used."""
        reading, table = self.reading, self.reading.table
        games = [at for at, what in enumerate(reading.rows) if what is Is.GAME]
        for at in reading.holding(Holds.NOTHING):
            is_filled = any(row[at].text for row in table.rows[reading.header + 1 :])
            if is_filled and not (reading.is_card and at == 0):
                yield _named(table.line(at, is_row=False), reading.headings[at])
        filled = [at for at in range(len(table.rows)) if table.label(at)]
        for what, run in groupby(filled, reading.rows.__getitem__):
            if what is Is.NOTHING:
                rows = [_named(table.line(at, is_row=True), table.label(at)) for at in run]
                yield from rows if len(rows) < 4 else [joined(" – ", [rows[0], rows[-1]])]
        for at in games:
            for column in reading.holding(Holds.TOTALS):
                cell = table.rows[at][column]
                if not (cell.is_blank or (at, column) in self.taken or reading.is_our_export):
                    yield _named(_("Cell %(cell)s", cell=table.address(at, column)), cell.text)


def _named(line: Text, label: str) -> Text:
    return _("%(line)s (%(label)s)", line=line, label=quoted(label)) if label else line


class Spreadsheet:
    def __init__(
        self, name: str, tabs: Sequence[Tab], games: Games, usual: Game, answers: Answers
    ) -> None:
        """`usual` is the game where the file names none, unless `answers` has a "game"."""
        self.name, self.answers = PurePath(name).name, answers
        known = Cells()
        self.parts: list[Part] = []
        self.game = usual  # of the tabs whose names give none
        if sum(_estimate(name, tab, games, usual, answers) for tab in tabs) > _SURELY_TOO_MANY:
            raise _too_many()
        for number, tab in enumerate(tabs):
            table = Table(tab, number, [[known[text] for text in row] for row in tab.rows])
            named = words.game_mentioned(tab.name)
            titled = words.game_mentioned(_title(table)) or words.game_mentioned(self.name)
            game = named or (usual if "game" in answers else titled or usual)
            self.game = self.game if named else game
            reading = proposal.propose(table, game, games, answers)
            is_named = bool(named or titled or reading.holding(Holds.GAMES))
            self.parts.append(Part(reading, game, is_named))
        readings = [part.reading for part in self.parts]
        for part, dated in zip(self.parts, days.find(readings, self.name, answers), strict=True):
            part.read(dated, games, answers)
        if len(tabs) > 1:
            self._tick()
        self.ticked = [part for part in self.parts if part.is_ticked]
        self.games = [game for part in self.ticked for game in part.games]
        if len(self.games) > cells.MAX_GAMES:
            raise _too_many()

    def _tick(self) -> None:
        """Every tab with games, but for hidden ones and those that sum up the others."""
        has_plain_tabs = any(part.games and not part.reading.questions for part in self.parts)
        seen: set[object] = set()
        for part in sorted(self.parts, key=lambda part: len(part.games)):
            reading = part.reading
            marks = [frozenset((person(name), n) for name, n in g.scores) for g in part.games]
            repeated = sum(mark in seen for mark in marks) if len(marks) > 1 else 0
            is_like_games = reading.is_card or Holds.DATES in reading.columns
            is_summary = bool(reading.questions) and has_plain_tabs and not is_like_games
            is_empty = not (marks or reading.questions)
            is_copy = 0 < repeated == len(marks)
            is_out = reading.table.tab.is_hidden or is_summary or is_empty or is_copy
            said = self.answers.get(part.about)
            part.is_proposed = not is_out
            part.is_ticked = said == YES if said else not is_out
            if part.is_proposed:
                seen.update(marks)
            if not said and repeated and 2 * repeated >= len(marks):
                why = _("Most of this tab’s games are on other tabs too.")
                answers = {YES: _("Import them again"), NO: LEAVE_OUT}
                row = part.games[0].row
                question = Question(
                    "repeated_games", reading.table, row, 0, why, part.about, answers
                )
                reading.questions.insert(0, question)

    @property
    def questions(self) -> list[Question]:
        """One for each thing that is in doubt."""
        found: dict[str, Question] = {}
        for part in self.ticked:
            for question in part.reading.questions:
                if question.about not in found or question.code == "impossible_total":
                    found[question.about] = question
        return list(found.values())

    @property
    def listed_parts(self) -> list[Part]:
        """Those that are left out come first, where they are seen."""
        return sorted(self.parts, key=lambda part: part.is_proposed)

    @property
    def has_figures(self) -> bool:
        rows = (row for part in self.parts for row in part.reading.table.rows)
        return any(cell.number is not None for row in rows for cell in row)

    @property
    def names_its_game(self) -> bool:
        return all(part.is_named for part in self.ticked)

    @property
    def has_games_of_its_own(self) -> bool:
        """Whether rows or tabs name games, which no choice then changes."""
        return any(
            Holds.GAMES in part.reading.columns or words.game_mentioned(part.name)
            for part in self.ticked
        )

    @property
    def order(self) -> str:
        return self.answers.get("order", "")

    @property
    def no_results(self) -> Malformed:
        why = _(
            "No totals of %(game)s were found. The file needs the players’ names, with their "
            "totals under them or beside them.",
            game=self.game.name,
        )
        return Malformed("no_results", why)

    @property
    def people(self) -> list[tuple[str, str, int]]:
        """Who each is, their name as the file has it, and their number of games."""
        written: dict[str, str] = {}
        games: Counter[str] = Counter()
        for part in self.ticked:
            for name, count in part.names.items():
                written.setdefault(person(name), name)
                games[person(name)] += count
        return [(who, name, games[who]) for who, name in written.items()]


def _estimate(name: str, tab: Tab, games: Games, usual: Game, answers: Answers) -> float:
    """The games of a very long tab, going by its start, so that it can be refused quickly."""
    filled = sum(map(any, tab.rows))
    if filled <= cells.MAX_GAMES:
        return 0
    start = tab._replace(rows=tab.rows[:_SAMPLE])
    found = Spreadsheet(name, [start], games, usual, answers).games
    return len(found) * filled / max(1, sum(map(any, start.rows)))


def _too_many() -> Malformed:
    return Malformed("too_large", _("A spreadsheet can hold up to 10,000 games."))


def _title(table: Table) -> str:
    above = table.rows[: min(table.header or 0, 50)] if table.header else []
    corner = [table.rows[0][:1]] if table.rows else []
    return " ".join(cell.text for row in (*above, *corner) for cell in row)
