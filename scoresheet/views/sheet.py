"""Showing the sheet."""

from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from rules.registry import DEFAULT_GAME

from .. import access
from ..display import pickers, tables
from . import replies
from .replies import Request


@require_safe
def home(request: Request) -> HttpResponse:
    table = access.current_game(request) or access.draft_game(request, DEFAULT_GAME)
    access.make_current(request, table)
    request.session.modified = table.stored  # each visit renews the cookie
    return replies.sheet(request, table)


@require_safe
def show(request: Request, game_id: str) -> HttpResponse:
    return replies.sheet(request, access.open_game(request, game_id))


@require_safe
def pick(request: Request, game_id: str) -> HttpResponse:
    """The picker as a page, for a browser without JavaScript."""
    table = access.open_game(request, game_id)
    cell = tables.for_sheet(table.sheet).find(request.GET.get("cell", ""))
    if cell is None:
        return redirect("home")
    context = {
        "table": table,
        "cell": cell,
        "fields": QueryDict(cell.address).dict(),
        "picker": pickers.for_sheet(table.sheet)[cell.picker],
    }
    return replies.panel(request, "sheet/pick.html", context)
