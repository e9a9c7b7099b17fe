"""Showing the sheet."""

from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from rules.registry import DEFAULT_GAME, GAMES

from .. import access
from ..display import pickers, tables
from ..models import Role
from . import replies
from .replies import Request


@require_safe
def home(request: Request, key: str = "") -> HttpResponse:
    """The current game, or at a game's own address the last one of that kind."""
    if key and key not in GAMES:
        raise Http404
    game = GAMES.get(key, DEFAULT_GAME)
    table = access.latest_of(request, game) if key else access.current_game(request)
    table = table or access.draft_game(request, game)
    access.make_current(request, table)
    request.session.modified = table.stored  # each visit renews the cookie
    return replies.sheet(request, table)


@require_safe
def show(request: Request, game_id: str, watching: bool = False) -> HttpResponse:
    """A page polls this with the `revision` that it shows, and gets 204 while that holds."""
    table = access.open_game(request, game_id, Role.WATCH)
    if news := access.news_after(request, table):
        access.hold(request, news)
        return replies.moved(request, replies.address(news, watching=watching))
    if request.GET.get("revision") == str(len(table.document.moves)):
        return HttpResponse(status=204)
    return replies.sheet(request, table, watching=watching)


@require_safe
def more(request: Request, game_id: str) -> HttpResponse:
    table = access.open_game(request, game_id, Role.WATCH)
    return replies.panel(request, "panels/more.html", {"table": table})


@require_safe
def pick(request: Request, game_id: str) -> HttpResponse:
    """The picker as a page, for a browser without JavaScript."""
    table = access.open_game(request, game_id)
    cell = tables.for_sheet(table.sheet).find(request.GET.get("cell", ""))
    if cell is None:
        return redirect(replies.address(table))
    context = {"table": table, "cell": cell, "picker": pickers.for_sheet(table.sheet)[cell.picker]}
    return replies.panel(request, "sheet/pick.html", context)
