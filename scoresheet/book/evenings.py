"""Finding a game's evening among the games of its table."""

from django.db.models import Q, Subquery
from django.utils import timezone

from rules import evening

from ..models import StoredGame
from . import replayed, tables
from .storage import OpenGame


def of(opened: OpenGame) -> evening.Evening:
    """The evening up to this game. It is the same for everyone who may open the game."""
    this = StoredGame.objects.filter(id=opened.id)
    started, number, origin = (Subquery(this.values(c)) for c in ("started", "number", "origin"))
    others = tables.games_of(opened.table).filter(revision__gt=0).exclude(origin=origin)
    if not opened.is_current:  # else the table may have come back to it from later games
        others = others.filter(Q(started__lt=started) | Q(started=started, number__lte=number))
    texts = others.order_by("-started", "-number", "id").values_list("text", flat=True)
    earlier = map(replayed.cache.read, texts[: evening.MAX_GAMES])
    return evening.up_to(opened.document, earlier, timezone.now())
