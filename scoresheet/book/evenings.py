"""Finding a game's evening among those that it was played with."""

from collections.abc import Iterator

from django.db.models import Q, QuerySet
from django.utils import timezone

from rules import evening
from rules.document import Document

from ..models import StoredGame
from . import access, replayed, seats, storage
from .storage import OpenGame

_AT_ONCE = 8  # most evenings are shorter, and a label can have years of games


def of(opened: OpenGame) -> evening.Evening:
    """The evening up to this game. A guest's has only the games that they may open."""
    others = storage.games_of(opened.book).filter(
        label=storage.label_of(opened.document), revision__gt=0
    )
    others = others.exclude(id=opened.id).exclude(summary__has_key="is_result")
    if not opened.is_own:
        others = others.filter(id__in=access.open_to_guest(opened.device))
    others = others.alias(seat=seats.FIRST)
    this = StoredGame.objects.filter(id=opened.id).values_list("started", "number", seats.FIRST)
    # A table may have come back to its current game from later ones.
    if not opened.is_current and (game := this.first()):
        started, number, seat = game
        # Games that were brought in have no numbers.
        is_before = Q(number__lt=number) | Q(number=number, seat__lt=seat or 0)
        others = others.filter(Q(started__lt=started) | (Q(started=started) & is_before))
    return evening.up_to(opened.document, _latest_first(others), timezone.now())


def _latest_first(games: QuerySet[StoredGame]) -> Iterator[Document]:
    texts = games.order_by("-started", "-number", "-seat").values_list("text", flat=True)
    for first in range(0, evening.MAX_GAMES + 1, _AT_ONCE):
        batch = list(texts[first : first + _AT_ONCE])
        yield from map(replayed.cache.read, batch)
        if len(batch) < _AT_ONCE:
            return
