"""Whether a game has set a table record, or someone's personal best."""

from typing import NamedTuple

from django.db.models import Max

from rules.scales import Scale

from ..models import Seat
from . import seats, storage
from .storage import OpenGame


class Bests(NamedTuple):
    """The ids of the players. One who holds the record is not named again for their own best."""

    table: list[int]
    personal: list[int]
    scale: str = ""  # its name, if the book has earlier games of the kind on another


def set_in(opened: OpenGame) -> Bests:
    """Judged by the book's earlier games on the same scale, of which a guest learns nothing."""
    here = list(Seat.objects.filter(game_id=opened.id, counts=True).order_by("player"))
    if not (here and opened.is_own):
        return Bests([], [])
    held = seats.at(storage.games_of(opened.book))
    earlier = held.filter(counts=True, kind=here[0].kind, started__lte=here[0].started)
    bests = earlier.exclude(game_id=opened.id).values_list("scale", "person").annotate(Max("total"))
    keys = {here[0].scale, *(key for key, _who, _best in bests)}
    usual = seats.usual_scale(held, here[0].kind) if "" in keys else ""
    own = here[0].scale or usual
    before: dict[str, int] = {}
    for key, who, best in bests:
        if (key or usual) == own:
            before[who] = max(best, before.get(who, best))
    scales = {Scale.from_key(key or usual) for key in keys if key or usual}
    name = Scale.from_key(own).name_among(scales) if own else ""
    return _compare(here, before)._replace(scale=name)


def _compare(here: list[Seat], before: dict[str, int]) -> Bests:
    """A first game sets nothing, and neither does one that only equals the best."""
    totals = {seat: seat.total or 0 for seat in here}
    highest = max(totals.values())
    is_record = highest > max(before.values(), default=highest)
    bests = Bests([], [])
    for seat, total in totals.items():
        if is_record and total == highest:
            bests.table.append(seat.player)
        elif total > before.get(seat.person, total):
            bests.personal.append(seat.player)
    return bests
