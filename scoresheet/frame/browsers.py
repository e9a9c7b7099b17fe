"""Which device a request comes from.

Its secret is in a header if a script sent the request, and else in the session. Looking stores
nothing, so until a first change the secret is made from a cookie. That way two tabs, or a tap and
its retry, are one device.
"""

import re
from typing import Any

from django.conf import settings
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import CsrfViewMiddleware

from ..book import devices, tokens
from ..hosting import View
from ..models import Device

HEADER = "Scoresheet-Device"
SEED_COOKIE = "scoresheet_draft"
_SESSION_KEY = "browser"
_SECRET = re.compile("[0-9a-f]{32}")


def secret(request: HttpRequest) -> str:
    if (sent := request.headers.get(HEADER)) is not None:
        if not _SECRET.fullmatch(sent):
            raise BadRequest
        return sent
    if not (found := secret_in_cookies(request)):
        request.COOKIES[SEED_COOKIE] = tokens.new_token()
    return found or secret_in_cookies(request)


def secret_in_cookies(request: HttpRequest) -> str:
    seed = request.COOKIES.get(SEED_COOKIE)
    return str(request.session.get(_SESSION_KEY, tokens.derive("secret", seed) if seed else ""))


def device_id(request: HttpRequest) -> str:
    return tokens.device_id(secret(request))


def device(request: HttpRequest) -> Device:
    """Raises `devices.Removed`."""
    return devices.find(device_id(request))


def settled(request: HttpRequest) -> Device:
    """For a change: the device is stored from now on, with a book."""
    return devices.settled(device_id(request))


def book(request: HttpRequest) -> str:
    return device(request).book_id


def remember(request: HttpRequest, known_as: str) -> None:
    request.session[_SESSION_KEY] = known_as
    request.COOKIES.pop(SEED_COOKIE, None)


def forget(request: HttpRequest) -> None:
    """The browser starts afresh, unless its cookies are already those of another device."""
    if secret_in_cookies(request) == secret(request):
        request.session.flush()
        request.COOKIES.pop(SEED_COOKIE, None)


def keep_cookies(get_response: View) -> View:
    """Gives a browser its session with its first change, and until then its seed."""

    def middleware(request: HttpRequest) -> HttpResponse:
        seed = request.COOKIES.get(SEED_COOKIE)
        response = get_response(request)
        is_change = request.method == "POST" and response.status_code < 400
        if is_change and _lacks_a_session(request) and devices.is_known(device_id(request)):
            remember(request, secret(request))
        _send_seed(request, response, before=seed)
        return response

    return middleware


def _lacks_a_session(request: HttpRequest) -> bool:
    """A script's request names its device, so its session is not even read."""
    if HEADER in request.headers:
        return not request.COOKIES.get(settings.SESSION_COOKIE_NAME)
    return bool(request.COOKIES.get(SEED_COOKIE)) and _SESSION_KEY not in request.session


def _send_seed(request: HttpRequest, response: HttpResponse, before: str | None) -> None:
    seed = request.COOKIES.get(SEED_COOKIE)
    if seed and seed != before:
        secure = request.is_secure()
        response.set_cookie(SEED_COOKIE, seed, httponly=True, samesite="Lax", secure=secure)
    elif before and not seed:
        response.delete_cookie(SEED_COOKIE, samesite="Lax")


class CsrfUnlessNamed(CsrfViewMiddleware):
    """Another site cannot add a header, and a request that has this one uses no cookie."""

    def process_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        return None if HEADER in request.headers else super().process_view(request, *args, **kwargs)
