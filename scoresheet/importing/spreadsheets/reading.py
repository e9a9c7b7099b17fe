"""A spreadsheet's rows as games, once it is known what each column holds."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import date

from rules.errors import Malformed, Refusal, quoted
from rules.game import Game
from rules.options import Value
from rules.results import scale_among
from rules.text import _

from ...past import exporting
from . import cells, dates, grouping, words
from .cells import Row
from .grouping import Score
from .layout import Holds, Spreadsheet
from .own_games import Games

_ONLY_ONE = (Holds.DATE, Holds.NUMBER, Holds.GAME, Holds.NOTE, Holds.STATE, Holds.BOX, Holds.SCALE)


@dataclass(frozen=True)
class Choices:
    """What a file does not say for itself."""

    holds: Sequence[Holds]
    game: Game
    order: dates.Order | None = None
    games: Games = field(default_factory=Games)


@dataclass
class Reading:
    games: list[list[Score]] = field(default_factory=list)
    skipped: list[Row] = field(default_factory=list)  # sums, and rows without totals


def read(spreadsheet: Spreadsheet, choices: Choices) -> Reading:
    reader = _Reader(spreadsheet, choices)
    reader.check_columns()
    reading = reader.read()
    if not reading.games:
        raise Malformed("no_results", _("The file has headings, but no totals under them."))
    return reading


class _Reader:
    def __init__(self, spreadsheet: Spreadsheet, choices: Choices) -> None:
        self.header, self.rows, self.choices = spreadsheet.header, spreadsheet.rows, choices
        self.is_our_export = spreadsheet.is_our_export
        self.columns = {
            what: [at for at, held in enumerate(choices.holds) if held is what] for what in Holds
        }
        self.names = self.columns[Holds.NAME]
        self.totals = [
            *self.columns[Holds.PLAYERS_TOTALS],
            *self.columns[Holds.GAMES_TOTALS],
            *self.columns[Holds.TOTAL],
        ]
        numbers = [cell for at in self.columns[Holds.NUMBER] for cell in spreadsheet.samples[at]]
        whole = sum(cells.whole_number(cell) is not None for cell in numbers)
        self.needs_numbers = len(self.columns[Holds.TOTAL]) == 1 and 2 * whole > len(numbers)

    def cell(self, row: Row, what: Holds) -> str:
        return row[next(iter(self.columns[what]), None)]

    def check_columns(self) -> None:
        count = {what: len(columns) for what, columns in self.columns.items()}
        if unsure := self.columns[Holds.UNSURE]:
            at = unsure[0]
            why = _(
                "It is not clear what column %(number)s, %(heading)s, holds.",
                number=at + 1,
                heading=quoted(self.header[at]),
            )
            raise Malformed("unclear_column", why)
        for first, second, *_more in (self.columns[k] for k in _ONLY_ONE if count[k] > 1):
            why = _(
                "%(first)s and %(second)s are set to hold the same thing. Only one of them can.",
                first=quoted(self.header[first]),
                second=quoted(self.header[second]),
            )
            raise Malformed("unclear_column", why)
        shapes = {
            Holds.PLAYERS_TOTALS: not self.names,
            Holds.TOTAL: len(self.names) == count[Holds.TOTAL],
            Holds.GAMES_TOTALS: len(self.names) == 1,
        }
        if [fits for what, fits in shapes.items() if count[what]] != [True]:
            why = _(
                "The file needs a column of totals for each player, or a column of names and "
                "one of totals."
            )
            raise Malformed("no_totals", why)
        if count[Holds.BOX] and not count[Holds.TOTAL]:
            why = _("The rows are the boxes of one sheet. Only games’ totals can be imported.")
            raise Malformed("no_totals", why)

    def read(self) -> Reading:
        rows: list[Row] = []
        reading = Reading()
        for row in self.rows:
            is_result = self._has_a_result(row) and not self._is_labelled_as_sums(row)
            (rows if is_result else reading.skipped).append(row)
        if rows and self._adds_up(rows[-1], rows[:-1]):
            reading.skipped.append(rows.pop())
        if self.columns[Holds.GAMES_TOTALS]:
            games = self._games_in_columns(rows)
        elif len(self.names) == 1:
            by_box = bool(self.columns[Holds.BOX])
            games = iter(grouping.into_games(self._scores_in_rows(rows), by_box))
        else:
            games = self._games_in_rows(rows)
        for game in filter(None, games):
            if len(reading.games) == cells.MAX_GAMES:
                raise Malformed("too_large", _("A CSV file can hold up to 10,000 games."))
            reading.games.append(grouping.checked(self._on_its_edition(game)))
        return reading

    def _on_its_edition(self, scores: list[Score]) -> list[Score]:
        """A total that an own sheet cannot give was made on an edition of it that is not here."""
        game = scores[0].game
        if not (self.is_our_export and game.own_sheet):
            return scores
        if all((score.total or 0) <= game.highest_total for score in scores):
            return scores
        missing = self.choices.games.missing(str(game.name))
        return [replace(score, game=missing) for score in scores]

    def _has_a_result(self, row: Row) -> bool:
        if self.columns[Holds.TOTAL] and len(row.filled) > 1 and any(row[at] for at in self.names):
            return True  # so that a missing total is refused
        return not all(cells.is_blank(row[at]) for at in self.totals)

    def _is_labelled_as_sums(self, row: Row) -> bool:
        day = self.cell(row, Holds.DATE)
        return words.labels_sums(row.filled[0]) and not dates.readings(day)

    def _adds_up(self, last: Row, above: list[Row]) -> bool:
        """Whether the last row has the sums of those above, whatever it is called."""
        if len(above) < 2 or dates.readings(self.cell(last, Holds.DATE)):
            return False
        if len(self.totals) == 1 and len(last.filled) > 1:  # one sum can be chance
            return False
        return all(
            (cells.whole_number(last[at]) or 0)
            == sum(cells.whole_number(row[at]) or 0 for row in above)
            for at in self.totals
        )

    def _days(self, rows: list[Row]) -> dict[str, date]:
        dated = ((row, self.cell(row, Holds.DATE)) for row in rows)
        return dates.read(dated, self.choices.order)

    def _games_in_rows(self, rows: list[Row]) -> Iterator[list[Score]]:
        days = self._days(rows)
        for row in rows:
            day = days.get(self.cell(row, Holds.DATE))
            names = [row[at] for at in self.names] or [self.header[at] for at in self.totals]
            yield [
                self._score(row, name, row[at], day)
                for name, at in zip(names, self.totals, strict=True)
                if not cells.is_blank(row[at]) or (self.names and name and not row[at])
            ]

    def _games_in_columns(self, rows: list[Row]) -> Iterator[list[Score]]:
        headings = [self.header[at] for at in self.totals]
        dated = [heading for heading in headings if re.search(r"\d\D+\d", heading)]
        days = dates.read(((self.header, heading) for heading in dated), self.choices.order)
        days |= self._days(rows)
        for heading, at in zip(headings, self.totals, strict=True):
            scores = []
            for row in rows:
                if not cells.is_blank(row[at]):
                    day = days.get(heading) or days.get(self.cell(row, Holds.DATE))
                    scores.append(self._score(row, self.cell(row, Holds.NAME), row[at], day))
            for day in dict.fromkeys(score.day for score in scores):
                yield [score for score in scores if score.day == day]

    def _scores_in_rows(self, rows: list[Row]) -> Iterator[Score]:
        days = self._days(rows)
        above = None
        for row in rows:
            if above:
                row = self._continued(row, above)
            above = row
            total = self.cell(row, Holds.TOTAL)
            if not (total and cells.is_blank(total)):
                day = days.get(self.cell(row, Holds.DATE))
                yield self._score(row, self.cell(row, Holds.NAME), total, day)

    def _continued(self, row: Row, above: Row) -> Row:
        """The row, with what is written only on its game's first row, as in merged cells."""
        shared = [*self.columns[Holds.NUMBER], *self.columns[Holds.DATE], *self.columns[Holds.GAME]]
        if not shared or row[shared[0]]:
            return row
        filled = (
            row[at] or (above[at] if at in shared else "") for at in range(len(self.header.cells))
        )
        return Row(row.number, tuple(filled))

    def _score(self, row: Row, name: str, cell: str, day: date | None) -> Score:
        state = self.cell(row, Holds.STATE)
        total = cells.whole_number(cell)
        unfinished = bool(state) and words.says_unfinished(state)
        if not name:
            raise row.fault("no_name", _("The total %(cell)s has no name.", cell=quoted(cell)))
        if total is None and (cell or not unfinished):
            why = _(
                "The total of %(name)s is %(cell)s, which is not a whole number.",
                name=quoted(name),
                cell=quoted(cell),
            )
            raise row.fault("bad_total", why)
        game = self._game(row)
        return Score(
            row=row,
            name=words.unguarded(name),
            total=total,
            day=day,
            game=game,
            number=self._number(row),
            note=words.unguarded(self.cell(row, Holds.NOTE)),
            unfinished=unfinished,
            ended_early=bool(state) and words.says_ended_early(state),
            options=self._options(row, game),
        )

    def _options(self, row: Row, game: Game) -> dict[str, Value] | None:
        """From a cell such as "columns=3 plus_minus=false"."""
        if not (cell := self.cell(row, Holds.SCALE)):
            return None
        values = {
            exporting.spelled(option.key, value): (option.key, value)
            for option in game.scale_options
            for value in (*option.alternatives, *map(int, re.findall(r"[0-9]{1,9}", cell)))
        }
        try:
            return scale_among(game, dict(values[pair] for pair in cell.lower().split()))
        except (KeyError, Refusal):
            why = _("%(cell)s are no rules of %(game)s.", cell=quoted(cell), game=game.name)
            raise row.fault("bad_option", why) from None

    def _number(self, row: Row) -> str:
        """Its game's number. A bad one would take the player out of that game."""
        cell = self.cell(row, Holds.NUMBER)
        number = cells.whole_number(cell)
        if number is None and self.needs_numbers:
            raise row.fault("bad_number", _("%(cell)s is not a game’s number.", cell=quoted(cell)))
        return cell if number is None else str(number)

    def _game(self, row: Row) -> Game:
        if not (name := words.unguarded(self.cell(row, Holds.GAME))):
            return self.choices.game
        if game := self.choices.games.named(name):
            return game
        if self.is_our_export:
            return self.choices.games.missing(name)
        why = _("%(cell)s is not a game that Scoresheet knows.", cell=quoted(name))
        raise row.fault("unknown_game", why)
