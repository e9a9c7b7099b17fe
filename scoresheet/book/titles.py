"""What a stored game's kind and boxes are called. A kind need not be a game that ships."""

from collections.abc import Collection

from django.db.models import QuerySet
from django.utils.text import slugify

from rules.game import marked_as_own
from rules.games import own
from rules.players import person
from rules.registry import GAMES

from ..models import Seat, StoredGame
from . import replayed
from .summaries import Summary


def of_game(kind: str, summary: Summary) -> str:
    return str(GAMES[kind].name) if kind in GAMES else of_own(summary.get("sheet_name", kind))


def of_own(name: str) -> str:
    """An own sheet's name, marked if a game that ships has it too."""
    return marked_as_own(name) if is_taken(name) else name


def is_taken(name: str) -> bool:
    return any(person(name) in (key, person(str(game.name))) for key, game in GAMES.items())


def slug(name: str) -> str:
    """An own sheet's name as part of a file's: only letters, digits and hyphens."""
    return slugify(name, allow_unicode=True)[:40] or own.KEY


def of_kinds(kinds: Collection[str], seats: QuerySet[Seat]) -> dict[str, str]:
    """The titles of those kinds that ship or that these seats have, with own sheets last.

    An own sheet is spelled as in its latest game.
    """
    theirs = {}
    if others := [kind for kind in kinds if kind.startswith(own.KEY)]:
        latest = dict(seats.filter(kind__in=others).order_by("started").values_list("kind", "game"))
        games = StoredGame.objects.filter(id__in=latest.values()).values_list("kind", "summary")
        theirs = {kind: of_game(kind, summary) for kind, summary in games}
    shipped = {key: str(game.name) for key, game in GAMES.items() if key in kinds}
    return shipped | dict(sorted(theirs.items(), key=lambda pair: pair[1].casefold()))


def of_boxes(game_id: str) -> dict[str, str]:
    """The boxes of one game's sheet, by key and in order."""
    text = StoredGame.objects.values_list("text", flat=True).get(id=game_id)
    return {key: str(name) for key, name in replayed.cache.read(text).sheet.box_names().items()}
