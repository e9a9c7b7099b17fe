"""A mark that changes when a book's standings may have, and not with each score on the way."""

from datetime import date

from django.conf import settings
from django.db.models import Count, Max

from ..book import tokens
from ..models import Seat, StoredGame


def of(book: str, today: date) -> str:
    seats = Seat.objects.filter(book=book).aggregate(Count("id"), Max("written"))
    games = StoredGame.objects.filter(book=book, deleted__isnull=False)
    deleted = games.aggregate(Count("id"), Max("deleted"))
    marks = (settings.PAGE_VERSION, today, *seats.values(), *deleted.values())
    return tokens.derive(*map(str, marks))
