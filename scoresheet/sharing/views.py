"""Share: making and revoking links, and joining by one."""

import segno
from django.conf import settings
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.safestring import mark_safe
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from ..book import links, storage, tables
from ..book.storage import OpenGame
from ..frame import access, refusals
from ..frame.dialogs import Request
from ..frame.forms import TokenForm
from ..hosting import network
from ..models import Role
from ..sheet import replies

ROLES = {"score": Role.SCORE, "watch": Role.WATCH}


@require_safe
def share(request: Request, game_id: str) -> HttpResponse:
    return _show(request, access.open_game(request, game_id, Role.OWN))


@require_POST
def show_link(request: Request, game_id: str) -> HttpResponse:
    opened, role = _game_and_role(request, game_id)
    address = network.address_for_others(request) or request.build_absolute_uri("/")
    url = network.link(address, links.link(opened, role).token)
    access.resume(request, opened)
    return _show(request, opened, url=url, code=_qr_code(url), role=request.POST["role"])


@require_POST
def revoke_link(request: Request, game_id: str) -> HttpResponse:
    opened, role = _game_and_role(request, game_id)
    links.revoke(opened, role)
    return _show(request, opened, revoked=True)


def _game_and_role(request: Request, game_id: str) -> tuple[OpenGame, Role]:
    """A link needs a table, so a draft is stored first."""
    opened = access.open_game(request, game_id, Role.OWN)
    role = ROLES.get(request.POST.get("role", ""))
    if role is None:
        raise BadRequest
    opened = storage.change(opened, lambda document: document)
    access.make_current(request, opened)
    return opened, role


def _show(request: Request, opened: OpenGame, **news: object) -> HttpResponse:
    program = "python3 manage.py" if settings.IN_CHECKOUT else "scoresheet"
    context = {
        "loopback_only": network.address_for_others(request) is None,
        "command": f"{program} serve --lan",
        "devices": tables.devices(opened.table),
        **news,
    }
    response = replies.panel(request, opened, "sharing/share.html", context)
    response["HX-Trigger"] = "table-changed"
    return response


@require_http_methods(["GET", "HEAD", "POST"])
def join(request: HttpRequest) -> HttpResponse:
    """The token comes after the # of the link, which browsers never send; a script posts it."""
    if request.method != "POST":
        return render(request, "sharing/join.html")
    form = TokenForm({"token": request.POST.get("token", "").strip().rpartition("#")[2]})
    opened = links.follow(form.cleaned_data["token"]) if form.is_valid() else None
    if opened is None:
        text = _(
            "This link is incomplete, or the server no longer has its game. Ask for a new one."
        )
        return refusals.problem(request, 404, _("That link does not work"), text, "gone")
    access.hold(request, opened, invited=True)
    access.make_current(request, opened)
    links.welcome(opened, "" if opened.is_own else access.browser(request))
    response = redirect(replies.address(request, opened))
    if access.ERASED_COOKIE in request.COOKIES:
        response.delete_cookie(access.ERASED_COOKIE, samesite="Lax")
    return response


def _qr_code(url: str) -> str:
    code = segno.make(url, micro=False)
    return mark_safe(code.svg_inline(omitsize=True, light="#fff", svgclass=None, lineclass=None))
