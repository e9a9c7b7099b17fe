"""Starting a game, and going back to the one that it replaced."""

from django.http import HttpResponse
from django.views.decorators.http import require_http_methods, require_POST

from rules import starters

from ..book import finding, playing, seats, tokens
from ..book.storage import OpenGame
from ..frame import access, browsers
from ..frame.dialogs import Request
from ..sheet import game_list, replies
from . import starting
from .new_game_form import WhoPlaysForm


@require_http_methods(["GET", "HEAD", "POST"])
def new(request: Request, game_id: str) -> HttpResponse:
    opened = access.open_game(request, game_id)
    if request.method == "POST":
        return _start(request, opened, separate=False)
    known = seats.known_names(access.games(request))
    return _show(request, opened, WhoPlaysForm.showing(opened.sheet, known))


@require_POST
def at_a_separate_table(request: Request, game_id: str) -> HttpResponse:
    return _start(request, access.open_game(request, game_id), separate=True)


@require_POST
def add_name(request: Request, game_id: str) -> HttpResponse:
    opened = access.open_game(request, game_id)
    form = WhoPlaysForm(opened.sheet, request.POST).with_name_added()
    return _show(request, opened, form, is_adding=True)


@require_POST
def rematch(request: Request, game_id: str) -> HttpResponse:
    opened = access.open_game(request, game_id)
    return starting.begin(request, opened, opened.sheet.game)


@require_http_methods(["GET", "HEAD", "POST"])
def another_game(request: Request, game_id: str) -> HttpResponse:
    """Another game for the same players."""
    opened = access.open_game(request, game_id)
    if request.method == "POST":
        return starting.begin(request, opened, starting.chosen_game(request, opened))
    games = game_list.besides(request, opened.sheet.game)
    context = {"games": games, "new_token": tokens.new_token()}
    return replies.panel(request, opened, "setup/games.html", context)


@require_POST
def bring_back(request: Request, game_id: str) -> HttpResponse:
    opened = access.open_game(request, game_id)
    if opened.stored:
        opened = playing.resume(browsers.device(request), opened)
    return replies.switch_to(request, opened)


def _start(request: Request, opened: OpenGame, *, separate: bool) -> HttpResponse:
    form = WhoPlaysForm(opened.sheet, request.POST)
    if not form.is_valid():
        return _show(request, opened, form, 422)
    game = starting.chosen_game(request, opened)
    setup = starters.passed_on(opened.sheet, form.setup)
    return starting.begin(request, opened, game, setup, separate=separate)


def _show(
    request: Request,
    opened: OpenGame,
    form: WhoPlaysForm,
    code: int = 200,
    *,
    is_adding: bool = False,
) -> HttpResponse:
    context = {
        "form": form,
        "is_adding": is_adding,
        "can_end": bool(opened.document.standing) and not opened.sheet.finished,
        "games": game_list.of(request, opened.sheet.game),
        "previous": finding.previous(browsers.device(request), opened),
    }
    return replies.panel(request, opened, "setup/new_game.html", context, code)
