"""Taking a move, and the panels that lead to one."""

from collections.abc import Callable
from datetime import datetime
from typing import Any
from urllib.parse import parse_qsl

from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe

from rules.dice import FACES
from rules.document import Document
from rules.errors import Refusal, Stale
from rules.moves import Move

from ..book import finding, holders, news, playing, storage
from ..book.storage import OpenGame
from ..frame import access, browsers, clock
from ..frame.dialogs import Request
from ..models import Device
from . import asking, displays, replies, turns
from .forms import MoveForm, RollForm


@require_POST
def play(request: Request, game_id: str) -> HttpResponse:
    return take(request, _open_for_a_move(request, game_id), MoveForm(request.POST).move)


def take(
    request: Request, opened: OpenGame, read_move: Callable[[Document, datetime], Move]
) -> HttpResponse:
    """Save a move, and answer as the outbox expects: the sheet, with any question or refusal."""
    try:
        move = read_move(opened.document, clock.when_tapped(request))
        opened = playing.change(opened, lambda game: asking.take(game, move, request.POST))
    except Refusal as refusal:
        outcome = {"text": str(refusal), "answers": []}
        return _not_saved(request, opened, outcome, 409 if isinstance(refusal, Stale) else 422)
    except asking.MustAsk as ask:
        return _not_saved(request, opened, {"text": ask.question, "answers": ask.answers}, 409)
    if not request.htmx:
        return replies.back_to_sheet(request, opened)
    # A late move for an earlier game must not bring that game back.
    if replies.asks_to_stay(request, opened.id):
        opened = replies.follow(request, opened)
    return replies.sheet(request, opened)


def _open_for_a_move(request: Request, game_id: str) -> OpenGame:
    """A guest who has been sent away hands in their copy next, and the move goes into that."""
    try:
        return access.open_game(request, game_id)
    except access.NotOpen:
        device = browsers.device(request)
        if request.htmx and finding.is_sent_away_from(game_id, device):
            news.tell(Device.objects.filter(id=device.id), "own_copy")
        raise


def _not_saved(
    request: Request, opened: OpenGame, outcome: dict[str, Any], code: int
) -> HttpResponse:
    opened = storage.latest(opened)  # the move may have lost a race
    if request.htmx:
        return replies.sheet(request, opened, outcome, code)
    context = {"outcome": outcome, "fields": request.POST}
    return replies.panel(request, opened, "sheet/not_saved.html", context, code)


@require_safe
def move(request: Request, game_id: str) -> HttpResponse:
    opened = access.open_game(request, game_id)
    cell = displays.grid_for(opened.sheet).find(request.GET.get("cell", ""))
    places = displays.of(opened.sheet).destinations(opened.sheet, cell) if cell else None
    context = {"cell": cell, "places": places}
    return replies.panel(request, opened, "sheet/move.html", context)


@require_safe
def roll(request: Request, game_id: str) -> HttpResponse:
    """Enter dice."""
    opened = access.open_game(request, game_id)
    display = displays.of(opened.sheet)
    holder = holders.of(opened)
    tapped = RollForm(request.GET).tapped(opened.sheet, holder)
    remarks = turns.remarks(opened.sheet, holder) if holder.players else {}
    names = turns.called(opened.sheet)
    context = {
        "faces": FACES,
        "rollers": [(id, name, remarks.get(id, "")) for id, name in names.items()],
        "player": tapped.player,
        "writing_for": remarks.get(tapped.player, ""),
    }
    context |= display.roll(opened.sheet, tapped)
    return replies.panel(request, opened, display.roll_template, context)


@require_safe
def pick(request: Request, game_id: str) -> HttpResponse:
    """The picker as a page, for a browser without JavaScript."""
    opened = access.open_game(request, game_id)
    cell = displays.grid_for(opened.sheet).find(request.GET.get("cell", ""))
    if cell is None:
        return redirect(replies.address(opened))
    owner = int(dict(parse_qsl(cell.address))["player"])
    context = {
        "cell": cell,
        "picker": displays.pickers_for(opened.sheet)[cell.picker],
        "whose_turn": turns.remarks(opened.sheet, holders.of(opened))[owner],
    }
    return replies.panel(request, opened, "sheet/pick.html", context)
