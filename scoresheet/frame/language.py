"""Answers in the language that was chosen, or else in the browser's, with its region's formats."""

from functools import lru_cache

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.utils.translation.trans_real import parse_accept_lang_header

from ..hosting import View
from . import regions
from .preferences import chosen_language

ALIASES = {"no": "nb", "nn": "nb"}  # which Django's own middleware would answer in English


def in_their_language(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        asked = request.META.get("HTTP_ACCEPT_LANGUAGE", "")[:500]
        language = chosen_language(request) or _first_known(asked) or settings.LANGUAGE_CODE
        translation.activate(regions.with_formats_of(regions.named(asked), language))
        response = get_response(request)
        response["Content-Language"] = language
        return response

    return middleware


@lru_cache(maxsize=256)
def _first_known(header: str) -> str:
    asked = (tag.split("-")[0] for tag, _weight in parse_accept_lang_header(header))
    codes = (ALIASES.get(code, code) for code in asked)
    return next((code for code in codes if code in dict(settings.LANGUAGES)), "")
