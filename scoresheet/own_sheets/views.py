"""A book's own sheets: their list, handing one on, printing it blank and removing it."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from rules.document import Document
from rules.game_file import sheet_file
from rules.players import Player, Setup

from ..book import own_sheets
from ..frame import browsers
from ..frame.dialogs import Request
from ..hosting import limits
from ..past import exporting
from ..printing import views


@require_safe
def show(request: HttpRequest) -> HttpResponse:
    context = {
        "sheets": own_sheets.listed(browsers.book(request)).values(),
        "removed": own_sheets.removed(browsers.book(request), request.GET.get("removed", "")),
        "max_bytes": limits.IMPORT_BYTES,
        "too_large": limits.import_too_large(),
    }
    return render(request, "own_sheets/list.html", context)


@require_safe
def as_file(request: HttpRequest, key: str) -> HttpResponse:
    entry = _listed(request, key)
    name = exporting.sheet_file_name(entry.name)
    return exporting.download(sheet_file.write(entry.declaration), name, "application/json")


@require_safe
def on_paper(request: Request, key: str) -> HttpResponse:
    document = Document(_listed(request, key).game.start(Setup((Player(1),), {})))
    return views.blank(request, document)


@require_POST
def remove(request: HttpRequest, key: str) -> HttpResponse:
    """Remove a sheet. A repeat finds it removed, and gets the same answer."""
    if entry := own_sheets.listed(browsers.book(request)).get(key):
        own_sheets.remove(browsers.book(request), entry)
    return redirect(reverse("own_sheets", query={"removed": key}))


@require_POST
def bring_back(request: HttpRequest, key: str) -> HttpResponse:
    if entry := own_sheets.removed(browsers.book(request), key):
        own_sheets.keep(browsers.settled(request).book_id, entry.declaration)
    return redirect("own_sheets")


def _listed(request: HttpRequest, kind: str) -> own_sheets.Entry:
    if (entry := own_sheets.listed(browsers.book(request)).get(kind)) is None:
        raise Http404
    return entry
