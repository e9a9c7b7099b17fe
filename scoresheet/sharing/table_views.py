"""More, from where a browser goes to another table, or leaves or closes one."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from rules.text import all_of

from ..book import deleting, holders, invitations, tables
from ..frame import access, browsers, dialogs
from ..frame.dialogs import Request
from ..models import Role, Table
from ..sheet import replies
from . import table_menu


@require_POST
def sit(request: Request, table_id: str) -> HttpResponse:
    device = browsers.device(request)
    tables.sit(device.id, get_object_or_404(tables.within_reach(device), id=table_id).id)
    return dialogs.go_to(request, reverse("table", args=[table_id]))


@require_POST
def close(request: Request, table_id: str) -> HttpResponse:
    own = Table.objects.filter(book=browsers.book(request), number__gt=1)
    deleting.close(get_object_or_404(own, id=table_id))
    return dialogs.go_to(request, reverse("home"))


@require_POST
def leave(request: Request, table_id: str) -> HttpResponse:
    """A repeat finds the table left, and gets the same answer."""
    invitations.leave(browsers.device(request), table_id)
    return dialogs.go_to(request, reverse("home"))


@require_safe
def more(request: Request, game_id: str) -> HttpResponse:
    opened = access.open_game(request, game_id, Role.WATCH)
    menu = table_menu.of(browsers.device(request), opened.table)
    names = opened.sheet.names()
    own = [names[player] for player in holders.of(opened).players]
    context = {"tables": menu, "back": replies.address(opened), "own": all_of(own) if own else ""}
    return replies.panel(request, opened, "sharing/more.html", context)
