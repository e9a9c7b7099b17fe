"""Whether a game has set a table record, or someone's personal best."""

from typing import NamedTuple

from django.db.models import Max

from ..models import Seat
from . import storage
from .storage import OpenGame


class Bests(NamedTuple):
    """The ids of the players. One who holds the record is not named again for their own best."""

    table: list[int]
    personal: list[int]


def set_in(opened: OpenGame) -> Bests:
    """Judged by the book's earlier games, of which a guest learns nothing."""
    seats = list(Seat.objects.filter(game_id=opened.id, counts=True).order_by("player"))
    if not (seats and opened.is_own):
        return Bests([], [])
    others = storage.games_of(opened.book).exclude(id=opened.id).values("id")
    earlier = Seat.objects.filter(
        game_id__in=others, counts=True, kind=seats[0].kind, started__lte=seats[0].started
    )
    return _compare(seats, dict(earlier.values_list("person").annotate(Max("total"))))


def _compare(seats: list[Seat], before: dict[str, int]) -> Bests:
    """A first game sets nothing, and neither does one that only equals the best."""
    totals = {seat: seat.total or 0 for seat in seats}
    highest = max(totals.values())
    is_record = highest > max(before.values(), default=highest)
    bests = Bests([], [])
    for seat, total in totals.items():
        if is_record and total == highest:
            bests.table.append(seat.player)
        elif total > before.get(seat.person, total):
            bests.personal.append(seat.player)
    return bests
