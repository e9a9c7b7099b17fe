"""What `scripts/worker.js` calls: hands a browser's request to Django, and keeps its cookies."""

import io
import json
import re
import sys
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

import django
from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler, WSGIRequest
from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.template.loader import get_template, render_to_string
from django.urls import get_resolver, set_script_prefix
from django.utils.translation import gettext as _

from ..coach import solutions
from ..coach.solutions import NotReady, RuleSet
from ..hosting import View, database, versions

_FIRST_SHEET = re.compile(r"(\w+-[0-9a-f-]{17})/")  # the id that `scripts/first-sheet.js` makes


@cache
def _application() -> WSGIHandler:
    django.setup()
    return WSGIHandler()


def start() -> None:
    """Load now what the first tap would otherwise wait for. It must not open the database."""
    _application()
    get_resolver().reverse_dict  # noqa: B018 - imports the views
    templates = Path(settings.ASSETS, "templates")
    for file in templates.glob("sheet/*.html"):
        get_template(file.relative_to(templates).as_posix())


def migrate() -> None:
    from django.db.migrations.executor import MigrationExecutor

    executor = MigrationExecutor(connection)
    versions.refuse_later(executor.loader.applied_migrations)
    executor.migrate(executor.loader.graph.leaf_nodes())
    database.prepared.send(None)


def disconnect() -> None:
    """Close the database, before its file is replaced with what another tab has stored."""
    connection.close()


def respond(description: str, body: Any) -> tuple[str, bytes]:
    """Answer a request with its head, as JSON, and its body.

    `description` is JSON with the `root`, `method`, `url`, `headers` and `cookies`.
    """
    asked = json.loads(description)
    set_script_prefix(unquote(asked["root"]))
    if found := _FIRST_SHEET.match(asked["url"].partition(asked["root"] + "games/")[2]):
        asked["cookies"].setdefault("scoresheet_first", found[1])  # for `frame.access`
    response = _application().get_response(WSGIRequest(_environ(asked, body.to_bytes())))
    cookies = asked["cookies"] | {name: morsel.value for name, morsel in response.cookies.items()}
    # Clear-Site-Data would remove the app itself along with the games.
    headers = {name: value for name, value in response.items() if name != "Clear-Site-Data"}
    reply = {
        "status": response.status_code,
        "headers": headers,
        "cookies": {name: value for name, value in cookies.items() if value},
    }
    return json.dumps(reply), response.getvalue()


def fetch_solution(rules: RuleSet) -> NotReady:
    """Start or follow the download of a coach's solution.

    The site's solutions were built with it. `worker.js` puts one where the server would have it.
    """
    if not solutions.ships(rules):
        return NotReady(fault=str(solutions.NOT_SHIPPED))
    percent = import_module("js").fetchSolution(str(rules.file))
    if percent < 0:
        return NotReady(
            fault=_(
                "Best play needs one more download for these rules, so go online. "
                "The gentle computer needs none."
            )
        )
    return NotReady(percent)


def storage_fault(cause: str) -> str:
    if cause == "QuotaExceededError":
        text = _(
            "This device could not store that (%(cause)s). Free some space; saved scores are safe."
        )
    else:
        text = _(
            "This device could not store that (%(cause)s). "
            "Close the browser and open it again; saved scores are safe."
        )
    return text % {"cause": cause}


def _environ(asked: dict[str, Any], body: bytes) -> dict[str, Any]:
    url = urlsplit(asked["url"])
    root = asked["root"].rstrip("/")
    headers = asked["headers"]
    path = url.path.removeprefix(root).removesuffix("index.html")
    return {
        **{f"HTTP_{name.upper().replace('-', '_')}": value for name, value in headers.items()},
        "HTTP_COOKIE": "; ".join(f"{name}={value}" for name, value in asked["cookies"].items()),
        "HTTP_HOST": url.netloc,
        "REQUEST_METHOD": asked["method"],
        "SCRIPT_NAME": unquote(root, "latin-1"),
        "PATH_INFO": unquote(path, "latin-1"),
        "QUERY_STRING": url.query,
        "CONTENT_TYPE": headers.get("content-type", ""),
        "CONTENT_LENGTH": str(len(body)),
        "wsgi.url_scheme": url.scheme,
        "wsgi.input": io.BytesIO(body),
        "wsgi.errors": sys.stderr,
    }


def no_csrf_token(request: HttpRequest) -> dict[str, str]:
    """A stand-in for the CSRF token: random numbers are slow here, and nothing checks it."""
    return {"csrf_token": "unused"}


def with_device_script(get_response: View) -> View:
    """Adds to each page the script that finds a Python to answer the requests that follow."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if response.content.startswith(b"<!doctype"):
            address = getattr(settings, "DEVICE_URL")  # noqa: B009 - the server has no such setting
            script = render_to_string("device/script.html", {"device": address}).encode()
            response.content = response.content.replace(b"</title>", b"</title>" + script, 1)
        return response

    return middleware
