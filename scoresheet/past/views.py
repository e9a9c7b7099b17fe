"""Past games: the list, notes and deleting."""

from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from rules.errors import Refusal
from rules.moves import Note
from rules.notes import MAX_NOTE, clean_note

from ..book import deleting, own_sheets, seats, storage, tokens
from ..frame import access, clock
from ..hosting import limits
from . import listing
from .filters import Filters

MOST_DELETED = 100


@require_safe
def games(request: HttpRequest) -> HttpResponse:
    held = listing.without_left_blanks(access.holdings(request), access.current_id(request))
    held = seats.once_each(held)
    filters = Filters.read(request.GET)
    page, listed = listing.page_of(filters.narrow(held), request.GET.get("page"))
    unlisted = deleting.recoverable(access.browser(request)).exclude(id__in=held.values("id"))
    deleted = listing.newest_first(unlisted)
    context = {
        "page": page,
        "filters": filters,
        "choices": filters.choices(held),
        "place": _place(request.GET).urlencode(),
        "games": listed,
        "deleted": [listing.describe(columns) for columns in deleted[:MOST_DELETED]],
        "just_deleted": deleted.filter(game_id=request.GET.get("deleted", "")).first(),
        "has_own_sheets": bool(own_sheets.listed(access.browser(request))),
        "new_token": tokens.new_token()[:16],
        "max_bytes": limits.IMPORT_BYTES,
        "too_large": limits.import_too_large(),
        "messages": messages.get_messages(request),
    }
    return render(request, "past/list.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
def note(request: HttpRequest, game_id: str) -> HttpResponse:
    opened = access.open_game(request, game_id, or_result=True)
    context: dict[str, Any] = {"opened": opened, "note": opened.sheet.note, "most": MAX_NOTE}
    if request.method != "POST":
        return render(request, "past/note.html", context)
    typed = request.POST.get("note", "")
    try:
        move = clock.stamp(request, Note(note=clean_note(typed)))
        storage.change(opened, lambda doc: doc if doc.sheet.note == move.note else doc.take(move))
    except Refusal as refusal:
        context |= {"note": typed, "error": refusal}
        return render(request, "past/note.html", context, status=422)
    return redirect("past")


@require_POST
def delete(request: HttpRequest, game_id: str) -> HttpResponse:
    """Delete a game. A repeat finds it deleted, and gets the same answer."""
    holding = access.holdings(request).filter(game_id=game_id).first()
    if holding:
        deleting.delete(holding)
    elif not deleting.recoverable(access.browser(request)).filter(game_id=game_id).exists():
        raise access.NotHeld
    return _back_to_the_list(request, deleted=game_id)


@require_POST
def undelete(request: HttpRequest, game_id: str) -> HttpResponse:
    held = access.holdings(request).filter(game_id=game_id)
    if not (deleting.bring_back(access.browser(request), game_id) or held.exists()):
        raise Http404
    return _back_to_the_list(request)


def _back_to_the_list(request: HttpRequest, **news: str) -> HttpResponse:
    place = _place(QueryDict(request.POST.get("place", "")[:1000]))
    place.update(news)
    return redirect(reverse("past", query=place))


def _place(asked: QueryDict) -> QueryDict:
    """The filters and the page of the list."""
    place = Filters.read(asked).query
    if page := asked.get("page"):
        place["page"] = page
    return place


@require_http_methods(["GET", "HEAD", "POST"])
def erase(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        context = {
            "count": access.holdings(request).count(),
            "sheets": own_sheets.listed(access.browser(request)),
        }
        return render(request, "past/erase.html", context)
    deleting.erase_all(access.browser(request))
    request.session.flush()
    response = render(request, "past/erased.html")
    response.delete_cookie(access.DRAFT_COOKIE)
    secure = request.is_secure()
    response.set_cookie(access.ERASED_COOKIE, "1", httponly=True, samesite="Lax", secure=secure)
    response["Clear-Site-Data"] = '"storage"'  # for a browser without JavaScript
    return response
