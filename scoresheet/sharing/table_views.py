"""More, from where a browser goes to another of its tables or leaves one."""

from django.http import Http404, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from ..book import tables
from ..frame import access, dialogs
from ..frame.dialogs import Request
from ..models import Role
from ..sheet import replies
from . import table_menu


@require_POST
def sit(request: Request, table_id: str) -> HttpResponse:
    if not tables.sit(access.browser(request), table_id):
        raise Http404
    return dialogs.go_to(request, reverse("home"))


@require_POST
def leave(request: Request, table_id: str) -> HttpResponse:
    """A repeat finds the table left, and gets the same answer."""
    tables.leave(access.browser(request), table_id)
    return dialogs.go_to(request, reverse("home"))


@require_safe
def more(request: Request, game_id: str) -> HttpResponse:
    opened = access.open_game(request, game_id, Role.WATCH)
    menu = table_menu.of(access.browser(request), opened.table)
    return replies.panel(request, opened, "sharing/more.html", {"tables": menu})
