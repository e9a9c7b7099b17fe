"""Past games: the list, notes and deleting."""

from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from rules.errors import Refusal
from rules.moves import Note
from rules.notes import MAX_NOTE, clean_note

from ..book import deleting, imports, intake, own_sheets, playing, storage, tokens
from ..frame import access, browsers, clock
from ..hosting import limits
from . import evenings, listing, places
from .filters import Filters

DELETED_PAGE = 100


@require_safe
def games(request: HttpRequest) -> HttpResponse:
    book = browsers.book(request)
    listed = listing.of_book(book)
    filters = Filters.read(request.GET)
    number, shown = request.GET.get("page"), request.GET.get("show", "")
    page, on_the_page = evenings.page_of(filters.narrow(listed), number, holding=shown)
    place = places.of(request.GET)
    if shown:
        place["page"] = str(page.number)
    deleted = listing.newest_first(deleting.recoverable(book))
    deleted_page = Paginator(deleted, DELETED_PAGE).get_page(request.GET.get("deleted_page"))
    context = {
        "page": page,
        "filters": filters,
        "choices": filters.choices(listed),
        "place": place.urlencode(),
        "shown": shown,
        "evenings": on_the_page,
        "deleted": evenings.by_date(map(listing.describe, deleted_page)),
        "deleted_page": deleted_page,
        "shows_deleted": "deleted_page" in request.GET,
        "just_deleted": deleted.filter(id=request.GET.get("deleted", "")).first(),
        "has_own_sheets": bool(own_sheets.listed(book)),
        "has_imports": imports.standing(book).exists(),
        "new_token": tokens.new_token()[:16],
        "max_bytes": limits.IMPORT_BYTES,
        "too_large": limits.import_too_large(),
        "messages": messages.get_messages(request),
    }
    return render(request, "past/list.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
def note(request: HttpRequest, game_id: str) -> HttpResponse:
    opened = access.open_game(request, game_id, or_result=True)
    back = places.way_back(request)
    context: dict[str, Any] = {"note": opened.sheet.note, "most": MAX_NOTE, "back": back}
    if request.method != "POST":
        return render(request, "past/note.html", context)
    typed = request.POST.get("note", "")
    try:
        move = clock.stamp(request, Note(note=clean_note(typed)))
        playing.change(opened, lambda doc: doc if doc.sheet.note == move.note else doc.take(move))
    except Refusal as refusal:
        context |= {"note": typed, "error": refusal}
        return render(request, "past/note.html", context, status=422)
    return redirect(back)


@require_POST
def delete(request: HttpRequest, game_id: str) -> HttpResponse:
    """Delete a game. A repeat finds it deleted, and gets the same answer."""
    book = browsers.book(request)
    if game := storage.games_of(book).filter(id=game_id).first():
        deleting.delete(game)
    elif not deleting.recoverable(book).filter(id=game_id).exists():
        raise access.NotOpen
    return redirect(places.way_back(request, deleted=game_id))


@require_POST
def undelete(request: HttpRequest, game_id: str) -> HttpResponse:
    book = browsers.book(request)
    is_back = storage.games_of(book).filter(id=game_id).exists()
    intake.check_room(book, deleting.recoverable(book).filter(id=game_id).count())
    if not (is_back or deleting.bring_back(book, game_id)):
        raise Http404
    return redirect(places.way_back(request))
