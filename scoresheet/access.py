"""Which games a browser may open. Every view finds its game here, and nowhere else."""

from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.utils import timezone

from rules.document import Document
from rules.game import Game
from rules.options import Options
from rules.players import Player, Setup
from rules.registry import GAMES

from . import clock, storage, tokens
from .models import Holding
from .storage import Table

# Looking stores nothing on the server, yet two tabs, or a tap and its retry, must agree on which
# game they are starting. This cookie seeds the token of that game.
DRAFT_COOKIE = "scoresheet_draft"


class NotHeld(Http404):
    """The same for a game that is not there and for someone else's."""


def open_game(request: HttpRequest, game_id: str) -> Table:
    table = _first(_holdings(request).filter(game_id=game_id)) or _find_draft(request, game_id)
    seen = request.headers.get("Scoresheet-Seen")
    # A page that has seen a move which the server lacks must hand in its copy first.
    if table is None or (seen and seen not in table.document.ids):
        raise NotHeld
    return table


def current_game(request: HttpRequest) -> Table | None:
    return _first(_holdings(request).filter(game_id=request.session.get("current", "")))


def previous_game(request: HttpRequest, table: Table) -> Table | None:
    """The last one opened that has something on it."""
    return _first(_holdings(request).exclude(game_id=table.id).filter(game__revision__gt=0))


def latest_of(request: HttpRequest, game: Game) -> Table | None:
    return _first(_holdings(request).filter(game__kind=game.key))


def house_rules(request: HttpRequest, game: Game) -> Options:
    """Those that this browser last played the game by."""
    table = latest_of(request, game)
    return game.choose(table.sheet.setup.options if table else {})


def draft_game(request: HttpRequest, game: Game) -> Table:
    seed = request.COOKIES.setdefault(DRAFT_COOKIE, tokens.new_token())
    token = tokens.derive(seed, game.key)
    if table := storage.find(token):  # the reply to its first move was lost
        return table
    current = current_game(request)
    players = current.sheet.setup.with_everyone_in().players if current else (Player(1), Player(2))
    sheet = game.start(Setup(players, {}))
    return storage.draft(token, Document(sheet, started=clock.now(request)))


def hold(request: HttpRequest, table: Table, *, current: bool = True) -> None:
    """Let this browser open the game from now on."""
    if "browser" not in request.session:
        request.session["browser"] = tokens.new_token()
    Holding.objects.update_or_create(
        browser=request.session["browser"],
        game_id=table.id,
        defaults={"key_id": table.token} | ({"opened": timezone.now()} if current else {}),
        create_defaults={"key_id": table.token, "opened": timezone.now()},
    )
    if current:
        request.session["current"] = table.id


def make_current(request: HttpRequest, table: Table) -> None:
    if table.stored and request.session.get("current") != table.id:
        hold(request, table)


def settle_draft_cookie(request: HttpRequest, response: HttpResponse, table: Table) -> None:
    seed = request.COOKIES.get(DRAFT_COOKIE)
    if seed and not table.stored:
        response.set_cookie(
            DRAFT_COOKIE, seed, httponly=True, samesite="Lax", secure=request.is_secure()
        )
    elif seed and table.token == tokens.derive(seed, table.sheet.game.key):
        response.delete_cookie(DRAFT_COOKIE, samesite="Lax")


def _holdings(request: HttpRequest) -> QuerySet[Holding]:
    browser = request.session.get("browser")
    return Holding.objects.filter(browser=browser) if browser else Holding.objects.none()


def _first(holdings: QuerySet[Holding]) -> Table | None:
    holding = holdings.select_related("game").order_by("-opened").first()
    return storage.load(holding.game, holding.key_id) if holding else None


def _find_draft(request: HttpRequest, game_id: str) -> Table | None:
    if seed := request.COOKIES.get(DRAFT_COOKIE):
        for game in GAMES.values():
            if tokens.game_id(tokens.derive(seed, game.key)) == game_id:
                return draft_game(request, game)
    return None
