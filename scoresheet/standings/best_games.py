"""The highest totals on one scale, each with the way to its game."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from django.db.models import F, QuerySet
from django.urls import reverse

from ..models import Seat, StoredGame
from .ranking import Standings
from .scope import Scope

MOST = 10


class Best(NamedTuple):
    place: int
    total: int
    name: str
    day: date | None
    address: str


def of_everyone(seats: QuerySet[Seat], scope: Scope, standings: Standings) -> list[Best]:
    """Of equal totals, the earlier comes first."""
    if not scope.has_points:
        return []
    names = {line.person.key: line.person.name for line in standings.lines}
    compared = scope.narrow(seats).filter(scope.compares).exclude(person__in=standings.unranked)
    highest = compared.order_by("-total", F("date").asc(nulls_first=True), "started", "id")
    rows = highest.values_list("game_id", "date", "total", "person")[:MOST]
    return linked([(game, day, total or 0, names.get(who, "")) for game, day, total, who in rows])


def linked(rows: Sequence[tuple[str, date | None, int, str]]) -> list[Best]:
    """From a game's id, its day, the total and whose it is, the highest first."""
    games = StoredGame.objects.filter(id__in=[row[0] for row in rows])
    results = set(games.filter(summary__has_key="is_result").values_list("id", flat=True))
    totals = [row[2] for row in rows]
    return [
        Best(totals.index(total) + 1, total, name, day, _address(game, is_result=game in results))
        for game, day, total, name in rows
    ]


def _address(game_id: str, *, is_result: bool) -> str:
    if is_result:
        return reverse("past", query={"show": game_id}, fragment=f"game-{game_id}")
    return reverse("watch", args=[game_id]) + "?stay"
