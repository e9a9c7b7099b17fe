"""Showing the sheet, and its result as text."""

from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from rules.games import own
from rules.registry import DEFAULT_GAME, GAMES

from ..book import evenings, tables
from ..book.storage import OpenGame
from ..frame import access
from ..frame.dialogs import Request
from ..models import Role
from . import evening, replies
from . import evening as words


@require_safe
def home(request: Request, key: str = "") -> HttpResponse:
    """The current game, or at a game's own address the latest game of it."""
    if key not in ("", own.KEY, *GAMES):
        raise Http404
    current = access.current_game(request)
    opened = current
    if key and not (current and current.sheet.game.key == key):
        opened = access.latest_with_key(request, key)
        if current and opened and _is_left_behind(opened, current):
            return redirect(replies.address(request, current))
    if opened is None and key == own.KEY:
        return redirect("home")
    opened = opened or access.draft_game(request, GAMES.get(key, DEFAULT_GAME))
    request.session.modified = opened.stored  # each visit renews the cookie
    return replies.sheet(request, opened, stays=opened.stored and opened is not current)


def _is_left_behind(opened: OpenGame, current: OpenGame) -> bool:
    """Whether others at the table have gone on to another game, as a phone slept."""
    return opened.shared and opened.table == current.table and not tables.is_quiet(opened.table)


@require_safe
def show(request: Request, game_id: str, watching: bool = False) -> HttpResponse:
    """A page polls this with the `fingerprint` of what it shows, and gets 204 while that holds."""
    try:
        opened = access.open_game(request, game_id, Role.WATCH)
    except access.NotHeld:
        stays = replies.asks_to_stay(request, game_id)
        now = None if stays else access.instead_of(request, game_id)
        if now is None:
            raise
        return replies.moved(request, replies.address(request, now, watching=watching))
    is_behind = not (opened.is_current or replies.asks_to_stay(request, game_id))
    if is_behind and (now := access.gone_on_from(request, game_id)):
        return replies.moved(request, replies.address(request, now, watching=watching))
    if request.GET.get("fingerprint") == opened.fingerprint:
        return HttpResponse(status=204)
    return replies.sheet(request, opened, watching=watching, stays=is_behind and not request.htmx)


@require_safe
def result_as_text(request: Request, game_id: str) -> HttpResponse:
    opened = access.open_game(request, game_id, Role.WATCH)
    context: dict[str, object] = {}
    if opened.sheet.finished:  # another device may just have taken a score back
        ending = evening.ending(opened, evenings.of(opened))
        context |= {"ending": ending, "text": words.as_text(opened.document, ending)}
    return replies.panel(request, opened, "sheet/result_text.html", context)
