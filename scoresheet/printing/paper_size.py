"""A4 or Letter, by where the user is."""

from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from ..frame import regions

SIZES = [("a4", _("A4")), ("letter", _("Letter"))]
MILLIMETRES = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}

_LETTER_COUNTRIES = frozenset("BZ CA CL CO CR GT MX NI PA PH PR SV US VE".split())  # noqa: SIM905


def for_browser(request: HttpRequest) -> str:
    return for_locale(request.headers.get("Accept-Language", ""))


def for_machine() -> str:
    return _in(regions.of_machine("LC_PAPER"))


def for_locale(name: str) -> str:
    """The paper for a locale such as "en-US", "en_US.UTF-8" or "English_United States"."""
    return _in(regions.named(name))


def _in(region: regions.Region) -> str:
    return "letter" if region.country in _LETTER_COUNTRIES else "a4"
