"""The editor of own sheets. The address carries the work, so only saving stores anything."""

from dataclasses import replace
from typing import Any

from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from rules.box import checks
from rules.box.declaration import Declaration
from rules.games.own import game_of
from rules.registry import DEFAULT_GAME

from ..book import editions, own_sheets, tokens
from ..book.storage import OpenGame
from ..frame import access, browsers
from ..frame.dialogs import Request
from ..setup import starting
from ..sheet import displays, replies
from .editor import outline
from .editor.packing import pack, unpack
from .editor.parts import PARTS


@require_safe
def change(request: Request, game_id: str) -> HttpResponse:
    opened = access.open_game(request, game_id)
    packed = request.GET.get("sheet")
    declaration = _to_start_from(request, opened) if packed is None else unpack(packed)
    return _show_outline(request, opened, declaration)


@require_safe
def change_part(request: Request, game_id: str) -> HttpResponse:
    opened = access.open_game(request, game_id)
    query = request.GET.dict()
    if query.get("part") not in PARTS:
        raise Http404
    form = PARTS[query["part"]](unpack(query.get("sheet", "")), query)
    if form.result:
        return redirect(f"{_address(opened, form.result)}&from={form.line}")
    context = _context(opened, form.declaration) | {"form": form}
    return render(request, form.template, context, status=422 if form.wants_to_leave else 200)


@require_safe
def change_kept(request: Request, key: str) -> HttpResponse:
    """Open a sheet from the book's list, for the players of its current game."""
    entry = own_sheets.listed(browsers.book(request)).get(key)
    opened = access.current_game(request)
    if entry is None:
        raise Http404
    if not (opened and opened.may_score):
        opened = access.draft_game(request, DEFAULT_GAME)
    return redirect(_address(opened, entry.declaration))


@require_POST
def save_and_play(request: Request, game_id: str) -> HttpResponse:
    opened = access.open_game(request, game_id)
    return starting.begin(request, opened, game_of(_keep_posted(request)))


@require_POST
def save_for_later(request: Request, game_id: str) -> HttpResponse:
    opened = access.open_game(request, game_id)
    return redirect(f"{_address(opened, _keep_posted(request))}&saved")


def _keep_posted(request: Request) -> Declaration:
    declaration = unpack(request.POST.get("sheet", ""))
    own_sheets.keep(browsers.settled(request).book_id, declaration)
    return declaration


def _in_force(opened: OpenGame) -> Declaration | None:
    declaration = displays.of(opened.sheet).declaration(opened.sheet)
    return declaration.in_plain_words() if declaration else None


def _to_start_from(request: Request, opened: OpenGame) -> Declaration:
    """An own sheet keeps its name. Another game is given one that replaces nothing."""
    if not (declaration := _in_force(opened)):
        raise Http404
    if opened.sheet.game.own_sheet:
        return declaration
    taken = own_sheets.listed(browsers.book(request))
    proposed = replace(declaration, name=_("Our %(game)s") % {"game": declaration.name})
    return next(s for s in own_sheets.with_numbers(proposed) if game_of(s).kind not in taken)


def _show_outline(request: Request, opened: OpenGame, declaration: Declaration) -> HttpResponse:
    game = game_of(declaration)
    namesake = own_sheets.listed(browsers.book(request)).get(game.kind)
    is_kept = namesake is not None and namesake.edition == editions.of(game)
    context = _context(opened, declaration) | {"sheet_address": replies.address(opened)}
    if is_kept and "saved" in request.GET:
        return render(request, "own_sheets/editor/saved.html", context)
    before = namesake.declaration if namesake else _in_force(opened) or declaration
    context |= {
        "outline": outline.of(declaration, replace(before, name=declaration.name)),
        "has_room": len(declaration.boxes) < checks.MAX_BOXES,
        "came_from": request.GET.get("from"),
        "replaces": namesake and not is_kept,
        "is_under_way": opened.sheet.under_way and not opened.sheet.finished,
        "new_token": tokens.new_token(),
    }
    return render(request, "own_sheets/editor/outline.html", context)


def _context(opened: OpenGame, declaration: Declaration) -> dict[str, Any]:
    here = _address(opened, declaration)
    return {"opened": opened, "sheet": declaration, "packed": pack(declaration), "here": here}


def _address(opened: OpenGame, declaration: Declaration) -> str:
    return f"{reverse('change', args=[opened.id])}?sheet={pack(declaration)}"
