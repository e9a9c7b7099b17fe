"""Starting a game, and going back to the one that it replaced."""

from django.core.exceptions import BadRequest
from django.http import HttpResponse
from django.views.decorators.http import require_http_methods, require_POST

from rules.document import Document

from .. import access, clock, storage, tokens
from ..forms.new_game import NewGameForm
from . import replies
from .replies import Request


@require_http_methods(["GET", "HEAD", "POST"])
def start(request: Request, game_id: str) -> HttpResponse:
    table = access.open_game(request, game_id)
    if request.method != "POST":
        context = {
            "table": table,
            "previous": access.previous_game(request, table),
            "new_token": tokens.new_token(),
        }
        return replies.panel(request, "panels/new_game.html", context)
    form = NewGameForm(request.POST)
    if not form.is_valid():
        raise BadRequest
    sheet = table.sheet.game.start(table.sheet.setup.with_everyone_in())
    # The form brings the new game's token, so a double tap starts one game.
    draft = storage.draft(form.cleaned_data["token"], Document(sheet, started=clock.now(request)))
    access.hold(request, storage.change(draft, lambda document: document))
    return replies.go_home(request)


@require_POST
def bring_back(request: Request, game_id: str) -> HttpResponse:
    access.make_current(request, access.open_game(request, game_id))
    return replies.go_home(request)
