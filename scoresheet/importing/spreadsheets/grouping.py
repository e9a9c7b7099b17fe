"""Putting players' totals together into games, and checking each game."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import date

from rules.errors import Malformed, Refusal, quoted
from rules.game import Game
from rules.notes import clean_note
from rules.options import Value
from rules.players import MAX_PLAYERS, clean_name, person
from rules.results import check_total
from rules.text import _

from .cells import Row


@dataclass(frozen=True)
class Score:
    """One player's total, with what its row says about the game."""

    row: Row
    name: str
    total: int | None  # an unfinished game's can be hidden
    day: date | None
    game: Game
    number: str
    note: str
    unfinished: bool
    ended_early: bool
    options: Mapping[str, Value] | None  # those that set its scale


def into_games(scores: Iterable[Score], by_box: bool) -> list[list[Score]]:
    """The games of a file with a row for each player or, `by_box`, for each of their boxes."""
    groups: dict[object, list[Score]] = {}
    for score in scores:
        groups.setdefault((score.number, score.day, score.game), []).append(score)
    games = []
    for group in groups.values():
        if by_box:  # where every row repeats the player's total
            games.append(list({(person(s.name), s.total): s for s in group}.values()))
        else:
            games += [group] if group[0].number else _rounds(group)
    return sorted(games, key=lambda game: game[0].row.number)


def _rounds(day: list[Score]) -> list[list[Score]]:
    """A day's games, if the same people come round again and again. Otherwise the day whole."""
    people = {person(score.name) for score in day}
    games = [day[at : at + len(people)] for at in range(0, len(day), len(people))]
    if all({person(score.name) for score in game} == people for game in games):
        return games
    return [day]


def checked(game: list[Score]) -> list[Score]:
    """The game, unless one of its cells cannot be right."""
    seen: dict[str, Score] = {}
    for score in game:
        if (earlier := seen.setdefault(person(score.name), score)) is not score:
            raise _repeated(earlier, score)
        if len(seen) > MAX_PLAYERS:
            why = _("A game can have up to %(most)s players.", most=MAX_PLAYERS)
            raise score.row.fault("player_count", why)
        _check_cells(score)
    return game


def note_of(game: list[Score]) -> str:
    """Its rows' notes, each once."""
    return "\n".join(dict.fromkeys(score.note for score in game if score.note))


def _check_cells(score: Score) -> None:
    cell: object = score.name
    try:
        name = clean_name(score.name)
        cell = score.note
        clean_note(score.note)
        cell = str(score.total)
        if score.total is not None and not score.unfinished:
            check_total(score.game, name, score.total)
    except Refusal as refusal:
        why = _("%(cell)s cannot be imported. %(why)s", cell=quoted(cell), why=refusal)
        raise score.row.fault(refusal.code, why) from None


def _repeated(first: Score, second: Score) -> Malformed:
    name = quoted(second.name)
    if first.row is second.row:
        return second.row.fault("repeated_player", _("%(name)s has two totals.", name=name))
    why = _(
        "Rows %(first)s and %(second)s both have a total for %(name)s in what seems to be one "
        "game. Number the games, in a column headed Game.",
        first=first.row.number,
        second=second.row.number,
        name=name,
    )
    return Malformed("repeated_player", why)
