"""Two records of one game that came by different routes, and so have different origins.

They are known by their date, people and totals.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from typing import NamedTuple

from django.conf import settings
from django.db.models import QuerySet
from django.utils import translation

from rules.players import Player, distinct_names, person

from ..models import StoredGame
from . import summaries, tokens
from .summaries import Summary


class Held(NamedTuple):
    id: str
    origin: str
    kind: str
    summary: Summary


def held_in(games: QuerySet[StoredGame]) -> list[Held]:
    return [*map(Held._make, games.values_list(*Held._fields))]


class Finder:
    """Each game that is held is found only once, so two equal games stay two."""

    def __init__(self, games: Iterable[Held]) -> None:
        self._found: set[str] = set()
        self._by_mark: dict[str, list[Held]] = defaultdict(list)
        for game in games:
            for each in marks_of(game.summary):
                self._by_mark[each].append(game)

    def take(self, marks: Iterable[str], fits: Callable[[Held], bool] = bool) -> Held | None:
        for each in marks:
            alike = self._by_mark.get(each, [])
            for at, game in enumerate(alike):
                if game.id not in self._found and fits(game):
                    self._found.add(game.id)
                    return alike.pop(at)
        return None


def could_be(held: Held, kind: str, summary: Summary) -> bool:
    """For records that both name their game. Two sheets are never one game, whatever they total."""
    has_a_result = "is_result" in summary or "is_result" in held.summary
    scales = {summary.get("scale"), held.summary.get("scale")} - {None}
    return has_a_result and kind == held.kind and len(scales) < 2


def marks_of(summary: Summary) -> list[str]:
    """Under its names of today, and those before a merge. An unfinished game has none."""
    if not summary["finished"]:
        return []
    results = summaries.as_written(summary)
    spellings = {
        tuple(result.name for result in results): None,
        tuple(r.name if r.formerly is None else r.formerly for r in results): None,
        tuple(r.name if r.at_first is None else r.at_first for r in results): None,
    }
    marks = []
    for names in spellings:
        shown = distinct_names(Player(r.id, name) for r, name in zip(results, names, strict=True))
        marks.append(mark(summary["date"], [(shown[r.id], r.total) for r in results]))
    return marks


def mark(day: str, totals: Iterable[tuple[str, int]]) -> str:
    """What two records of one game agree on. Not which game it was: a spreadsheet may not say."""
    return tokens.derive(day, *sorted(f"{whoever(name)} {total}" for name, total in totals))


@lru_cache(maxsize=1024)
def whoever(name: str) -> str:
    """Who a name stands for, where "Player 2" and "Spieler 2" are the same."""
    return re.sub(r"^[^\d(]+", lambda words: _stand_ins().get(words[0], words[0]), person(name))


@cache
def _stand_ins() -> dict[str, str]:
    found = {}
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            found[person(Player(1).called).removesuffix("1")] = "player"
            found[person(Player(1, computer="best").called)] = "computer"
    return found
