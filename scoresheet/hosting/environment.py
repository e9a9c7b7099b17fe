"""Settings from the environment. A bad one stops start-up, and is named."""

import os
import re
from collections.abc import Collection
from typing import Any
from urllib.parse import urlsplit

LEAST_SECRET = 50


class BadSetting(SystemExit):
    """Stops start-up, naming the setting.

    It is not ImproperlyConfigured, which Django's commands put off and then show as a traceback.
    """

    def __init__(self, name: str, wanted: str) -> None:
        super().__init__(f"{name} must be {wanted}.")  # never the value: it may hold a password


def count(name: str, default: int) -> int:
    text = os.environ.get(name, "").strip() or str(default)
    if not (text.isascii() and text.isdigit() and len(text) < 10 and int(text)):
        raise BadSetting(name, "a whole number above 0")
    return int(text)


def one_of(name: str, choices: Collection[str]) -> str:
    """A setting that must be one of the choices. The first is the default."""
    text = os.environ.get(name, "").strip() or next(iter(choices))
    if text not in choices:
        raise BadSetting(name, f"one of {', '.join(choices)}")
    return text


def secret(name: str) -> str | None:
    text = os.environ.get(name)
    if text and (len(text) < LEAST_SECRET or len(set(text)) < 5):
        raise BadSetting(name, f"at least {LEAST_SECRET} random characters")
    return text or None


def origins(name: str) -> list[str]:
    found = [origin.lower().removesuffix("/") for origin in os.environ.get(name, "").split()]
    if not all(_is_origin(origin, "https") for origin in found):
        raise BadSetting(name, "an https address with no path, such as https://dice.example.org")
    return [origin.removesuffix(":443") for origin in found]


def http_address(name: str) -> str | None:
    if not (origin := os.environ.get(name, "").strip().lower().removesuffix("/")):
        return None
    if not _is_origin(origin, "http"):
        raise BadSetting(name, "an http address with no path, such as http://192.168.1.20:7776")
    return f"{origin}/"


def postgresql(name: str) -> dict[str, Any] | None:
    if not (url := os.environ.get(name, "").strip()):
        return None
    wanted = "an address such as postgresql://user:password@host/database"
    if not url.startswith(("postgres://", "postgresql://")):
        raise BadSetting(name, wanted)
    try:
        from psycopg import Error, conninfo
    except ImportError:
        needed = "dice-scoresheet[postgres] installed (on Windows on ARM, with PostgreSQL's libpq)"
        raise BadSetting(name, f"unset, or {needed}") from None
    try:
        parts = conninfo.conninfo_to_dict(url)
    except Error:
        raise BadSetting(name, wanted) from None
    if not parts.get("dbname"):
        raise BadSetting(name, wanted)
    return {
        "ENGINE": "django.db.backends.postgresql",
        "NAME": parts.pop("dbname"),
        **{key.upper(): parts.pop(key, "") for key in ("user", "password", "host", "port")},
        "CONN_MAX_AGE": None,
        "CONN_HEALTH_CHECKS": True,  # or each thread fails once after PostgreSQL restarts
        "OPTIONS": {"connect_timeout": 5, **parts},
    }


def _is_origin(origin: str, scheme: str) -> bool:
    try:
        url = urlsplit(origin)
        port = f":{url.port}" if url.port else ""
    except ValueError:
        return False
    is_plain = not re.search(r"[*\s]", origin)
    return bool(url.hostname) and is_plain and origin == f"{scheme}://{url.hostname}{port}"
