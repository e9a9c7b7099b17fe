from dataclasses import replace
from datetime import datetime, timedelta, timezone, tzinfo
from typing import TypeVar

from django.conf import settings
from django.http import HttpRequest

from rules.moves import Move

from ..book import tokens

AnyMove = TypeVar("AnyMove", bound=Move)


def now(request: HttpRequest) -> datetime:
    """The time at the table, so that an evening's game prints with that evening's date.

    A script's request names its time zone in a header, and a plain form in a field.
    """
    minutes = request.headers.get("Scoresheet-Offset") or request.POST.get("offset", "")
    try:
        zone: tzinfo | None = timezone(timedelta(minutes=int(minutes)))
    except (ValueError, OverflowError):
        zone = settings.MACHINE_ZONE
    return datetime.now(zone).replace(microsecond=0)


def stamp(request: HttpRequest, move: AnyMove) -> AnyMove:
    """Give an id and a time to a move that the server makes itself."""
    return replace(move, id=tokens.new_move_id(), at=now(request))
