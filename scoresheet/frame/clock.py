from dataclasses import replace
from datetime import datetime, timedelta, timezone, tzinfo
from typing import TypeVar

from django.conf import settings
from django.http import HttpRequest

from rules.moves import Move

from ..book import tokens

AnyMove = TypeVar("AnyMove", bound=Move)
_LONGEST_WAIT = timedelta(days=400)  # any longer, and the device has had its clock set meanwhile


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


def when_tapped(request: HttpRequest) -> datetime:
    """The time of a move that may have waited in the browser.

    The browser says for how long, and not since when, so its clock need not be right.
    """
    try:
        waited = timedelta(seconds=int(request.headers.get("Scoresheet-Waited", "")))
    except (ValueError, OverflowError):
        return now(request)
    return now(request) - waited if timedelta() < waited < _LONGEST_WAIT else now(request)


def stamp(request: HttpRequest, move: AnyMove) -> AnyMove:
    """Give an id and a time to a move that the server makes itself."""
    return replace(move, id=tokens.new_move_id(), at=now(request))
