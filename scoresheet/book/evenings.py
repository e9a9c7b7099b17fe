"""Finding a game's evening among those that it was played with."""

from collections.abc import Iterator

from django.db.models import Q, QuerySet
from django.utils import timezone

from rules import evening
from rules.document import Document

from ..models import StoredGame
from . import access, replayed, storage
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
    this = StoredGame.objects.only("started", "number").filter(id=opened.id)
    # A table may have come back to its current game from later ones.
    if not opened.is_current and (game := this.first()):
        same_second = Q(started=game.started, number__lte=game.number)
        others = others.filter(Q(started__lt=game.started) | same_second)
    return evening.up_to(opened.document, _latest_first(others), timezone.now())


def _latest_first(games: QuerySet[StoredGame]) -> Iterator[Document]:
    texts = games.order_by("-started", "-number", "id").values_list("text", flat=True)
    for first in range(0, evening.MAX_GAMES, _AT_ONCE):
        batch = list(texts[first : first + _AT_ONCE])
        yield from map(replayed.cache.read, batch)
        if len(batch) < _AT_ONCE:
            return
