"""What every request passes through: its size, its session, and the naming of its faults."""

from django.conf import settings
from django.contrib.messages.storage.cookie import CookieStorage
from django.contrib.sessions.exceptions import SessionInterrupted
from django.contrib.sessions.middleware import SessionMiddleware
from django.core.exceptions import BadRequest, PermissionDenied, SuspiciousOperation
from django.db import Error
from django.http import Http404, HttpRequest, HttpResponse
from django.http.request import split_domain_port

from ..hosting import View, limits
from . import refusals

CONTENT_SECURITY_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "manifest-src 'self'; connect-src 'self'; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)


def private_pages(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        # Some browsers apply the policy to their own PDF viewer, which then shows nothing.
        if response.get("Content-Type") != "application/pdf":
            response["Content-Security-Policy"] = CONTENT_SECURITY_POLICY
        response["Cache-Control"] = "no-store"  # Back must never show an old score
        return response

    return middleware


MOST_BYTES = 64 * 1024
LARGE_REQUESTS = {
    "/restore/": settings.DATA_UPLOAD_MAX_MEMORY_SIZE,
    "/past/import/": limits.IMPORT_BYTES + 2 * 1024 * 1024,  # with the form around the files
    "/past/import/results/": settings.DATA_UPLOAD_MAX_MEMORY_SIZE,  # the file, compressed
}


def within_limits(get_response: View) -> View:
    """Refuses a request that is too large, ahead of the CSRF check, which reads the body."""

    def middleware(request: HttpRequest) -> HttpResponse:
        size = request.META.get("CONTENT_LENGTH", "")
        most = LARGE_REQUESTS.get(request.path_info, MOST_BYTES)
        if size.isdigit() and int(size) > most:
            return refusals.too_large(request, most)
        if "%00" in request.META.get("QUERY_STRING", ""):  # PostgreSQL cannot even look for it
            raise BadRequest
        return get_response(request)

    return middleware


class NamedFaults:
    """Names the cause of whatever a view refuses or fails at, so that no view has to."""

    def __init__(self, get_response: View) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        if response.status_code == 405 and not response.content:
            return refusals.wrong_method(request, response["Allow"])
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, Http404 | PermissionDenied | BadRequest | SuspiciousOperation):
            return None  # handlers.py has these
        return refusals.for_error(request, error)


class Sessions(SessionMiddleware):
    """Django's sessions, with a cookie for each port and with failures named.

    Cookies ignore the port, so a second Scoresheet on the same host would replace this one's.
    """

    def process_request(self, request: HttpRequest) -> None:
        if own := request.COOKIES.get(_cookie_name(request)):
            request.COOKIES[settings.SESSION_COOKIE_NAME] = own
        super().process_request(request)

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        response = self._save(request, response)
        if cookie := response.cookies.pop(settings.SESSION_COOKIE_NAME, None):
            cookie.set(_cookie_name(request), cookie.value, cookie.coded_value)
            response.cookies[cookie.key] = cookie
        return response

    def _save(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        """Django would report any failure to save a session as a bad request."""
        try:
            return super().process_response(request, response)
        except (SessionInterrupted, Error) as error:
            if request.method in ("GET", "HEAD"):  # looking works on a full disk
                return response
            if fault := refusals.for_error(request, _database_error(error)):
                return fault
            if isinstance(error, SessionInterrupted):  # by "Delete my data" in another tab
                return response
            raise


def _cookie_name(request: HttpRequest) -> str:
    _host, port = split_domain_port(request.META.get("HTTP_HOST", ""))
    name = settings.SESSION_COOKIE_NAME
    return f"{name}_{port}" if port and not settings.ON_DEVICE else name


def _database_error(error: BaseException) -> BaseException:
    """The database's own error, which Django wraps twice."""
    while error.__context__ and not isinstance(error, Error):
        error = error.__context__
    return error


class Messages(CookieStorage):
    cookie_name = "scoresheet_messages"
