"""A mark that changes when a book's standings may have, and not with each score on the way."""

from datetime import date

from django.conf import settings
from django.db.models import Count, Max, Q, Sum

from ..book import tokens
from ..models import StoredGame


def of(book: str, today: date) -> str:
    is_finished = Q(deleted=None, summary__finished=True)
    marks = StoredGame.objects.filter(book=book).aggregate(
        kept=Count("id", filter=Q(deleted=None)),
        moves=Sum("revision", filter=is_finished),
        last_change=Max("changed", filter=is_finished),
        last_deletion=Max("deleted"),
    )
    return tokens.derive(settings.PAGE_VERSION, str(today), *map(str, marks.values()))
