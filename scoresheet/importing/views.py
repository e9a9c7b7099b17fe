"""Importing a CSV file: what was read is shown first, and can be put right."""

from dataclasses import asdict
from typing import Any

from django.core import signing
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from rules.errors import Refusal

from ..frame.refusals import in_file
from ..past import views
from ..sheet import game_list
from . import games, results, uploads
from . import outcome as import_outcome
from .forms import SpreadsheetForm
from .spreadsheets import cells, dates, layout, reading

_FIRST_SHOWN, _MOST_SHOWN = 5, 200


def first_look(request: HttpRequest, name: str, content: bytes) -> HttpResponse:
    try:
        form = SpreadsheetForm.guessed(game_list.of(request), name, cells.decode(content))
    except Refusal as refusal:
        raise uploads.Refused(in_file(name, refusal)) from None
    return _preview_or_import(request, form)


@require_http_methods(["GET", "HEAD", "POST"])
def take(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return redirect("past")
    with games.turn():
        try:
            form = SpreadsheetForm.posted(game_list.of(request), request.POST)
        except signing.BadSignature:
            form = None
        if form is None or not form.is_valid():
            why = _("That page is out of date. Choose the file again.")
            return import_outcome.redirect_with(request, {"refusal": why})
        return _preview_or_import(request, form)


def _preview_or_import(request: HttpRequest, form: SpreadsheetForm) -> HttpResponse:
    form.full_clean()
    try:
        found = reading.read(form.sheet, form.choices)
        plan = results.plan(request, found, form.cleaned_data["ended_early"])
    except dates.Ambiguous as question:
        return _show(request, form, question=question)
    except Refusal as refusal:
        return _show(request, form, 422, refusal=refusal)
    if request.POST.get("import") == form.stamp:
        report = results.carry_out(request, plan)
        return import_outcome.redirect_with(request, {"report": asdict(report)})
    games = [document.sheet for document in plan.new[:_MOST_SHOWN]]
    shown = [
        {"sheet": sheet, "scores": [(p.called, sheet.total(p.id)) for p in sheet.players]}
        for sheet in games
    ]
    return _show(
        request,
        form,
        plan=plan,
        missing=plan.missing.most_common(_MOST_SHOWN),
        first=shown[:_FIRST_SHOWN],
        more=shown[_FIRST_SHOWN:],
        not_shown=len(plan.new[_MOST_SHOWN:]),
        has_changed="import" in request.POST,
    )


def _show(
    request: HttpRequest, form: SpreadsheetForm, code: int = 200, **more: Any
) -> HttpResponse:
    context = {
        "form": form,
        "names_games": layout.Holds.GAME in form.choices.holds,
        "left_out": layout.left_out(form.sheet, form.choices.holds),
        **more,
    }
    return render(request, "importing/spreadsheet.html", context, status=code)


_LONGEST_REFUSAL = 400  # characters, so that it fits a cookie in any script


@require_http_methods(["GET", "HEAD", "POST"])
def upload(request: HttpRequest) -> HttpResponse:
    """Import files. The page's form asks for a redirect, so that Back and Reload send nothing."""
    if request.method != "POST":
        return import_outcome.show(request)
    outcome: dict[str, Any]
    try:
        with games.turn():
            files = uploads.unpack(request.FILES.getlist("files"))
            if spreadsheet := uploads.spreadsheet_among(files):
                return first_look(request, *spreadsheet)
            outcome, code = {"report": asdict(games.take(request, files))}, 200
    except uploads.Refused as refusal:
        outcome, code = {"refusal": Truncator(str(refusal)).chars(_LONGEST_REFUSAL)}, 422
    if "redirect" not in request.POST:
        return views.show_list(request, code, **outcome)
    return import_outcome.redirect_with(request, outcome)
