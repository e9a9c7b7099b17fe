from datetime import datetime, timedelta, timezone, tzinfo

from django.conf import settings
from django.http import HttpRequest


def now(request: HttpRequest) -> datetime:
    """The time at the table, so that an evening's game prints with that evening's date."""
    try:
        offset = timedelta(minutes=int(request.headers["Scoresheet-Offset"]))
        zone: tzinfo | None = timezone(offset)
    except (KeyError, ValueError, OverflowError):
        zone = settings.MACHINE_ZONE
    return datetime.now(zone).replace(microsecond=0)
