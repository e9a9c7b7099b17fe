"""Share: inviting guests to a table, and ending an invitation."""

from typing import NamedTuple

from django.core.exceptions import BadRequest
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.formats import date_format, time_format
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from ..book import invitations, playing
from ..book.storage import OpenGame
from ..frame import access, browsers, clock
from ..frame.dialogs import Request
from ..models import FOREVER, Invitation, Role
from ..sheet import replies
from . import arrivals, links
from .forms import InvitationForm


class Shown(NamedTuple):
    role: str  # as the form spells it
    is_lasting: bool
    allows: str
    until: str


@require_safe
def share(request: Request, game_id: str) -> HttpResponse:
    return _show(request, access.open_game(request, game_id, Role.OWN))


@require_safe
def who_has_arrived(request: Request, game_id: str) -> HttpResponse:
    """The part of Share that keeps up by itself."""
    opened = access.open_game(request, game_id, Role.OWN)
    context = {"arrivals": arrivals.at(opened) if opened.table else None}
    return render(request, "sharing/arrivals.html", context)


@require_safe
def pass_on(request: Request, game_id: str) -> HttpResponse:
    """A guest shows the invitation that they came by. That does not extend it."""
    opened = access.open_game(request, game_id, Role.WATCH)
    context: dict[str, object] = {}
    if invitation := invitations.came_by(opened.device, opened.table):
        shown = _describe(request, invitation)
        if shown.is_lasting:
            shown = shown._replace(until=_("It works until the host ends it."))
        context = {"shown": shown, **links.context(request, invitation.token)}
    return replies.panel(request, opened, "sharing/pass_on.html", context)


@require_POST
def invite(request: Request, game_id: str) -> HttpResponse:
    """An invitation is to a table, so the game becomes the current one of a table first."""
    opened = access.open_game(request, game_id, Role.OWN)
    role, lasting = _sort_asked_for(request)
    opened = playing.resume(browsers.settled(request), playing.stored(opened))
    invitation = invitations.show(opened.table, role, forever=lasting)
    link = links.context(request, invitation.token)
    return _show(request, opened, shown=_describe(request, invitation), **link)


@require_POST
def revoke(request: Request, game_id: str) -> HttpResponse:
    opened = access.open_game(request, game_id, Role.OWN)
    role, lasting = _sort_asked_for(request)
    invitations.end(opened.table, invitations.of_a_sort(opened.table, role, forever=lasting))
    return _show(request, opened, revoked=True)


def _sort_asked_for(request: Request) -> tuple[Role, bool]:
    """An invitation's role, and whether it lasts until it is ended."""
    form = InvitationForm(request.POST)
    if not form.is_valid():
        raise BadRequest
    return form.cleaned_data["role"], form.cleaned_data["lasting"]


def _show(
    request: Request, opened: OpenGame, shown: Shown | None = None, **more: object
) -> HttpResponse:
    # One that an upgrade has made of a link can have several tokens.
    lasting = dict.fromkeys(_describe(request, i) for i in invitations.lasting_at(opened.table))
    context = {
        **links.remedy(request),
        "arrivals": arrivals.at(opened) if lasting else None,
        "shown": shown,
        "others": [each for each in lasting if each != shown],
        **more,
    }
    response = replies.panel(request, opened, "sharing/share.html", context)
    response["HX-Trigger"] = "table-changed"
    return response


def _describe(request: Request, invitation: Invitation) -> Shown:
    role = Role(invitation.role).name.lower()
    if invitation.role == Role.SCORE:
        allows = _("Anyone with this link can score in this game and the next ones at this table.")
    else:
        allows = _("Anyone with this link can watch this game and the next ones at this table.")
    if invitation.ends == FOREVER:
        return Shown(role, True, allows, _("It works until you end it."))
    ends = invitation.ends.astimezone(clock.now(request).tzinfo)
    when = {"day": date_format(ends, "l"), "time": time_format(ends)}
    text = _("It works until %(day)s at %(time)s, or to the end of a game being played then.")
    return Shown(role, False, allows, text % when)
