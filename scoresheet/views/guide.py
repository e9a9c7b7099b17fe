"""The rules page."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from rules.registry import DEFAULT_GAME, GAMES

from .. import access
from ..display import house_rules


@require_safe
def show(request: HttpRequest, key: str = DEFAULT_GAME.key) -> HttpResponse:
    if key not in GAMES:
        raise Http404
    game, table = GAMES[key], access.current_game(request)
    options = game.choose(table.sheet.setup.options if table and table.sheet.game is game else {})
    context = {
        "game": game,
        "sections": game.guide(options),
        "house_rules": house_rules.in_force(game, options),
    }
    return render(request, "guide.html", context)
