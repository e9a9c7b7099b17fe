"""Serves `static/` from memory, in as few bytes as the browser can take.

The first load has a budget of 50 kB, and there is no build step to minify or compress the files.
"""

import re
from functools import cache
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.http import HttpRequest, HttpResponse

from .middleware import View
from .middleware.compression import SMALLEST, accepted_encoding

_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".webmanifest": "application/manifest+json",
}
# Only comments that begin a line, so that no string or pattern can be mistaken for one.
_UNREAD = re.compile(r"^[ ]*(//[^\n]*\n|/\*.*?\*/\n)|^[ \n]+", re.MULTILINE | re.DOTALL)


def static_first(get_response: View) -> View:
    """Middleware, ahead of the rest so that a file carries none of a page's headers."""
    return lambda request: _respond(request) or get_response(request)


def names() -> list[str]:
    return list(_files())


def content(name: str) -> bytes:
    file = _files()[name]
    if file.suffix == ".png":
        return file.read_bytes()
    return _UNREAD.sub("", file.read_text(encoding="utf-8")).encode()


def _respond(request: HttpRequest) -> HttpResponse | None:
    if request.method not in ("GET", "HEAD") or not request.path.startswith("/static/"):
        return None
    name = request.path.split("/", 3)[-1]
    if name not in _files():
        return None
    encoding = accepted_encoding(request)
    body = _encoded(name, encoding)
    # A page from before an upgrade asks under the old fingerprint: it gets today's file, uncached.
    current = request.path.startswith(str(settings.STATIC_URL))
    headers = {
        "Cache-Control": "max-age=31536000, immutable" if current else "no-store",
        "Content-Length": str(len(body)),
        "Vary": "Accept-Encoding",
    } | ({"Content-Encoding": encoding} if encoding else {})
    return HttpResponse(body, content_type=_TYPES[Path(name).suffix], headers=headers)


@cache
def _files() -> dict[str, Path]:
    return {
        Path(name).as_posix(): Path(storage.path(name))
        for finder in finders.get_finders()
        for name, storage in finder.list([])
        if Path(name).suffix in _TYPES
    }


@cache
def _encoded(name: str, encoding: str) -> bytes:
    return SMALLEST[encoding](content(name)) if encoding else content(name)
