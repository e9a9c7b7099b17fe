"""Whether a game has set a table record, or someone's personal best."""

from typing import NamedTuple

from django.db.models import Max

from ..models import Holding, Role, Seat
from . import summaries
from .storage import OpenGame


class Bests(NamedTuple):
    """The ids of the players. One who holds the record is not named again for their own best."""

    table: list[int]
    personal: list[int]


def set_in(opened: OpenGame) -> Bests:
    """Judged by the earlier games of whoever owns this one, so that every phone says the same."""
    seats = list(Seat.objects.filter(game_id=opened.id, counts=True).order_by("player"))
    if not seats:
        return Bests([], [])
    owners = Holding.objects.filter(game_id=opened.id, key__role=Role.OWN).values("browser")
    theirs = Holding.objects.filter(browser__in=owners, deleted=None, game__deleted=None)
    others = theirs.exclude(game__origin=summaries.origin(opened.document)).values("game_id")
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
