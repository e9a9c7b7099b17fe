"""Starting the game after another, whichever button asked for it."""

from dataclasses import replace

from django.core.exceptions import BadRequest
from django.http import HttpResponse

from rules import starters
from rules.document import Document
from rules.game import Game
from rules.players import Setup
from rules.registry import GAMES

from ..book import editions, next_game, own_sheets, tokens
from ..book.storage import OpenGame
from ..frame import access, clock
from ..frame.dialogs import Request
from ..frame.forms import TokenForm
from ..sheet import replies
from .new_game_form import GameForm


def begin(
    request: Request,
    opened: OpenGame,
    game: Game,
    chosen: Setup | None = None,
    *,
    separate: bool = False,
) -> HttpResponse:
    """Start `game` after `opened`, with the set-up that was chosen or else with the same."""
    setup = chosen or starters.passed_on(opened.sheet, opened.sheet.setup)
    if game != opened.sheet.game:
        setup = replace(setup, options=access.house_rules(request, game))
    document = Document(game.start(game.next_setup(setup)), started=clock.now(request))
    seed = _seed(request, game, chosen)
    if opened.stored:  # opening a draft has counted already
        access.allow_new_game(request)
    new = next_game.start_after(access.browser(request), opened, seed, document, separate=separate)
    access.hold(request, new)
    return replies.switch_to(request, new)


def _seed(request: Request, game: Game, chosen: Setup | None) -> str:
    """From the form's token, so that a repeat starts one game. Another choice is not a repeat."""
    form = TokenForm(request.POST)
    if not form.is_valid():
        raise BadRequest
    token = tokens.derive("new game", form.cleaned_data["token"])  # so never like a guest's
    names = [f"{player.id} {player.name}" for player in chosen.players] if chosen else []
    return tokens.derive(token, editions.of(game), *names)


def chosen_game(request: Request, opened: OpenGame) -> Game:
    """The game that the posted form names. A guest keeps to the host's edition of a sheet."""
    form = GameForm(request.POST)
    if not form.is_valid():
        raise BadRequest
    kind = form.cleaned_data["game"]
    if kind in GAMES:
        return GAMES[kind]
    is_same = kind == opened.sheet.game.kind
    if is_same and not opened.is_own:
        return opened.sheet.game
    browser = access.browser(request)
    if entry := own_sheets.listed(browser).get(kind) or own_sheets.removed(browser, kind):
        return entry.game
    if is_same:
        return opened.sheet.game
    raise BadRequest
