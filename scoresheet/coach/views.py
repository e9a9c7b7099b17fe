"""Asking for the coach, on-screen dice or a computer player; the coach's report."""

from functools import partial

from django.http import HttpResponse
from django.views.decorators.http import require_http_methods, require_safe

from rules.document import Document
from rules.errors import Refusal
from rules.moves import ChangeSetup

from ..book import playing
from ..frame import access, clock
from ..frame.dialogs import Request
from ..sheet import replies
from . import coaches, review
from .forms import AidsForm


@require_http_methods(["GET", "HEAD", "POST"])
def choose(request: Request, game_id: str) -> HttpResponse:
    opened = access.open_game(request, game_id)
    form = AidsForm(opened.sheet, request.POST if request.method == "POST" else None)

    def save(document: Document) -> Document:
        setup = form.applied_to(document.sheet.setup)
        if setup == document.sheet.setup:
            return document
        return document.take(clock.stamp(request, ChangeSetup(setup=setup)))

    if form.is_valid():
        try:
            return replies.back_to_sheet(request, playing.change(opened, save))
        except Refusal as refusal:
            form.add_error(None, str(refusal))
    lack = partial(coaches.of(opened.sheet).lack_on_device, opened.sheet)
    context = {"form": form, "lack_on_device": lack}
    return replies.panel(request, opened, "coach/aids.html", context, 422 if form.errors else 200)


@require_safe
def report(request: Request, game_id: str) -> HttpResponse:
    opened = access.open_game(request, game_id)
    context = {} if opened.sheet.no_coach else review.context(opened.document)
    return replies.panel(request, opened, "coach/report.html", context)
