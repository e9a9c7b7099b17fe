"""Starting the game after another, whichever button asked for it."""

from dataclasses import replace

from django.core.exceptions import BadRequest
from django.http import HttpResponse

from rules import starters
from rules.document import Document
from rules.game import Game
from rules.players import Setup, isolated
from rules.registry import GAMES
from rules.text import all_of

from ..book import devices, editions, own_sheets, playing, tables, tokens
from ..book.storage import OpenGame
from ..frame import access, browsers, clock
from ..frame.dialogs import Request
from ..frame.forms import TokenForm
from ..models import Device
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
    seed = _seed(request, game, chosen)
    device = browsers.settled(request)
    separate = separate or request.POST.get("where") == "separate"
    if not (separate or "where" in request.POST) and (others := _in_the_middle(device, opened)):
        return _ask_where(request, opened, others)
    setup = chosen or starters.passed_on(opened.sheet, opened.sheet.setup)
    if game != opened.sheet.game:
        setup = replace(setup, options=access.house_rules(request, game))
    document = Document(game.start(game.next_setup(setup)), started=clock.now(request))
    if opened.stored:  # opening a draft has counted already
        access.allow_new_game(request, device.book_id if separate else opened.book)
    new = playing.start(
        device, tokens.game_id(device.id, seed), document, opened, separate=separate
    )
    return replies.switch_to(request, new)


def _in_the_middle(device: Device, opened: OpenGame) -> list[Device]:
    """The book's other devices that are playing this game."""
    if not (opened.is_current and opened.has_companions) or opened.sheet.finished:
        return []
    return list(tables.playing_at(opened.table, besides=device.id).filter(book=device.book_id))


def _ask_where(request: Request, opened: OpenGame, others: list[Device]) -> HttpResponse:
    context = {
        "devices": all_of(isolated(devices.called(other)) for other in others),
        "action": request.get_full_path(),
        "fields": [
            (name, value)
            for name, values in request.POST.lists()
            for value in values
            if name != "csrfmiddlewaretoken"
        ],
    }
    return replies.panel(request, opened, "setup/where.html", context)


def _seed(request: Request, game: Game, chosen: Setup | None) -> str:
    """From the form's token, so that a repeat starts one game. Another choice is not a repeat."""
    form = TokenForm(request.POST)
    if not form.is_valid():
        raise BadRequest
    names = [f"{player.id} {player.name}" for player in chosen.players] if chosen else []
    return tokens.derive(form.cleaned_data["token"], editions.of(game), *names)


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
    book = browsers.book(request)
    if entry := own_sheets.listed(book).get(kind) or own_sheets.removed(book, kind):
        return entry.game
    if is_same:
        return opened.sheet.game
    raise BadRequest
