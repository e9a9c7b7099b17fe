"""Every address of the app, from its URL patterns, so that a new route is tested too."""

import re

from django.urls import URLResolver, get_resolver


def _routes(patterns, prefix=""):
    for pattern in patterns:
        route = prefix + str(pattern.pattern)
        if isinstance(pattern, URLResolver):
            yield from _routes(pattern.url_patterns, route)
        else:
            yield pattern.name, route


def addresses(game_id, but=()):
    """`but` names routes to leave out."""
    values = {
        "game_id": game_id,
        "table_id": game_id,
        "device_id": game_id,
        "import_id": game_id,
        "key": "yahtzee",
        "start": "0",
    }
    return [
        "/" + re.sub(r"<\w+:(\w+)>", lambda found: values[found[1]], route)
        for name, route in _routes(get_resolver().url_patterns)
        if name not in but
    ]
