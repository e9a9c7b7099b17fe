"""A browser's language and print size. As cookies, they store nothing on the server."""

from functools import lru_cache

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.utils.translation.trans_real import parse_accept_lang_header

from .middleware import View

LANGUAGE_COOKIE, LARGE_COOKIE = "scoresheet_language", "scoresheet_large"
ALIASES = {"no": "nb", "nn": "nb"}  # which Django's own middleware would answer in English


def in_their_language(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        asked = request.META.get("HTTP_ACCEPT_LANGUAGE", "")[:500]
        language = chosen_language(request) or _first_known(asked) or settings.LANGUAGE_CODE
        translation.activate(language)
        response = get_response(request)
        response["Content-Language"] = language
        return response

    return middleware


def chosen_language(request: HttpRequest) -> str:
    chosen = request.COOKIES.get(LANGUAGE_COOKIE, "")
    return chosen if chosen in dict(settings.LANGUAGES) else ""


def large_print(request: HttpRequest) -> bool:
    return bool(request.COOKIES.get(LARGE_COOKIE))


def remember(request: HttpRequest, response: HttpResponse, language: str, large: bool) -> None:
    for name, value in [(LANGUAGE_COOKIE, language), (LARGE_COOKIE, "1" * large)]:
        age = settings.SESSION_COOKIE_AGE if value else 0
        response.set_cookie(name, value, age, samesite="Lax", secure=request.is_secure())


@lru_cache(maxsize=256)
def _first_known(header: str) -> str:
    asked = (tag.split("-")[0] for tag, _weight in parse_accept_lang_header(header))
    codes = (ALIASES.get(code, code) for code in asked)
    return next((code for code in codes if code in dict(settings.LANGUAGES)), "")
