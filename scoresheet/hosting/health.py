"""/health/, answered ahead of the redirect to https and the check of the host's name."""

from django.db import Error
from django.http import HttpRequest, HttpResponse

from ..models import StoredGame
from . import View, damage

_DAMAGED = "the database is damaged; replace it with a backup: scoresheet restore FILE"


def answer_health_checks(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        if request.method in ("GET", "HEAD") and request.path_info in ("/health/", "/health"):
            return _health()
        return get_response(request)

    return middleware


def _health() -> HttpResponse:
    try:
        StoredGame.objects.filter(id="").exists()
        text = _DAMAGED if damage.watch.finds_damage() else "ok"
    except Error as error:
        text = _DAMAGED if damage.is_shown_by(error) else "the database does not answer"
    code = 200 if text == "ok" else 503
    return HttpResponse(f"{text}\n", "text/plain", code, headers={"Cache-Control": "no-store"})
