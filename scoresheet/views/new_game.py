"""Starting a game, and going back to the one that it replaced."""

from dataclasses import replace

from django.core.exceptions import BadRequest
from django.http import HttpResponse
from django.views.decorators.http import require_http_methods, require_POST

from rules.document import Document
from rules.registry import GAMES

from .. import access, clock, database, sharing, storage, tokens
from ..forms.new_game import NewGameForm
from . import replies
from .replies import Request


@require_http_methods(["GET", "HEAD", "POST"])
def start(request: Request, game_id: str) -> HttpResponse:
    table = access.open_game(request, game_id)
    if request.method != "POST":
        context = {
            "table": table,
            "games": GAMES.values(),
            "previous": access.previous_game(request, table),
            "new_token": tokens.new_token(),
        }
        return replies.panel(request, "panels/new_game.html", context)
    form = NewGameForm(request.POST)
    if not form.is_valid():
        raise BadRequest
    game, setup = GAMES.get(form.cleaned_data["game"], table.sheet.game), table.sheet.setup
    if game is not table.sheet.game:
        setup = replace(setup, options=access.house_rules(request, game))
    sheet = game.start(game.next_setup(setup))
    # The form brings the new game's token, so a double tap starts one game.
    document = Document(sheet, started=clock.now(request))
    if table.stored:  # opening a draft has counted already
        access.allow_new_game(request)
    with database.alone_with(game_id):  # of two people who tap Rematch together, one follows
        table = storage.latest(table)
        begun = access.untouched_successor(request, table)
        if begun and begun.sheet.game is game:
            new = begun
        else:
            new = sharing.start_next(begun or table, form.cleaned_data["token"], document)
    return replies.switch_to(request, new)


@require_POST
def bring_back(request: Request, game_id: str) -> HttpResponse:
    table = access.open_game(request, game_id)
    if left := access.current_game(request):
        sharing.go_back(left, table)
    return replies.switch_to(request, table)
