"""The games that a reading gives."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from itertools import pairwise

from rules.errors import Refusal, quoted
from rules.game import Game
from rules.notes import clean_note
from rules.options import Value
from rules.players import MAX_PLAYERS, clean_name, person
from rules.results import check_total, scale_among
from rules.text import Text, _

from ...past import exporting
from . import words
from .own_games import Games
from .reading import LEAVE_OUT, NO, YES, Answers, Holds, Is, Question, Reading

Score = tuple[str, int | None]  # an unfinished game's total can be hidden


@dataclass(slots=True)
class Played:
    """A game, or one row's part of it."""

    row: int
    game: Game
    day: date | None
    scores: list[Score]
    number: tuple[str, int] = ("", 0)  # as written, and the column of its totals
    notes: list[str] = field(default_factory=list)
    unfinished: bool = False
    ended_early: bool = False
    options: Mapping[str, Value] | None = None  # those that set its scale


class Reader:
    """A cell that cannot be right becomes a question, and its row gives nothing until then."""

    def __init__(self, reading: Reading, game: Game, games: Games, answers: Answers) -> None:
        self.reading, self.game, self.games, self.answers = reading, game, games, answers
        self.names, self.totals = reading.holding(Holds.NAMES), reading.holding(Holds.TOTALS)
        self.first = {held: at for at, held in reversed([*enumerate(reading.columns)])}
        self.taken: set[tuple[int, int]] = set()  # the cells that are totals
        self.written: Counter[str] = Counter()  # names as the file has them, with their games
        self._called: dict[str, str] = {}
        if len(self.names) > 1:  # "Score 2" is that of "Player 2", wherever it stands
            for columns in (self.names, self.totals):
                columns.sort(key=lambda at: re.sub(r"\D", "", reading.headings[at]).zfill(3))

    def read(self, days: Mapping[int, date]) -> list[Played]:
        if not self.totals:
            return []
        if len(self.names) > 1 and len(self.names) != len(self.totals):
            self.reading.ask_column(self.names[-1], could_be=Holds.NAMES)
            return []
        parts = list(self._parts(days))
        games = _together(parts) if len(self.names) == 1 else parts
        if len(self.names) == 1 and Holds.NUMBERS in self.first:
            self._check_numbers(games, self.first[Holds.NUMBERS])
        return [game for game in games if self._seat(game)]

    def _check_numbers(self, games: list[Played], column: int) -> None:
        """A bad number would take a player out of their game, and into one of their own."""
        cells = [self.reading.table.rows[game.row][column] for game in games]
        pairs = list(zip(games, cells, strict=True))
        if any(len(game.scores) > 1 and cell.number is not None for game, cell in pairs):
            for game, cell in pairs:
                if len(game.scores) == 1 and cell.number is None:
                    why = _("%(cell)s is not a game’s number.", cell=quoted(cell.text))
                    self._fault("bad_number", game.row, column, why)

    def _cell(self, row: int, what: Holds) -> str:
        at = self.first.get(what)
        return "" if at is None else words.unguarded(self.reading.table.rows[row][at].text)

    def _fault(self, code: str, row: int, column: int, why: Text) -> None:
        about, answers = self.reading.about_row(row), {Is.NOTHING.value: LEAVE_OUT}
        question = Question(code, self.reading.table, row, column, why, about, answers)
        self.reading.questions.append(question)

    def _parts(self, days: Mapping[int, date]) -> Iterator[Played]:
        reading = self.reading
        headings = reading.table.rows[reading.header]
        number = named = ""
        for at, (what, row) in enumerate(zip(reading.rows, reading.table.rows, strict=True)):
            headings = row if what is Is.HEADINGS else headings
            if what is not Is.GAME:
                continue
            # What is written only on a game's first row goes for its others.
            opens = self._cell(at, Holds.NUMBERS if Holds.NUMBERS in self.first else Holds.DATES)
            named = self._cell(at, Holds.GAMES) or ("" if opens or not self.names else named)
            if written := self._cell(at, Holds.NUMBERS):
                number = str(row[self.first[Holds.NUMBERS]].number or written)
            if not (part := self._part(at, named, days.get(at))):
                continue
            for n, column in enumerate(self.totals):
                name = row[self.names[n % len(self.names)]] if self.names else headings[column]
                score = self._score(part, words.unguarded(name.text), column)
                if score and len(self.names) == 1 and len(self.totals) > 1:  # a game in each
                    yield replace(part, scores=[score], number=(number, column))
                elif score:
                    part.scores.append(score)
                    part.number = (number, 0)
            if part.scores:
                yield part

    def _part(self, row: int, named: str, day: date | None) -> Played | None:
        if not (game := self._game(row, named)):
            return None
        part = Played(row, game, day, [])
        if state := self._cell(row, Holds.STATES):
            part.unfinished = words.says_unfinished(state)
            part.ended_early = words.says_ended_early(state)
        try:
            note = self._cell(row, Holds.NOTES)
            part.notes = [clean_note(note)] if note else []
        except Refusal as refusal:
            self._fault(refusal.code, row, self.first[Holds.NOTES], refusal.text)
        if rules := self._cell(row, Holds.SCALES):
            try:
                part.options = _options(game, rules)
            except (KeyError, Refusal):
                why = _("%(cell)s are no rules of %(game)s.", cell=quoted(rules), game=game.name)
                self._fault("bad_option", row, self.first[Holds.SCALES], why)
        return part

    def _game(self, row: int, name: str) -> Game | None:
        if game := self.games.named(name) if name else self.game:
            return game
        if self.reading.is_our_export:
            return self.games.missing(name)
        about = f"game {name[:40]}"
        why = _("%(cell)s is not a game that Scoresheet knows.", cell=quoted(name))
        table, column = self.reading.table, self.first[Holds.GAMES]
        answers = {YES: self.game.name, NO: LEAVE_OUT}
        question = Question("unknown_game", table, row, column, why, about, answers)
        self.reading.ask_once(question, self.answers)
        return self.game if self.answers.get(about) == YES else None

    def _score(self, part: Played, written: str, column: int) -> Score | None:
        reading, row = self.reading, part.row
        cell = reading.table.rows[row][column]
        is_expected = self.names and written and len(self.names) == len(self.totals)
        is_absent = cell.is_blank and (cell.text or not is_expected)
        if is_absent or (cell.number == 0 and reading.zero_is_absent and not self.names):
            return None
        try:
            if not written:
                raise Refusal(
                    "no_name", _("The total %(cell)s has no name.", cell=quoted(cell.text))
                )
            self.written[written] += 0  # so that a name which is refused can be put right
            name = self._name(written)
            if not name:
                return written, None
            if part.unfinished:
                return written, None if cell.number is None else int(cell.number)
            if cell.number is None or not cell.number.is_integer():
                why = _(
                    "The total of %(name)s is %(cell)s, which is not a whole number.",
                    name=quoted(written),
                    cell=quoted(cell.text),
                )
                raise Refusal("bad_total", why)
            total = int(cell.number)
            # A total that an own sheet cannot give was made on an edition that is not here.
            if not (reading.is_our_export and part.game.own_sheet):
                check_total(part.game, name, total, part.options)
        except Refusal as refusal:
            self._fault(refusal.code, row, column, refusal.text)
            return None
        self.taken.add((row, column))
        return written, total

    def _name(self, written: str) -> str:
        """What the person is to be called. It is empty if they are left out."""
        if written not in self._called:
            who = person(written)
            is_out = self.answers.get(f"person {who}") == NO
            name = self.answers.get(f"name {who}") or written
            self._called[written] = "" if is_out else clean_name(name)
        return self._called[written]

    def _seat(self, game: Played) -> bool:
        """Gives the players their names. People are left out only now, as rows go by them."""
        self.written.update(name for name, _total in game.scores)
        named = ((self._name(written), total) for written, total in game.scores)
        game.scores = [(name, total) for name, total in named if name]
        seen = set()
        for name, _total in game.scores:
            if person(name) in seen:
                why = _(
                    "%(name)s has two totals in what seems to be one game. If they are of two "
                    "games, number those, in a column headed Game.",
                    name=quoted(name),
                )
                self._fault("repeated_player", game.row, (self.names or self.totals)[0], why)
                return False
            seen.add(person(name))
        if len(seen) > MAX_PLAYERS:
            why = _("A game can have up to %(most)s players.", most=MAX_PLAYERS)
            self._fault("player_count", game.row, self.totals[0], why)
            return False
        if game.game.own_sheet and any(
            (n or 0) > game.game.highest_total for _name, n in game.scores
        ):
            game.game = self.games.missing(str(game.game.name))
        return bool(seen)


def _options(game: Game, cell: str) -> dict[str, Value] | None:
    """From a cell such as "columns=3 plus_minus=false"."""
    values = {
        exporting.spelled(option.key, value): (option.key, value)
        for option in game.scale_options
        for value in (*option.alternatives, *map(int, re.findall(r"[0-9]{1,9}", cell)))
    }
    return scale_among(game, dict(values[pair] for pair in cell.lower().split()))


def _together(parts: list[Played]) -> list[Played]:
    """The games of a table with a row for each player, or for each of their boxes."""
    repeats = sum(a.scores == b.scores for a, b in pairwise(parts))
    is_by_box = repeats > 1 and 4 * repeats > len(parts)
    groups: dict[object, list[Played]] = {}
    for part in parts:
        groups.setdefault((part.number, part.day, part.game), []).append(part)
    games = []
    for group in groups.values():
        if is_by_box and group[0].number[0]:  # where every row repeats the player's total
            group = list({part.scores[0]: part for part in group}.values())
        for first, *others in [group] if group[0].number[0] else _rounds(group):
            for part in others:
                first.scores += part.scores
                first.notes = list(dict.fromkeys(first.notes + part.notes))
                first.unfinished |= part.unfinished
            games.append(first)
    return sorted(games, key=lambda game: game.row)


def _rounds(day: list[Played]) -> list[list[Played]]:
    """A day's games, if the same people come round again and again. Otherwise the day whole."""
    names = [person(part.scores[0][0]) for part in day]
    people = set(names)
    starts = range(0, len(day), len(people))
    if all(set(names[at : at + len(people)]) == people for at in starts):
        return [day[at : at + len(people)] for at in starts]
    return [day]
