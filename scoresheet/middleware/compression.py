import gzip
import re
import secrets
from collections.abc import Callable
from functools import partial

import brotli
from django.http import HttpRequest, HttpResponse

from . import View

Compressors = dict[str, Callable[[bytes], bytes]]

SMALLEST: Compressors = {"br": brotli.compress, "gzip": gzip.compress}
_QUICK: Compressors = {
    "br": partial(brotli.compress, quality=1),
    "gzip": partial(gzip.compress, compresslevel=1),
}


def accepted_encoding(request: HttpRequest) -> str:
    accepted = re.findall(r"\w+", request.META.get("HTTP_ACCEPT_ENCODING", ""))
    return next((known for known in SMALLEST if known in accepted), "")


def quick_compression(get_response: View) -> View:
    """For the reply to a tap, where Django's level of compression costs more than it saves."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        is_update = response.get("Scoresheet-Reply") == "sheet" and "HX-Request" in request.headers
        if is_update and (encoding := accepted_encoding(request)):
            # Of random length, as in Django's own: the reply's size must not give its token away.
            padding = f"<!--{secrets.token_urlsafe(secrets.randbelow(100))}-->".encode()
            response.content = _QUICK[encoding](response.content + padding)
            response["Content-Encoding"] = encoding
            response["Content-Length"] = len(response.content)
        return response

    return middleware
