"""Most polls find nothing new, and are answered here, ahead of sessions and the rest."""

from django.db import Error
from django.http import HttpRequest, HttpResponse

from ..book import storage
from ..hosting import View

# Not a 204, after which waitress closes the connection.
_SAME = {"Scoresheet-Reply": "same", "Content-Length": "0", "Cache-Control": "no-store"}


def answer_idle_polls(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        if request.method in ("GET", "HEAD") and _is_unchanged(request):
            return HttpResponse(headers=_SAME)
        return get_response(request)

    return middleware


def _is_unchanged(request: HttpRequest) -> bool:
    """Whether this is a poll from a page that already shows the game as it is."""
    shown, _space, token = request.headers.get("Scoresheet-Shown", "").partition(" ")
    live = "Scoresheet-Stays" not in request.headers
    try:
        return bool(shown) and shown == storage.fingerprint_of(token, live=live)
    except Error:
        return False  # the view will name the fault
