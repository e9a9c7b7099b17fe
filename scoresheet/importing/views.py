"""Import. Game files go straight in; a CSV file is shown first, and can be put right."""

from typing import Any

from django.core import signing
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from rules.errors import Refusal

from ..frame.refusals import in_file
from ..sheet import game_list
from . import games, outcome, results, uploads
from .forms import SpreadsheetForm
from .spreadsheets import cells, dates, layout, reading

_FIRST_SHOWN, _MOST_SHOWN = 5, 200


@require_http_methods(["GET", "HEAD", "POST"])
def upload(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":  # a preview's address, opened again
        return redirect("past")
    try:
        with games.turn():
            files = uploads.unpack(request.FILES.getlist("files"))
            if spreadsheet := uploads.spreadsheet_among(files):
                return _read(request, _guessed(request, *spreadsheet))
            return outcome.done(request, games.take(request, files))
    except uploads.Refused as refusal:
        return outcome.refused(request, str(refusal))


@require_http_methods(["GET", "HEAD", "POST"])
def import_spreadsheet(request: HttpRequest) -> HttpResponse:
    """Import what the page showed, or show it anew if the choices on it have changed."""
    if request.method != "POST":
        return redirect("past")
    with games.turn():
        try:
            form = SpreadsheetForm.posted(game_list.of(request), request.POST)
        except signing.BadSignature:
            form = None
        if form is None or not form.is_valid():
            return outcome.refused(request, _("That page is out of date. Choose the file again."))
        return _read(request, form)


def _guessed(request: HttpRequest, name: str, content: bytes) -> SpreadsheetForm:
    try:
        return SpreadsheetForm.guessed(game_list.of(request), name, cells.decode(content))
    except Refusal as refusal:
        raise uploads.Refused(in_file(name, refusal)) from None


def _read(request: HttpRequest, form: SpreadsheetForm) -> HttpResponse:
    form.full_clean()
    try:
        found = reading.read(form.spreadsheet, form.choices)
        plan = results.plan(request, found, form.cleaned_data["ended_early"])
    except dates.Ambiguous as question:
        return _show(request, form, question=question)
    except Refusal as refusal:
        return _show(request, form, 422, refusal=refusal)
    if request.POST.get("import") == form.stamp:
        return outcome.done(request, results.carry_out(request, plan))
    sheets = [document.sheet for document in plan.new[:_MOST_SHOWN]]
    shown = [
        {"sheet": sheet, "scores": [(p.called, sheet.total(p.id)) for p in sheet.players]}
        for sheet in sheets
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
        "left_out": layout.left_out(form.spreadsheet, form.choices.holds),
        **more,
    }
    return render(request, "importing/spreadsheet.html", context, status=code)
