"""Showing the sheet, and its result as text."""

from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_safe

from rules.games import own
from rules.registry import DEFAULT_GAME, GAMES

from ..book import evenings, finding, tables
from ..book.storage import OpenGame
from ..frame import access, browsers
from ..frame.dialogs import Request
from ..models import Role
from . import evening, polls, replies


@require_safe
def home(request: Request, key: str = "") -> HttpResponse:
    """The current game, or at a game's own address the latest game of it."""
    if key not in ("", own.KEY, *GAMES):
        raise Http404
    opened = current = access.current_game(request)
    if key and not (current and current.sheet.game.key == key):
        latest = finding.latest_of(browsers.device(request), key)
        opened = access.open_game(request, latest.id) if latest else None
        if current and opened and _is_left_behind(opened, current):
            return redirect(replies.address(current))
    if opened is None and key == own.KEY:
        return redirect("home")
    opened = opened or access.draft_game(request, GAMES.get(key, DEFAULT_GAME))
    request.session.modified = not request.session.is_empty()  # each visit renews the cookie
    return replies.sheet(request, opened, stays=opened.stored and opened is not current)


@require_safe
def table(request: Request, table_id: str) -> HttpResponse:
    """A table's own address, so that a tab stays at it."""
    opened = finding.current_at(table_id, browsers.device_id(request))
    return replies.sheet(request, opened) if opened else redirect("home")


def _is_left_behind(opened: OpenGame, current: OpenGame) -> bool:
    """Whether others at the table have gone on to another game, as a phone slept."""
    return (
        opened.shared and opened.table == current.table and tables.has_lately_changed(opened.table)
    )


@require_safe
def show(request: Request, game_id: str, watching: bool = False) -> HttpResponse:
    """A page polls this, and is sent on when its table has gone on to another game."""
    stays = replies.asks_to_stay(request, game_id)
    try:
        opened = access.open_game(request, game_id, Role.WATCH)
    except access.NotOpen:
        if address := _instead_of(request, game_id, watching=watching, stays=stays):
            return replies.moved(request, address)
        raise
    if not (opened.is_current or stays) and (now := _gone_on_from(request, opened)):
        return replies.moved(request, replies.address(now, watching=watching))
    if not stays and _has_lost_its_table(request, opened):
        return replies.moved(request, reverse("home"))
    if request.headers.get("Scoresheet-Shown") == opened.shown:
        return polls.nothing_new()
    is_apart = not (opened.is_current or request.htmx)
    return replies.sheet(request, opened, watching=watching, stays=is_apart and opened.stored)


def _gone_on_from(request: Request, opened: OpenGame) -> OpenGame | None:
    if opened.stored:
        return finding.current_at(opened.table, opened.device)
    has_begun_another = request.headers.get("Scoresheet-Shown", opened.shown) != opened.shown
    return access.current_game(request) if has_begun_another else None


def _has_lost_its_table(request: Request, opened: OpenGame) -> bool:
    """Whether the page was drawn at a table that has since been closed."""
    stamp = request.headers.get("Scoresheet-Shown", "-").rpartition(" ")[2]
    return opened.stored and not opened.table and stamp != "-"


def _instead_of(request: Request, game_id: str, *, watching: bool, stays: bool) -> str | None:
    """Where a page goes whose game was deleted, or whose invitation has ended."""
    device = browsers.device(request)
    if not stays and (now := finding.gone_on_from(game_id, device.id)):
        return replies.address(now, watching=watching)
    return reverse("home") if finding.is_sent_away_from(game_id, device) else None


@require_safe
def result_as_text(request: Request, game_id: str) -> HttpResponse:
    opened = access.open_game(request, game_id, Role.WATCH)
    context: dict[str, object] = {}
    if opened.sheet.announced:  # another device may just have taken a score back
        ending = evening.ending(opened, evenings.of(opened))
        context |= {"ending": ending, "text": evening.as_text(opened.document, ending)}
    return replies.panel(request, opened, "sheet/result_text.html", context)
