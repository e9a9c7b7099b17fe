"""Finding a file's header, and guessing what each column holds."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from pathlib import PurePath

from rules.errors import Malformed, quoted
from rules.game import Game
from rules.registry import DEFAULT_GAME
from rules.text import _

from . import cells, dates, words
from .cells import Row

_HEADER_WITHIN = 50  # rows
_SAMPLE = 500  # cells of a column that are looked at for a guess
_SMALL = 20  # a column with no more than this may count something other than points
_EXPORTED = ["number", "date", "game", "state", "player", "total"]  # its first headings
_SCALE_EXPORTED = 8  # the column, in an export that has one


class Holds(StrEnum):
    UNSURE = "unsure"
    NOTHING = "nothing"
    DATE = "date"
    PLAYERS_TOTALS = "players_totals"  # the heading is the player
    NAME = "name"
    TOTAL = "total"
    GAMES_TOTALS = "games_totals"  # the heading is the game's date or number
    NUMBER = "number"
    GAME = "game"
    NOTE = "note"
    STATE = "state"
    BOX = "box"
    SCALE = "scale"  # as our export writes it


@dataclass(frozen=True)
class Spreadsheet:
    title: str
    header: Row
    rows: list[Row]

    @cached_property
    def is_our_export(self) -> bool:
        return [*map(words.meaning, self.header.cells[: len(_EXPORTED)])] == _EXPORTED

    @cached_property
    def samples(self) -> list[list[str]]:
        """Each column's first cells that say something, those in rows of sums apart."""
        found: list[list[str]] = [[] for _heading in self.header.cells]
        for row in self.rows:
            wanted = [
                (sample, cell)
                for sample, cell in zip(found, row.cells, strict=False)
                if cell and len(sample) < _SAMPLE and not cells.is_blank(cell)
            ]
            if wanted and not words.labels_sums(row.filled[0]):
                for sample, cell in wanted:
                    sample.append(cell)
        return found


def find(text: str) -> Spreadsheet:
    rows = cells.rows(text)
    at = _header_among(rows[:_HEADER_WITHIN])
    header = rows[at]
    headings = header.filled
    body = [row for row in rows[at + 1 :] if row.filled != headings]
    width = max(at for row in (header, *body) for at, cell in enumerate(row.cells, 1) if cell)
    for row in body:
        if beyond := [cell for cell in row.cells[len(header.cells) :] if cell]:
            why = _("%(cell)s is beyond the last heading.", cell=quoted(beyond[0]))
            raise row.fault("long_row", why)
    title = " ".join(cell for row in rows[:at] for cell in row.filled)
    return Spreadsheet(title, Row(header.number, header.cells[:width]), body)


def _header_among(rows: list[Row]) -> int:
    """The fullest row of words that has figures under it. What is above it is a title."""
    ranks = {}
    for at, row in enumerate(rows):
        if _could_be_header(row):
            # A row of units, or a year, can come between it and the figures.
            below = [bool(_figures(next_row)) for next_row in rows[at + 1 : at + 3]]
            if any(below):
                different = {cell for cell in row.cells if not cells.is_blank(cell)}
                known = sum(bool(words.meaning(cell)) for cell in row.cells)
                ranks[at] = (len(different), below[0], known)
        elif _figures(row) > 1 and (ranks or _figures(row) == len(row.filled)):
            break
    if not ranks:
        why = _(
            "No results were found. The file needs a row of headings, such as Date and the "
            "players’ names, with the totals under it."
        )
        raise Malformed("no_header", why)
    return max(ranks, key=ranks.__getitem__)


def _could_be_header(row: Row) -> bool:
    if len(row.filled) < 2:
        return False
    if not row[0] and all(_heads_a_game(cell) for cell in row.filled):
        return True
    # Headings can start with a figure: "3 of a kind", or a game's date.
    known = [words.meaning(cell) for cell in row.cells if not re.search(r"\d", cell)]
    is_led = words.meaning(row[0]) in ("date", "player") and row[0].isalpha()
    return not _figures(row) or is_led or ("player" in known and len(set(known) - {""}) > 1)


def _figures(row: Row) -> int:
    return sum(map(cells.is_figure, row.cells))


def _heads_a_game(heading: str) -> bool:
    if words.meaning(heading) in ("game", "number"):
        return heading[-1].isdigit()
    return not heading.isdigit() and bool(dates.readings(heading))


def guess(spreadsheet: Spreadsheet) -> list[Holds]:
    headings = spreadsheet.header.cells
    columns = spreadsheet.samples
    holds = [_by_itself(heading, column) for heading, column in zip(headings, columns, strict=True)]
    if spreadsheet.is_our_export:  # where an own sheet can be called "Yams 2", or "Chance"
        holds[_EXPORTED.index("game")] = Holds.GAME
        if len(holds) > _SCALE_EXPORTED and any("=" in cell for cell in columns[_SCALE_EXPORTED]):
            holds[_SCALE_EXPORTED] = Holds.SCALE
    if Holds.GAMES_TOTALS in holds and Holds.NAME not in holds:
        holds[0] = Holds.NAME
    for once in (Holds.DATE, Holds.NUMBER, Holds.GAME, Holds.NOTE, Holds.STATE, Holds.BOX):
        _keep_one(once, holds, headings)
    if Holds.NAME in holds:
        holds = _with_names(holds, headings)
        if _may_number_rows(holds, headings, columns):
            holds[holds.index(Holds.NUMBER)] = Holds.UNSURE
        return holds
    holds = [Holds.NOTHING if held is Holds.TOTAL else held for held in holds]
    for at, (heading, column) in enumerate(zip(headings, columns, strict=True)):
        if holds[at] in (Holds.NUMBER, Holds.NOTHING) and _may_be_initials(heading, column):
            holds[at] = Holds.UNSURE
    if holds.count(Holds.PLAYERS_TOTALS) == 1:  # or they are everyone's, beside a column of names
        for at, column in enumerate(columns):
            if holds[at] is Holds.NOTHING and column and not words.meaning(headings[at]):
                holds[at] = Holds.UNSURE
    return holds


def _by_itself(heading: str, column: list[str]) -> Holds:
    """What a column seems to hold, whatever the others do."""
    meaning = words.meaning(heading)
    numbers = [n for cell in column if (n := cells.whole_number(cell)) is not None]
    has_figures = any(cells.is_figure(cell) and ":" not in cell for cell in column)
    if not column:
        return Holds.TOTAL if meaning == "total" else Holds.NOTHING
    if numbers and _heads_a_game(heading):
        return Holds.GAMES_TOTALS
    if meaning == "date":
        return Holds.DATE
    if meaning in ("", "day", "other") and not numbers and any(map(dates.readings, column[:20])):
        return Holds.DATE
    if meaning == "box" or len({cell for cell in column if words.names_a_box(cell)}) > 2:
        return Holds.BOX
    if meaning == "game":
        is_numbered = all(re.search(r"\d", cell) and not words.game_named(cell) for cell in column)
        return Holds.NUMBER if is_numbered else Holds.GAME
    if meaning in ("grand total", "total", "score", "result"):
        return Holds.TOTAL if has_figures or meaning != "result" else Holds.NOTHING
    if meaning == "round":  # of an evening, or of one game
        return Holds.UNSURE
    if meaning == "day" and max(numbers, default=0) <= 31:  # with more, Dag is a player
        return Holds.NOTHING
    named = {"player": Holds.NAME, "number": Holds.NUMBER, "note": Holds.NOTE}
    if held := (named | {"state": Holds.STATE, "other": Holds.NOTHING}).get(meaning):
        return held
    if not has_figures:
        return Holds.GAME if all(map(words.game_named, column)) else Holds.NOTHING
    if not heading and numbers in (list(range(n, len(column) + n)) for n in (0, 1)):
        return Holds.NOTHING  # the rows' own numbers
    if not heading or (numbers and max(map(abs, numbers)) <= _SMALL):
        return Holds.UNSURE
    return Holds.PLAYERS_TOTALS


def _keep_one(wanted: Holds, holds: list[Holds], headings: tuple[str, ...]) -> None:
    """Of several such columns, keep the first whose heading says so: "Game ID" before "ID"."""
    found = [at for at, held in enumerate(holds) if held is wanted]
    found.sort(key=lambda at: (not words.meaning(headings[at]), len(headings[at]) < 4))
    for at in found[1:]:
        holds[at] = Holds.NOTHING


def _with_names(holds: list[Holds], headings: tuple[str, ...]) -> list[Holds]:
    """The guess for a file with a column of names, where other figures are not players'."""
    meanings = [words.meaning(heading) for heading in headings]
    totals = [at for at, held in enumerate(holds) if held is Holds.TOTAL]
    if Holds.GAMES_TOTALS in holds:
        totals = []
    elif holds.count(Holds.NAME) == 1:
        unknown = [at for at, held in enumerate(holds) if held is Holds.PLAYERS_TOTALS]
        tiers = [["grand total"], ["total", "score"], ["result"]]
        if Holds.BOX in holds:  # where the score is one box's
            tiers.insert(1, ["total"])
        ranked = ([at for at in totals if meanings[at] in tier] for tier in tiers)
        totals = next(filter(None, ranked), unknown)
    is_clear = len(totals) <= holds.count(Holds.NAME)
    guessed = []
    for at, held in enumerate(holds):
        if at in totals:
            held = Holds.TOTAL if is_clear else Holds.UNSURE
        elif held in (Holds.TOTAL, Holds.PLAYERS_TOTALS, Holds.UNSURE):
            held = Holds.UNSURE if meanings[at] == "round" else Holds.NOTHING
        guessed.append(held)
    return guessed


def _may_be_initials(heading: str, column: list[str]) -> bool:
    """Whether "N" or "ID" has figures that jump about as a player's totals do."""
    numbers = [n for cell in column if (n := cells.whole_number(cell)) is not None]
    is_short = heading.isalpha() and len(heading) <= 2
    return is_short and bool(numbers) and max(numbers) - min(numbers) > len(numbers) + _SMALL


def _may_number_rows(
    holds: list[Holds], headings: tuple[str, ...], columns: list[list[str]]
) -> bool:
    """Whether a column such as "No." may count the rows, and so make each player's a solo game."""
    if Holds.NUMBER not in holds or Holds.STATE in holds or holds.count(Holds.TOTAL) != 1:
        return False
    at = holds.index(Holds.NUMBER)
    names = columns[holds.index(Holds.NAME)]
    is_plain = words.is_only_a_number(headings[at])
    return is_plain and len(set(columns[at])) == len(names) and len(set(names)) > 1


def game_of(spreadsheet: Spreadsheet, file_name: str) -> Game:
    """The game to assume for rows that name none."""
    named = words.game_mentioned(spreadsheet.title) or words.game_mentioned(
        PurePath(file_name).name
    )
    return named or DEFAULT_GAME


def left_out(spreadsheet: Spreadsheet, holds: Sequence[Holds]) -> list[str]:
    """The headings of the columns that are not read, though they might be players'."""
    if Holds.NAME in holds:
        return []
    return [
        heading
        for at, (heading, held) in enumerate(zip(spreadsheet.header.cells, holds, strict=True))
        if held is Holds.NOTHING
        and heading
        and not words.meaning(heading)
        and spreadsheet.samples[at]
    ]
