"""A browser's language and print size. As cookies, they store nothing on the server."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse

LANGUAGE_COOKIE, LARGE_COOKIE = "scoresheet_language", "scoresheet_large"


def chosen_language(request: HttpRequest) -> str:
    chosen = request.COOKIES.get(LANGUAGE_COOKIE, "")
    return chosen if chosen in dict(settings.LANGUAGES) else ""


def large_print(request: HttpRequest) -> bool:
    return bool(request.COOKIES.get(LARGE_COOKIE))


def remember(request: HttpRequest, response: HttpResponse, language: str, large: bool) -> None:
    for name, value in [(LANGUAGE_COOKIE, language), (LARGE_COOKIE, "1" if large else "")]:
        age = settings.SESSION_COOKIE_AGE if value else 0
        response.set_cookie(name, value, age, samesite="Lax", secure=request.is_secure())
