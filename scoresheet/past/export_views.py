"""Export and import."""

from itertools import chain

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from ..book import own_sheets, seats, summaries
from ..frame import access
from ..models import Holding
from . import exporting, listing
from .exporting import download


@require_safe
def one_game(request: HttpRequest, game_id: str) -> HttpResponse:
    opened = access.open_game(request, game_id, or_result=True)
    summary = summaries.summarise(opened.document)
    name = exporting.file_name(opened.sheet.game.kind, summary, opened.id)
    return download(opened.text, name, "application/json")


@require_safe
def all_games(request: HttpRequest) -> HttpResponse:
    games = _listed(request)
    rows = games.values_list("game__kind", "game__summary", "game_id", "game__text").iterator()
    files = ((exporting.file_name(kind, s, id), text) for kind, s, id, text in rows)
    sheets = exporting.sheet_files(own_sheets.listed(access.browser(request)).values())
    return download(
        exporting.archive(chain(files, sheets)), "scoresheet-games.zip", "application/zip"
    )


@require_safe
def results(request: HttpRequest) -> HttpResponse:
    rows = listing.newest_first(seats.once_each(_listed(request)))
    language = request.headers.get("Accept-Language", "")
    content = exporting.results_as_csv(map(listing.describe, rows.reverse()), language)
    return download(content, "scoresheet-results.csv", "text/csv; charset=utf-8")


def _listed(request: HttpRequest) -> QuerySet[Holding]:
    return listing.without_left_blanks(access.playable(request), access.current_id(request))
