"""How often each of a game's players has won, whenever just they have played that game."""

from typing import NamedTuple

from django.db.models import Count, Q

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
    seated = list(Seat.objects.filter(game_id=opened.id).order_by("player"))
    here = [seat for seat in seated if seat.counts] or seated
    if len(here) < 2 or not all(seat.name for seat in here):
        return None
    players = {seat.person: seat.player for seat in here}
    held = seats.at(storage.games_of(opened.book)).filter(kind=here[0].kind, counts=True)
    line_ups = held.values("game").annotate(
        everyone=Count("id"), these=Count("id", filter=Q(person__in=players))
    )
    meetings = line_ups.filter(everyone=len(players), these=len(players)).values("game")
    theirs = Seat.objects.filter(game__in=meetings, counts=True).values_list("person")
    rows = list(theirs.annotate(wins=Count("id", filter=Q(won=True)), games=Count("id")))
    games = max((games for _who, _wins, games in rows), default=0)
    has_this_game = here[0].counts
    if games == 0 or (games == 1 and has_this_game):
        return None
    rows.sort(key=lambda row: (-row[1], players[row[0]]))
    return Rivalry({players[who]: wins for who, wins, _games in rows}, games, has_this_game)
