"""Proposes a reading of a tab, and holds it to the figures. What stays in doubt is a question."""

from collections import Counter
from collections.abc import Sequence

from rules.errors import quoted
from rules.game import Game
from rules.players import MAX_PLAYERS, person
from rules.text import _

from . import columns, rows, tables, words
from .columns import Column
from .own_games import Games
from .reading import NO, YES, Answers, Holds, Is, Question, Reading
from .tables import Table

_EXPORTED = {
    "number": Holds.NUMBERS,
    "date": Holds.DATES,
    "game": Holds.GAMES,
    "state": Holds.STATES,
    "player": Holds.NAMES,
    "total": Holds.TOTALS,
}


def about_turning(table: Table) -> str:
    """It is the same for tabs with the same headings."""
    table = table.turned if table.is_turned else table
    return "turn " + " ".join(table.headings_of_figures)[:60]


def propose(table: Table, game: Game, games: Games, answers: Answers) -> Reading:
    said = answers.get(about_turning(table))
    is_turned = said == YES if said else tables.runs_across(table)
    proposal = _Proposal(table.turned if is_turned else table, game, games, answers)
    if proposal.reading.header >= 0:
        proposal.make()
        if not said:
            proposal.doubt_the_direction()
    return proposal.reading


class _Proposal:
    def __init__(self, table: Table, game: Game, games: Games, answers: Answers) -> None:
        self.table, self.game, self.games, self.answers = table, game, games, answers
        self.reading = Reading(
            table,
            header=-1,
            headings=[""] * table.width,
            columns=[Holds.NOTHING] * table.width,
            rows=[Is.NOTHING] * len(table.rows),
        )
        self._play([game])
        self._find_headings()

    def _play(self, games: Sequence[Game]) -> None:
        self.reading.lowest = min(game.likely_totals.start for game in games)
        self.reading.highest = max(game.likely_totals.stop for game in games)
        self.reading.zero_is_absent = all(game.everyone_scores for game in games)

    def _find_headings(self) -> None:
        reading, table = self.reading, self.table
        said = reading.said_of_rows(self.answers)
        chosen = [at for at, what in enumerate(said) if what == Is.HEADINGS]
        header = table.header
        if header is None or said[header] not in ("", Is.HEADINGS):
            header = next(iter(chosen or [at for at in sorted(table.headed) if not said[at]]), None)
        if header is None:
            return
        over = table.headed.get(header, Counter()).keys()
        found = [
            at
            for at, row in enumerate(table.rows)
            if not said[at]
            and not any(row[column].number for column in over)
            and sum(row[column].is_word for column in over) >= min(2, len(over) or 2)
            and table.could_be_headings(at)
        ]
        for at in (header, *chosen, *found):
            reading.rows[at] = Is.HEADINGS
        later = [table.rows[at] for at in (header, *chosen, *found) if at >= header]
        ours = {cell.text for cell in later[0]} - {""}
        alike = [row for row in later if any(cell.text in ours for cell in row)] or later
        reading.header = header
        reading.headings = [
            next((cell.text for cell in cells if cell.text), "")
            for cells in zip(*alike, strict=True)
        ]

    def make(self) -> None:
        reading = self.reading
        below = range(reading.header + 1, len(reading.rows))
        body = [at for at in below if reading.rows[at] is not Is.HEADINGS]
        if [*map(words.meaning, reading.headings[: len(_EXPORTED)])] == [*_EXPORTED]:
            self._as_exported(body)
        elif totals := rows.card_totals(reading, body):
            self._as_cards(totals, body)
        else:
            self._as_a_list([at for at in body if any(c.number for c in self.table.rows[at])])
        for at, said in enumerate(reading.said_of_rows(self.answers)):
            if said and said in [*Is]:
                reading.rows[at] = Is(said)

    def _columns(self, body: Sequence[int]) -> list[Column]:
        cells = [self.table.rows[at] for at in body]
        return [
            Column(at, heading, [row[at] for row in cells])
            for at, heading in enumerate(self.reading.headings)
        ]

    def _obey(self) -> set[int]:
        """Takes what the person has said of the columns, and returns those."""
        reading = self.reading
        said = {at: self.answers.get(reading.about_column(at)) for at in range(self.table.width)}
        held = {at: Holds(what) for at, what in said.items() if what and what in [*Holds]}
        reading.columns = [held.get(at, what) for at, what in enumerate(reading.columns)]
        return set(held)

    def _as_exported(self, body: list[int]) -> None:
        reading = self.reading
        reading.is_our_export, reading.zero_is_absent = True, False
        known = [*_EXPORTED.values(), Holds.NOTHING, Holds.NOTES, Holds.SCALES]
        reading.columns = (known + reading.columns)[: self.table.width]
        self._obey()
        for at in body:
            if self.table.rows[at][known.index(Holds.NAMES)].text:
                reading.rows[at] = Is.GAME

    def _as_cards(self, totals: dict[int, bool], body: list[int]) -> None:
        reading = self.reading
        reading.is_card = True
        said = reading.said_of_rows(self.answers)
        if any(said[at] == Is.NOTHING for at in totals):
            totals = rows.card_totals(reading, [at for at in body if said[at] != Is.NOTHING])
        totals = {at: True for at in body if said[at] == Is.GAME} or totals
        every, decided = self._columns(list(totals)), self._obey()
        free = [column for column in every[1:] if column.at not in decided]
        for column in columns.Totals(reading, every, free, self._columns(body)).choose():
            reading.columns[column.at] = Holds.TOTALS
            reading.ask_column(column.at)
        for at, is_sure in totals.items():
            reading.rows[at] = Is.GAME
            if not is_sure:
                reading.ask_row(at)

    def _as_a_list(self, body: list[int]) -> None:
        reading = self.reading
        every = self._columns(body)
        self._label(every)
        decided = self._obey()
        named = {
            self.games.named(text)
            for at in reading.holding(Holds.GAMES)
            for text in {*every[at].words}
        }
        if named - {None}:
            self._play([game for game in named if game])
        # Rows of statistics would blur what a column is like.
        labels = reading.holding(Holds.DATES) + reading.holding(Holds.NUMBERS)
        plain = [at for at in body if self._is_plain(at, labels)]
        every = self._columns(plain) if 0 < len(plain) < len(body) else every
        free = [c for c in every if c.at not in decided and reading.columns[c.at] is Holds.NOTHING]
        totals = columns.Totals(reading, every, free)
        apart = totals.choose()
        self._check_numbers(every, decided)
        if not reading.holding(Holds.TOTALS) and not apart:
            return
        games, unsure, statistics = rows.Games(reading, self.answers).find()
        taken = {person(reading.headings[at]) for at in reading.holding(Holds.TOTALS)}
        whole = self._columns(body) if apart else []
        for column in apart:
            likely = [number for number in whole[column.at].numbers if number >= reading.lowest]
            is_named = bool(column.heading) and person(column.heading) not in taken
            if len(games) > 1 and (len(likely) != 1 or not is_named) and statistics.has_all(likely):
                continue
            is_player = is_named and column in totals.likely and not totals.is_odd(column)
            if is_player:
                reading.columns[column.at] = Holds.TOTALS
            if not is_player or 2 * len(column.numbers) <= len(games):
                reading.ask_column(column.at)
        if any(reading.columns[column.at] is Holds.TOTALS for column in apart):
            games, unsure, statistics = rows.Games(reading, self.answers).find()
        for at in games:
            reading.rows[at] = Is.GAME
        for at in unsure:
            reading.ask_row(at)
        self._check_headings()

    def _check_headings(self) -> None:
        """Words between the games rename their players, so some must be the same as before."""
        reading, totals = self.reading, self.reading.holding(Holds.TOTALS)
        said = reading.said_of_rows(self.answers)
        known: set[str] = set()
        latest = None
        for at, what in enumerate(reading.rows):
            if what is Is.HEADINGS:
                latest = at
            elif what is Is.GAME and latest is not None:
                names = {person(self.table.rows[latest][column].text) for column in totals} - {""}
                if known and known.isdisjoint(names) and not said[latest]:
                    reading.ask_row(latest, could_be=Is.HEADINGS)
                known, latest = known | names, None

    def _is_plain(self, at: int, labels: list[int]) -> bool:
        row = self.table.rows[at]
        cells = [row[column] for column in labels if not row[column].is_blank]
        is_odd = cells and all(cell.is_word and not cell.has_digit for cell in cells)
        return not is_odd and any((cell.number or 0) >= self.reading.lowest for cell in row)

    def _label(self, every: list[Column]) -> None:
        reading = self.reading
        is_first = True
        corner = next((column for column in every if column.heading), None)
        if self.table.is_turned and corner and corner.meaning == "player":
            corner.meaning = ""  # it speaks of the names beside it
        for column in every:
            held = columns.label(column, reading.headings, self.games, is_first=is_first)
            reading.columns[column.at] = held
            is_first &= column.typical < reading.lowest or held is not Holds.NOTHING
        for once in set(Holds) - {Holds.NAMES, Holds.NOTHING}:
            # The fullest of those whose heading says so, and "Game ID" before "ID".
            found = [every[at] for at in reading.holding(once)]
            found.sort(key=lambda c: (not c.meaning, len(c.heading) < 4, -len(c.filled)))
            for column in found[1:]:
                reading.columns[column.at] = Holds.NOTHING

    def _check_numbers(self, every: list[Column], decided: set[int]) -> None:
        """Numbers put rows together into games, so they must be those of games."""
        reading = self.reading
        names = reading.holding(Holds.NAMES)
        is_one_each = len(names) == len(reading.holding(Holds.TOTALS)) == 1
        for column in every:
            if column.at in decided or not column.filled:
                continue
            if column.meaning == "round" and column.numbers:  # of an evening, or of one game
                reading.ask_column(column.at, could_be=Holds.NUMBERS)
            elif reading.columns[column.at] is Holds.NUMBERS and is_one_each:
                sizes = Counter(cell.number or cell.text for cell in column.filled).values()
                is_named = column.meaning and not words.is_only_a_number(column.heading)
                is_group = min(sizes) > 1 or len(column.filled) < len(column.cells)
                if not (is_named or is_group or len({*every[names[0]].words}) == 1):
                    reading.columns[column.at] = Holds.NOTHING
                    if column.meaning or max(sizes) > 1:
                        reading.ask_column(column.at, could_be=Holds.NUMBERS)

    def doubt_the_direction(self) -> None:
        """Where words stand both over and beside the totals, either could be the players."""
        reading, table = self.reading, self.table
        totals = reading.holding(Holds.TOTALS)
        games = [table.rows[at] for at, what in enumerate(reading.rows) if what is Is.GAME]
        if reading.is_card or not totals or not 1 < len(games) <= MAX_PLAYERS:
            return
        if set(reading.columns[: totals[0]]) != {Holds.NOTHING} or Holds.DATES in reading.columns:
            return
        for at in range(totals[0]):
            labels = list(dict.fromkeys(row[at].text for row in games if row[at].is_word))
            if len(labels) == len(games) and {*labels}.isdisjoint(reading.headings):
                ways = (YES, NO) if table.is_turned else (NO, YES)
                sides = ([reading.headings[column] for column in totals], labels)
                names = [", ".join(name[:20] for name in side[:4]) for side in sides]
                why = _(
                    "It is not clear who the players are: %(these)s, or %(those)s.",
                    these=quoted(names[0]),
                    those=quoted(names[1]),
                )
                answers = dict(zip(ways, names, strict=True))
                about = about_turning(table)
                question = Question(
                    "unclear_column", table, reading.header, at, why, about, answers
                )
                reading.questions.insert(0, question)
                return
