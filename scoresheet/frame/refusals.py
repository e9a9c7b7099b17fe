"""What people see when something is wrong.

The `Scoresheet-Reply` header tells the page's script what to do about it: "restore" asks for
the browser's copy and then a retry, "closed" says that no retry will help, "fault" that one may,
"gone" that the browser should forget the game, and "removed" that it should forget them all.
"""

import logging

from django.db import DataError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.defaultfilters import filesizeformat
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from rules.errors import Refusal, Stale
from rules.results import no_sheet

from ..book.devices import Removed
from ..book.storage import Gone, NoSheet
from ..hosting import damage, faults
from ..hosting.limits import Exceeded
from . import browsers
from .context import every_page

logger = logging.getLogger(__name__)


def problem(request: HttpRequest, code: int, title: str, text: str, reply: str) -> HttpResponse:
    if request.headers.get("HX-Request"):
        response = HttpResponse(text, content_type="text/plain; charset=utf-8", status=code)
    else:
        may_recover = reply == "restore" and request.method == "GET"
        context = {"title": title, "text": text, "may_recover": may_recover}
        context["device_secret"] = ""  # to look it up could fail as the request did
        page = render_to_string("frame/problem.html", context | every_page(request))
        response = HttpResponse(page, status=code)
    response["Scoresheet-Reply"] = reply
    return response


def for_error(request: HttpRequest, error: BaseException) -> HttpResponse | None:
    """The reply that names an error's cause, or None if it is a fault of Scoresheet's own."""
    if isinstance(error, Gone):
        return gone(request)
    if isinstance(error, Removed):
        return removed(request)
    if isinstance(error, NoSheet):
        return only_a_result(request, *error.args)
    if isinstance(error, Exceeded):
        return exceeded(request, error)
    if faults.name(error):
        return storage_fault(request, error)
    # Damage that SQLite does not notice shows as any error at all, in what reads the game.
    if damage.watch.finds_damage():
        return storage_fault(request, damage.Damaged())
    if isinstance(error, Refusal):
        code = 409 if isinstance(error, Stale) else 422
        return problem(request, code, _failed(request), str(error), "closed")
    if isinstance(error, DataError):  # a value that PostgreSQL cannot even look for
        return not_understood(request)
    return None


def storage_fault(request: HttpRequest, error: BaseException) -> HttpResponse:
    # SQLite's words for damage may quote a game.
    cause = "it is damaged" if damage.is_shown_by(error) else str(error).partition("\n")[0]
    logger.error("The database could not be used: %s", cause)
    text = faults.name(error) or _("Something went wrong")
    return problem(request, 503, _failed(request), text, "fault")


def _failed(request: HttpRequest) -> str:
    return _("That was not saved") if request.method == "POST" else _("That did not work")


def not_understood(request: HttpRequest) -> HttpResponse:
    text = _("The request was not one that Scoresheet knows. Nothing was changed.")
    return problem(request, 400, _("That did not work"), text, "closed")


def wrong_method(request: HttpRequest, allowed: str) -> HttpResponse:
    text = _("This address cannot be opened in that way. Nothing was changed.")
    response = problem(request, 405, _("That did not work"), text, "closed")
    response["Allow"] = allowed
    return response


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


def only_a_result(request: HttpRequest, game_id: str) -> HttpResponse:
    if request.method == "POST" or request.headers.get("HX-Request"):
        return problem(request, 422, _failed(request), str(no_sheet()), "closed")
    return redirect("result", game_id)


def gone(request: HttpRequest) -> HttpResponse:
    text = _("This game has been deleted, or the link to it no longer works.")
    return problem(request, 410, _("No longer here"), text, "gone")


def removed(request: HttpRequest) -> HttpResponse:
    browsers.forget(request)
    text = _("This device has been removed from its score book, and starts afresh.")
    return problem(request, 410, _("No longer here"), text, "removed")


def in_file(file: object, refusal: Refusal) -> str:
    if refusal.move:
        return _("%(file)s, move %(n)s: %(why)s") % {
            "file": file,
            "n": refusal.move,
            "why": refusal,
        }
    return f"{file}: {refusal}"
