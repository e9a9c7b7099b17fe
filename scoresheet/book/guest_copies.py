"""A scoring guest's book gets a copy of the games that they sat at. Copying goes one way."""

import contextlib

from django.conf import settings
from django.db.models import QuerySet

from rules.document import Document
from rules.errors import Refusal

from ..hosting import database
from ..models import Device, Guest, Role, StoredGame
from . import news, replayed, storage, tokens


def send(game_id: str | None, guests: QuerySet[Guest] | None = None) -> None:
    """To these guests, or else to all who may score in the game."""
    game = StoredGame.objects.filter(id=game_id, deleted=None, revision__gt=0).first()
    if game is None:
        return
    scorers = (Guest.objects.all() if guests is None else guests).filter(
        has_left=False,
        invitation__ended=False,
        invitation__role=Role.SCORE,
        invitation__table=game.table_id,
        invitation__number__lte=game.invited,
    )
    for guest in scorers.exclude(device__book=game.book_id).select_related("device"):
        _send(game, replayed.cache.read(game.text), guest)


def _send(game: StoredGame, document: Document, guest: Guest) -> None:
    book = guest.device.book_id
    with database.alone_with(book):
        theirs = StoredGame.objects.filter(book=book, origin=game.origin)
        copy = theirs.first()
        if copy is None and guest.device.table_id == game.table_id and document.sheet.under_way:
            if storage.games_of(book).count() >= settings.GAMES_PER_BROWSER:
                news.tell(Device.objects.filter(id=guest.device_id), "no_room")
                return
            game_id = tokens.game_id(tokens.new_token())
            storage.insert(book, game_id, document, frozen_by_id=guest.invitation_id)
        elif copy and not copy.deleted:
            theirs.update(frozen_by=guest.invitation_id)
            with contextlib.suppress(Refusal):  # their copy is too full to take more
                storage.change(storage.as_stored(copy), storage.Merge(document))
