"""Players and rules."""

from django.http import HttpResponse
from django.views.decorators.http import require_http_methods

from rules.consequences import consequences_of
from rules.errors import Refusal, Stale
from rules.text import Text

from .. import access, clock, storage
from ..forms.players import SetupForm
from ..storage import Table
from . import replies
from .replies import Request


@require_http_methods(["GET", "HEAD", "POST"])
def edit(request: Request, game_id: str) -> HttpResponse:
    table = access.open_game(request, game_id)
    if request.method != "POST":
        return _show(request, table, SetupForm.showing(table.sheet))
    form = SetupForm(table.sheet, request.POST)
    if "rearrange" in request.POST:
        return _show(request, table, form.rearranged(request.POST["rearrange"]))
    if not form.is_valid():
        return _show(request, table, form, code=422)
    return _save(request, table, form)


def _save(request: Request, table: Table, form: SetupForm) -> HttpResponse:
    move = form.move(clock.now(request))
    if move.id in table.document.ids or move.setup == table.sheet.setup:
        return replies.back_to_sheet(request, table)
    try:
        consequences = consequences_of(table.sheet, move)
        if consequences and not form.agrees_to(consequences):
            return _show(request, table, form, consequences)
        table = storage.change(table, lambda document: document.play(move))
    except Refusal as refusal:
        table = storage.latest(table)
        form = form.refused(refusal, table.sheet)
        return _show(request, table, form, code=409 if isinstance(refusal, Stale) else 422)
    return replies.back_to_sheet(request, table)


def _show(
    request: Request,
    table: Table,
    form: SetupForm,
    consequences: list[Text] | None = None,
    code: int = 200,
) -> HttpResponse:
    context = {
        "table": table,
        "form": form,
        "consequences": consequences,
        "agreement": form.agreement(consequences or []),
    }
    return replies.panel(request, "panels/players.html", context, code)
