"""What people see when something is wrong.

The `Scoresheet-Reply` header tells the page's script what to do about it: "restore" asks for
the browser's copy and then a retry, "closed" says that no retry will help, "fault" that one may,
and "gone" that the browser should forget the game.
"""

from django.core.exceptions import DisallowedHost, RequestDataTooBig, TooManyFilesSent
from django.http import HttpRequest, HttpResponse
from django.template.defaultfilters import filesizeformat
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from .. import database
from ..access import NotHeld
from ..context import every_page
from ..limits import Exceeded


def problem(request: HttpRequest, code: int, title: str, text: str, reply: str) -> HttpResponse:
    if request.headers.get("HX-Request"):
        response = HttpResponse(text, content_type="text/plain; charset=utf-8", status=code)
    else:
        page = render_to_string(
            "problem.html", {"title": title, "text": text, **every_page(request)}
        )
        response = HttpResponse(page, status=code)
    response["Scoresheet-Reply"] = reply
    return response


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, DisallowedHost):
        text = _("Scoresheet does not answer at this address. Use the one it printed at its start.")
    elif isinstance(exception, RequestDataTooBig | TooManyFilesSent):
        text = _("That is more than Scoresheet takes at once. Nothing was changed.")
    else:
        text = _("The request was not one that Scoresheet knows. Nothing was changed.")
    return problem(request, 400, _("That did not work"), text, "closed")


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    text = _("The link that this browser came by does not allow that. Nothing was changed.")
    return problem(request, 403, _("Not allowed"), text, "closed")


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    text = _(
        "The page was out of date, or this browser blocks Scoresheet’s cookies. "
        "Nothing was changed. Go back to the sheet and try again."
    )
    return problem(request, 403, _("That was not saved"), text, "restore")


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, NotHeld):
        text = _("This browser does not have that game open.")
        return problem(request, 404, _("No such game"), text, "restore")
    text = _("There is no page at this address.")
    return problem(request, 404, _("This page rolled off the table"), text, "closed")


def server_error(request: HttpRequest) -> HttpResponse:
    text = _("Scoresheet ran into a fault of its own. Scores that were saved are safe.")
    return problem(request, 500, _("Something went wrong"), text, "fault")


def storage_fault(request: HttpRequest, error: Exception) -> HttpResponse:
    text = _(
        "The server cannot save (%(cause)s). Check that its disk has room. "
        "Scores that were saved are safe."
    ) % {"cause": error}
    if not database.is_sqlite():  # whose errors name hosts and users
        text = _("The server cannot reach its database. Scores that were saved are safe.")
    return problem(request, 503, _("That was not saved"), text, "fault")


def too_large(request: HttpRequest, most: int) -> HttpResponse:
    text = _("That is more than the %(most)s that Scoresheet takes here. Nothing was changed.")
    text %= {"most": filesizeformat(most)}
    return problem(request, 413, _("That did not work"), text, "closed")


def exceeded(request: HttpRequest, limit: Exceeded) -> HttpResponse:
    """A fault, not a final refusal, so that the browser keeps what it was sending."""
    response = problem(request, 429, _("A limit is reached"), str(limit), "fault")
    if limit.seconds:
        response["Retry-After"] = limit.seconds
    return response


def refused(request: HttpRequest, reason: str) -> HttpResponse:
    return problem(request, 400, _("That was not saved"), reason, "closed")


def copy_refused(request: HttpRequest, reason: str) -> HttpResponse:
    text = _("The copy of a game in this browser could not be used. %(why)s") % {"why": reason}
    return problem(request, 422, _("That did not work"), text, "closed")


def gone(request: HttpRequest) -> HttpResponse:
    text = _("This game has been deleted, or the link to it no longer works.")
    return problem(request, 410, _("No longer here"), text, "gone")
