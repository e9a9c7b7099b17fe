"""Two questions that are asked all the time, and answered ahead of sessions and the rest."""

from collections.abc import Callable

from django.db import Error, connection
from django.http import HttpRequest, HttpResponse

View = Callable[[HttpRequest], HttpResponse]

# Nearly all of a busy server's requests are this one, and the ORM would double its cost.
_REVISION = """
    SELECT g.revision FROM scoresheet_key k JOIN scoresheet_storedgame g ON g.id = k.game_id
    WHERE k.token = %s AND NOT k.revoked AND g.deleted IS NULL AND g.successor = ''
"""


def quick_answers(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        if request.method in ("GET", "HEAD"):
            if request.path_info in ("/health/", "/health"):
                return _health()
            if _is_unchanged(request):
                return HttpResponse(status=204, headers={"Cache-Control": "no-store"})
        return get_response(request)

    return middleware


def _health() -> HttpResponse:
    try:
        _revision("")
        code, text = 200, "ok"
    except Error:
        code, text = 503, "the database does not answer"
    return HttpResponse(f"{text}\n", "text/plain", code, headers={"Cache-Control": "no-store"})


def _is_unchanged(request: HttpRequest) -> bool:
    """A page that polls says which revision it shows, and with which token it was opened."""
    revision, _space, token = request.META.get("HTTP_SCORESHEET_SHOWN", "").partition(" ")
    try:
        return bool(token) and _revision(token) == revision
    except Error:
        return False  # the view will name the fault


def _revision(token: str) -> str | None:
    with connection.cursor() as cursor:
        cursor.execute(_REVISION, [token])
        row = cursor.fetchone()
    return str(row[0]) if row else None
