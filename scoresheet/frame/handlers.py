"""The views that Django calls when a request fails."""

import sys

from django.conf import settings
from django.core.exceptions import DisallowedHost, RequestDataTooBig, TooManyFilesSent
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from .access import LacksMoves, NotOpen
from .refusals import for_error, not_understood, problem


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, DisallowedHost) and settings.IN_CONTAINER:
        text = _(
            "Scoresheet does not answer at this address. "
            "Name it in SCORESHEET_ADDRESS, or for https in SCORESHEET_ORIGIN."
        )
    elif isinstance(exception, DisallowedHost):
        text = _("Scoresheet does not answer at this address. Use the one it printed at its start.")
    elif isinstance(exception, RequestDataTooBig | TooManyFilesSent):
        text = _("That is more than Scoresheet takes at once. Nothing was changed.")
    else:
        return not_understood(request)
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
    if isinstance(exception, NotOpen | LacksMoves):
        text = _("This browser does not have that game open.")
        return problem(request, 404, _("No such game"), text, "restore")
    text = _("There is no page at this address.")
    return problem(request, 404, _("This page rolled off the table"), text, "closed")


def server_error(request: HttpRequest) -> HttpResponse:
    # An error outside any view comes straight here: an upload onto a full disk, say.
    if (error := sys.exception()) and (named := for_error(request, error)):
        return named
    text = _("Scoresheet ran into a fault of its own. Scores that were saved are safe.")
    return problem(request, 500, _("Something went wrong"), text, "fault")
