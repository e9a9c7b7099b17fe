"""How often each of a game's players has won, whenever just they have played that game."""

from collections.abc import Collection
from typing import Any, NamedTuple

from django.db.models import Count, Q, QuerySet

from ..models import Seat
from . import seats, storage
from .storage import OpenGame


class Rivalry(NamedTuple):
    wins: dict[int, int]  # by the player's id in this game, the most first
    games: int
    has_this_game: bool  # not if it was ended early


def of(opened: OpenGame) -> Rivalry | None:
    """None for a guest, for a first meeting, and where a seat has no name or no rival."""
    if not opened.is_own:
        return None
    here = line_up(Seat.objects.filter(game_id=opened.id))
    if len(here) < 2 or not all(seat.name for seat in here):
        return None
    players = {seat.person: seat.player for seat in here}
    held = seats.at(storage.games_of(opened.book)).filter(kind=here[0].kind)
    met = meetings(held, players)
    theirs = Seat.objects.filter(game__in=met, counts=True).values_list("person")
    rows = list(theirs.annotate(wins=Count("id", filter=Q(won=True)), games=Count("id")))
    games = max((games for _who, _wins, games in rows), default=0)
    has_this_game = here[0].counts
    if games == 0 or (games == 1 and has_this_game):
        return None
    rows.sort(key=lambda row: (-row[1], players[row[0]]))
    return Rivalry({players[who]: wins for who, wins, _games in rows}, games, has_this_game)


def line_up(of_one_game: QuerySet[Seat]) -> list[Seat]:
    """Those who played it to its end, or else everyone."""
    seated = list(of_one_game.order_by("player"))
    return [seat for seat in seated if seat.counts] or seated


def meetings(held: QuerySet[Seat], people: Collection[str]) -> QuerySet[Seat, Any]:
    """The ids of the games that all of these people played, and nobody else."""
    counted = held.filter(counts=True).values("game")
    sizes = counted.annotate(everyone=Count("id"), these=Count("id", filter=Q(person__in=people)))
    return sizes.filter(everyone=len(people), these=len(people)).values("game")
