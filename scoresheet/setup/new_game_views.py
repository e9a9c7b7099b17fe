"""Starting a game, and going back to the one that it replaced."""

from dataclasses import replace

from django.core.exceptions import BadRequest
from django.http import HttpResponse
from django.views.decorators.http import require_http_methods, require_POST

from rules import starters
from rules.document import Document
from rules.game import Game
from rules.players import Setup
from rules.registry import GAMES

from ..book import editions, next_game, own_sheets, seats, storage, tokens
from ..book.storage import OpenGame
from ..frame import access, clock
from ..frame.dialogs import Request
from ..sheet import game_list, replies
from .new_game_form import NewGameForm, WhoPlaysForm


@require_http_methods(["GET", "HEAD", "POST"])
def start(request: Request, game_id: str) -> HttpResponse:
    opened = access.open_game(request, game_id)
    if "games" in request.GET and request.method != "POST":
        games = game_list.besides(request, opened.sheet.game)
        context = {"games": games, "new_token": tokens.new_token()}
        return replies.panel(request, opened, "setup/games.html", context)
    if request.method != "POST":
        known = seats.known_names(access.holdings(request))
        return _show(request, opened, WhoPlaysForm.showing(opened.sheet, known))
    if "choosing" not in request.POST:  # Rematch, or another game for the same players
        return begin(request, opened)
    form = WhoPlaysForm(opened.sheet, request.POST)
    if "add" in request.POST:
        return _show(request, opened, form.with_name_added())
    if not form.is_valid():
        return _show(request, opened, form, 422)
    return begin(request, opened, starters.passed_on(opened.sheet, form.setup))


def _show(request: Request, opened: OpenGame, form: WhoPlaysForm, code: int = 200) -> HttpResponse:
    context = {
        "form": form,
        "is_adding": "add" in request.POST,
        "games": game_list.of(request, opened.sheet.game),
        "previous": access.previous_game(request, opened),
    }
    return replies.panel(request, opened, "setup/new_game.html", context, code)


def begin(
    request: Request, opened: OpenGame, chosen: Setup | None = None, *, game: Game | None = None
) -> HttpResponse:
    """Start the game after `opened`, with the set-up that was chosen or else with its own.

    The posted form has a `token`, and names the game unless that is given here.
    """
    form = NewGameForm(request.POST)
    if not form.is_valid():
        raise BadRequest
    game = game or _named(request, opened, form.cleaned_data["game"])
    setup = chosen or starters.passed_on(opened.sheet, opened.sheet.setup)
    if game != opened.sheet.game:
        setup = replace(setup, options=access.house_rules(request, game))
    sheet = game.start(game.next_setup(setup))
    # The form seeds the token, so a repeat starts one game. Another choice is not a repeat.
    names = [f"{player.id} {player.name}" for player in chosen.players] if chosen else []
    seed = tokens.derive(form.cleaned_data["token"], editions.of(game), *names)
    document = Document(sheet, started=clock.now(request))
    if opened.stored:  # opening a draft has counted already
        access.allow_new_game(request)
    separate = "separate" in request.POST
    new = next_game.start_after(access.browser(request), opened, seed, document, separate=separate)
    access.hold(request, new)
    return replies.switch_to(request, new)


def _named(request: Request, opened: OpenGame, kind: str) -> Game:
    """The game that a form asks for. A rematch names none; a guest keeps to the host's sheet."""
    if kind in GAMES:
        return GAMES[kind]
    is_same = kind == opened.sheet.game.kind
    if not kind or (is_same and not opened.is_own):
        return opened.sheet.game
    if entry := own_sheets.listed(access.browser(request)).get(kind) or own_sheets.removed(
        access.browser(request), kind
    ):
        return entry.game
    if is_same:
        return opened.sheet.game
    raise BadRequest


@require_POST
def bring_back(request: Request, game_id: str) -> HttpResponse:
    opened = access.open_game(request, game_id)
    access.resume(request, opened)
    return replies.switch_to(request, storage.latest(opened))
