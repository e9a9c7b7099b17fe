"""Most polls find nothing new, and are answered here, ahead of sessions and the rest."""

from django.db import Error
from django.http import HttpRequest, HttpResponse

from ..book import tables
from ..hosting import View


def answer_idle_polls(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        if request.method in ("GET", "HEAD") and _is_unchanged(request):
            return nothing_new()
        return get_response(request)

    return middleware


def nothing_new() -> HttpResponse:
    """Not a 204, after which waitress closes the connection."""
    headers = {"Scoresheet-Reply": "same", "Content-Length": "0", "Cache-Control": "no-store"}
    return HttpResponse(headers=headers)


def _is_unchanged(request: HttpRequest) -> bool:
    """Whether this is a poll from a page that already shows the game as it is."""
    shown = request.headers.get("Scoresheet-Shown", "").split()
    try:
        return len(shown) == 3 and tables.is_unchanged(*shown)
    except Error:
        return False  # the view will name the fault
