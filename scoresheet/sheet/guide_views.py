"""The rules page."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from rules.game import Game
from rules.options import Options
from rules.registry import DEFAULT_GAME, GAMES

from ..book import own_sheets
from ..frame import access, browsers
from ..models import Role
from . import game_list, house_rules, replies


@require_safe
def show(request: HttpRequest, key: str = DEFAULT_GAME.key) -> HttpResponse:
    if game := GAMES.get(key):
        return _page(request, game, access.house_rules(request, game), reverse("game", args=[key]))
    if entry := own_sheets.listed(browsers.book(request)).get(key):
        return _page(request, entry.game, entry.game.choose({}), reverse("home"))
    raise Http404


@require_safe
def of_game(request: HttpRequest, game_id: str) -> HttpResponse:
    """The rules that one game is played by, whatever has become of its sheet since."""
    opened = access.open_game(request, game_id, Role.WATCH)
    game = opened.sheet.game
    back = replies.address(opened)
    return _page(request, game, game.choose(opened.sheet.setup.options), back)


def _page(request: HttpRequest, game: Game, options: Options, back: str) -> HttpResponse:
    context = {
        "game": game,
        "back": back,
        "games": game_list.besides(request, game),
        "sections": game.guide(options),
        "house_rules": house_rules.in_force(game, options),
    }
    return render(request, "sheet/guide.html", context)
