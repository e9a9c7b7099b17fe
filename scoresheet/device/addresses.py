"""The app's addresses, as far as a file host and the service worker must know them."""

from django.urls import get_resolver

from rules.games import own
from rules.registry import GAMES

_ONLY_ON_A_DEVICE = ["blank/", "pads/<name>"]  # so the process that writes the site has not these


def _routes() -> list[str]:
    routes = [str(route.pattern) for route in get_resolver().url_patterns]
    return [route for route in routes if route and not route.startswith("<")] + _ONLY_ON_A_DEVICE


def fixed() -> list[str]:
    """The inner pages that are the same address on every device, but for the games' own."""
    pages = [route for route in _routes() if route.endswith("/") and "<" not in route]
    guides = [f"rules/{key}/" for key in GAMES]
    return [f"{own.KEY}/", *guides, *(page for page in pages if not page.startswith("restore/"))]


def folders() -> list[str]:
    """What an address of the app can begin with."""
    return sorted({own.KEY, *GAMES, *(route.partition("/")[0] for route in _routes())})
