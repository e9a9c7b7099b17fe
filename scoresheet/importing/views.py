"""Import. Game files go straight in; a spreadsheet is shown first. Either can be undone."""

import json
from itertools import islice
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from rules.errors import Refusal

from ..book import imports, seats
from ..frame import access, browsers
from ..frame.refusals import in_file
from ..models import Import
from ..sheet import game_list
from . import games, outcome, preview, results, uploads
from .forms import SpreadsheetForm
from .spreadsheets.whole import Spreadsheet

IMPORTS_A_PAGE = 25
_FIRST_SHOWN, _MOST_SHOWN = 3, 200
_MOST_NAMED = 30  # of the things that are left out


@require_http_methods(["GET", "HEAD", "POST"])
def upload(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":  # a preview's address, opened again
        return redirect("past")
    chosen = request.FILES.getlist("files")
    try:
        with games.turn():
            files = uploads.unpack(chosen)
            if spreadsheet := uploads.spreadsheet_among(files):
                return _first_look(request, *spreadsheet)
            report = games.take(request, files)
            name = ", ".join(file.name or "" for file in chosen)
            made = imports.record(browsers.book(request), name, report)
            return outcome.done(request, report, made)
    except uploads.Refused as refusal:
        return outcome.refused(request, str(refusal))


@require_http_methods(["GET", "HEAD", "POST"])
def import_spreadsheet(request: HttpRequest) -> HttpResponse:
    """Import what the page showed, or show it anew if the file is now read in another way."""
    if request.method != "POST":
        return redirect("past")
    with games.turn():
        form = SpreadsheetForm(game_list.of(request), request.POST)
        if not form.is_valid():
            return outcome.refused(request, _("That page is out of date. Choose the file again."))
        try:
            return _read(request, form)
        except Refusal as refusal:
            return outcome.refused(request, str(refusal))


@require_safe
def listed(request: HttpRequest) -> HttpResponse:
    book = browsers.book(request)
    page = Paginator(imports.standing(book), IMPORTS_A_PAGE).get_page(request.GET.get("page"))
    held = imports.origins_in(book)
    counted = [(made, len(held.intersection(made.games))) for made in page]
    context = {"page": page, "imports": counted, "query": QueryDict()}
    return render(request, "importing/list.html", context)


@require_POST
def undo(request: HttpRequest, import_id: str) -> HttpResponse:
    """A repeat finds it undone, and gets the same answer."""
    made = get_object_or_404(Import, id=import_id, book=browsers.book(request), replaced_by="")
    imports.undo(made)
    messages.success(request, _("The import is undone."))
    return redirect("past")


def _first_look(request: HttpRequest, name: str, content: bytes) -> HttpResponse:
    try:
        form = SpreadsheetForm.for_file(game_list.of(request), name, content)
        form.full_clean()
        return _read(request, form)
    except Refusal as refusal:
        raise uploads.Refused(in_file(name, refusal)) from None


def _read(request: HttpRequest, form: SpreadsheetForm) -> HttpResponse:
    spreadsheet = form.read()
    if not spreadsheet.has_figures:
        raise spreadsheet.no_results
    if spreadsheet.questions or not spreadsheet.games:
        return _show(request, form, spreadsheet)
    plan = results.plan(browsers.book(request), spreadsheet)
    asks_to_replace = bool(plan.earlier) and "replace" not in spreadsheet.answers
    if request.POST.get("import") == preview.stamp(spreadsheet) and not asks_to_replace:
        return outcome.done(request, *results.carry_out(request, spreadsheet.name, plan))
    sheets = [document.sheet for document in plan.documents(_MOST_SHOWN)]
    shown = [
        {"sheet": sheet, "scores": [(p.called, sheet.total(p.id)) for p in sheet.players]}
        for sheet in sheets
    ]
    return _show(
        request,
        form,
        spreadsheet,
        plan=plan,
        asks_to_replace=asks_to_replace,
        missing=plan.missing.most_common(_MOST_SHOWN),
        first=shown[:_FIRST_SHOWN],
        more=shown[_FIRST_SHOWN:],
        not_shown=len(plan.new[_MOST_SHOWN:]),
        has_changed="import" in request.POST,
    )


def _show(
    request: HttpRequest, form: SpreadsheetForm, spreadsheet: Spreadsheet, **more: Any
) -> HttpResponse:
    questions = spreadsheet.questions
    question = next(iter(questions), None)
    # A tap on the cells keeps them in view, but the next question shows its own.
    stays = not question or "cells" in request.GET
    place = request.POST.get("show") or (request.POST.get("place", "") if stays else "")
    grid = preview.Grid(spreadsheet, question, place)
    known = seats.known_names(access.games(request))
    context = {
        "form": form,
        "spreadsheet": spreadsheet,
        "answers": json.dumps(spreadsheet.answers),
        "stamp": preview.stamp(spreadsheet),
        "question": question,
        "later_questions": len(questions[1:]),
        "people": preview.people(spreadsheet, known),
        "answered": preview.answered(spreadsheet),
        "known": known,
        "grid": grid,
        "left_out": list(islice(grid.part.left_out(), _MOST_NAMED + 1)),
        "most_named": _MOST_NAMED,
        "takes_ended_early": spreadsheet.answers.get("ended early", "no"),
        "plan": None,
        **more,
    }
    return render(request, "importing/spreadsheet.html", context)
