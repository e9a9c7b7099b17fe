"""The evening on one page: its standings, and under them each game's totals."""

from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from django.utils.translation import gettext as _

from rules.evening import Evening, Tally, counts, winners
from rules.players import MAX_PLAYERS, distinct_names, person
from rules.sheet import Sheet

from ..sheet.evening import Line, SoFar, so_far
from . import fitting, paper_size

MOST_PEOPLE = 24
# The looks of paper-pages.css, each with the rows and columns that it fits on Letter.
_LOOKS = (("roomy", 16, 6), ("close", 25, 8), ("tight", 46, MAX_PLAYERS))
_NAME_SIZE = 9  # points
_BESIDE_NAMES = 24 + 44  # millimetres: the margins, and the column of games
_IN_STANDINGS = 66  # millimetres, for a name after its place


class Score(NamedTuple):
    total: int
    won: bool


class GameRow(NamedTuple):
    number: int
    name: str
    scores: list[Score | None]  # empty if the game is not finished


@dataclass(frozen=True)
class EveningPage:
    title: str
    file_name: str
    paper: str
    day: date | None
    look: str
    so_far: SoFar | None
    lines: list[Line]
    names: tuple[str, ...]  # above the games' totals
    games: list[GameRow]
    # What the page has no room for.
    games_cut: int
    people_cut: int

    @property
    def is_cut(self) -> bool:
        return bool(self.games_cut or self.people_cut)


def lay_out(evening: Evening, paper: str) -> EveningPage:
    standings = so_far(evening)
    day = evening.games[0].day
    lines = standings.lines[:MOST_PEOPLE] if standings else []
    people = evening.tallies[:MAX_PLAYERS]
    rows = [
        _row(number, evening.title_of(game.sheet), game.sheet, people)
        for number, game in enumerate(evening.games, 1)
    ]
    down = len(lines) + len(rows)
    across = max(len(people), len(evening.kinds) + bool(evening.dice_alike))
    roomy = (look for look in _LOOKS if down <= look[1] and across <= look[2])
    look, room, _columns = next(roomy, _LOOKS[-1])
    column = (paper_size.MILLIMETRES[paper][0] - _BESIDE_NAMES) / max(1, len(people)) - 1
    ranked = fitting.cut(tuple(line.name for line in lines), _NAME_SIZE, _IN_STANDINGS, lines=1)
    return EveningPage(
        title=_("The evening"),
        file_name=f"evening-{day}.pdf" if day else "evening.pdf",
        paper=paper,
        day=day,
        look=look,
        so_far=standings,
        lines=[line._replace(name=name) for line, name in zip(lines, ranked, strict=True)],
        names=fitting.cut(tuple(tally.name for tally in people), _NAME_SIZE, column),
        games=rows[len(lines) - room :],
        games_cut=max(0, down - room),
        people_cut=len(evening.tallies) - len(people),
    )


def _row(number: int, title: str, sheet: Sheet, people: list[Tally]) -> GameRow:
    scores = {
        person(name): Score(sheet.total(id), id in winners(sheet))
        for id, name in distinct_names(sheet.players).items()
    }
    shown = [scores.get(person(tally.name)) for tally in people] if counts(sheet) else []
    return GameRow(number, title, shown)
