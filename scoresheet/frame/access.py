"""Finding the game that a request is about. `book.access` decides who may open it."""

from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404, HttpRequest

from rules.document import Document
from rules.game import Game
from rules.options import Options
from rules.players import Player, Setup
from rules.registry import GAMES

from ..book import access, finding, intake, playing, storage
from ..book.storage import OpenGame
from ..hosting import limits
from ..models import Role, StoredGame
from . import browsers, clock


class NotOpen(Http404):
    """It is the same for a game that is not there and for someone else's."""


class LacksMoves(Http404):
    """The page has seen a move that the server lacks, and must hand in its copy first."""


def open_game(
    request: HttpRequest, game_id: str, need: Role = Role.SCORE, *, or_result: bool = False
) -> OpenGame:
    opened = access.open_game(browsers.device_id(request), game_id) or _find_draft(request, game_id)
    if opened is None:
        raise NotOpen
    if (seen := request.headers.get("Scoresheet-Seen")) and seen not in opened.document.ids:
        raise LacksMoves
    if opened.role < need:
        raise PermissionDenied
    if not or_result and opened.sheet.result:
        raise storage.NoSheet(opened.id)
    if request.method == "POST" and not opened.stored:
        allow_new_game(request, opened.book)
    return opened


def allow_new_game(request: HttpRequest, book: str) -> None:
    intake.check_room(book, 1)
    limits.new_game(request)


def games(request: HttpRequest) -> QuerySet[StoredGame]:
    """Those of the browser's book."""
    return storage.games_of(browsers.book(request))


def current_game(request: HttpRequest) -> OpenGame | None:
    return finding.current(browsers.device(request))


def house_rules(request: HttpRequest, game: Game) -> Options:
    """The options that this browser last played the game by."""
    latest = finding.latest_of(browsers.device(request), game.key) if game.options else None
    return game.choose(storage.as_stored(latest).sheet.setup.options if latest else {})


def draft_game(request: HttpRequest, game: Game) -> OpenGame:
    device = browsers.device(request)
    current = finding.current(device)
    players = game.next_setup(current.sheet.setup).players if current else (Player(1), Player(2))
    document = Document(game.start(Setup(players, {})), started=clock.now(request))
    return playing.draft(device, document, current, _first_sheet(request))


def _find_draft(request: HttpRequest, game_id: str) -> OpenGame | None:
    key = playing.drafted_as(browsers.book(request), game_id, _first_sheet(request))
    return draft_game(request, GAMES[key]) if key else None


def _first_sheet(request: HttpRequest) -> str:
    """`device.bridge` sets this cookie."""
    return request.COOKIES.get("scoresheet_first", "") if settings.ON_DEVICE else ""
