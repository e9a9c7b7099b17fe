"""Export: one game, all of them, or their results for a spreadsheet."""

from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from ..book import reminders, summaries
from ..frame import access, browsers
from ..models import Role
from . import archiving, exporting, listing
from .exporting import download


@require_safe
def one_game(request: HttpRequest, game_id: str) -> HttpResponse:
    opened = access.open_game(request, game_id, Role.WATCH, or_result=True)
    if not (opened.is_own or opened.may_score):
        raise PermissionDenied
    summary = summaries.summarise(opened.document)
    name = exporting.file_name(opened.sheet.game.kind, summary, opened.id)
    return download(opened.text, name, "application/json")


@require_safe
def all_games(request: HttpRequest, *, is_copy: bool = False) -> HttpResponse:
    """One file, or a page of parts if one import could not take them all."""
    book = browsers.book(request)
    first = next(parts := archiving.parts(book))
    if not first.is_last:
        starts = [first.start, *(part.start for part in parts)]
        return render(request, "past/parts.html", {"starts": starts})
    if is_copy and settings.ON_DEVICE:
        reminders.note_copy(book)
    return download(first.content, "scoresheet-games.zip", "application/zip")


@require_safe
def one_part(request: HttpRequest, start: int) -> HttpResponse:
    book = browsers.book(request)
    part = next(archiving.parts(book, start))
    if part.is_last and settings.ON_DEVICE:
        reminders.note_copy(book)
    return download(part.content, f"scoresheet-games-from-{start + 1}.zip", "application/zip")


@require_safe
def results(request: HttpRequest) -> HttpResponse:
    rows = listing.newest_first(listing.of_book(browsers.book(request)))
    language = request.headers.get("Accept-Language", "")
    content = exporting.results_as_csv(map(listing.describe, rows.reverse()), language)
    return download(content, "scoresheet-results.csv", "text/csv; charset=utf-8")
