"""Which games a browser may open, and as what. Every view finds its game here."""

import re
from dataclasses import replace

from django.core.exceptions import PermissionDenied
from django.db.models import F, QuerySet
from django.http import Http404, HttpRequest, HttpResponse

from rules.document import Document
from rules.game import Game
from rules.games import own
from rules.options import Options
from rules.players import Player, Setup
from rules.registry import GAMES

from ..book import storage, tables, tokens
from ..book.storage import Gone, OpenGame
from ..hosting import database, limits
from ..models import Holding, Key, Member, Role, Table
from . import clock

# Looking stores nothing on the server, yet two tabs, or a tap and its retry, must agree on which
# game they are starting. This cookie seeds the token of that game.
DRAFT_COOKIE = "scoresheet_draft"
# Set by "Delete my data", so that a tab which is still open cannot join its table again.
ERASED_COOKIE = "scoresheet_erased"


class NotHeld(Http404):
    """This browser has no key to the game.

    It is the same for a game that is not there and for someone else's.
    """


def open_game(
    request: HttpRequest, game_id: str, need: Role = Role.SCORE, *, or_result: bool = False
) -> OpenGame:
    opened = storage.held_by(browser(request), game_id) or _find_draft(request, game_id)
    seen = request.headers.get("Scoresheet-Seen")
    # A page that has seen a move which the server lacks must hand in its copy first.
    if opened is None or (seen and seen not in opened.document.ids):
        raise NotHeld
    if opened.role < need:
        raise PermissionDenied
    if not or_result and opened.sheet.result:
        raise storage.NoSheet(opened.id)
    if request.method == "POST" and not opened.stored:
        allow_new_game(request)
    return opened


def allow_new_game(request: HttpRequest) -> None:
    check_room(request, 1)
    limits.new_game(request)


def check_room(request: HttpRequest, games: int) -> None:
    if games:
        limits.games_kept(holdings(request).count() + games)


def browser(request: HttpRequest) -> str:
    return str(request.session.get("browser", ""))


def name_browser(request: HttpRequest) -> str:
    return str(request.session.setdefault("browser", tokens.new_token()))


def holdings(request: HttpRequest, **only: object) -> QuerySet[Holding]:
    return storage.holdings(browser(request), **only)


def playable(request: HttpRequest, **only: object) -> QuerySet[Holding]:
    """The holdings of games that this browser may score, not only watch."""
    return holdings(request, key__role__gte=Role.SCORE, **only)


def sheets(request: HttpRequest, **only: object) -> QuerySet[Holding]:
    """The playable games that have a sheet. A result is never one to go on from."""
    return playable(request, **only).exclude(game__summary__has_key="is_result")


def current_game(request: HttpRequest) -> OpenGame | None:
    """The current game of the table that the browser sits at, or else the latest that it holds."""
    member = tables.where(browser(request))
    if member is None:
        return None
    held = holdings(request, game__table=member.table_id)
    return storage.first(held.filter(game=member.table.current_id)) or _latest(held)


def current_id(request: HttpRequest) -> str:
    opened = current_game(request)
    return opened.id if opened else ""


def is_at(request: HttpRequest, opened: OpenGame) -> bool:
    """Whether this is the current game of the table that the browser sits at."""
    here = Member.objects.filter(browser=browser(request), present=True, table__current=opened.id)
    return holdings(request, game=opened.id, game__table__members__in=here).exists()


def previous_game(request: HttpRequest, opened: OpenGame) -> OpenGame | None:
    """The latest other game that has something on it, at this table if there is one.

    Never one of another table that is in use, which going back to it would take along.
    """
    others = sheets(request, game__revision__gt=0).exclude(game_id=opened.id)
    in_use = tables.lively().filter(shared=True, members__browser=browser(request))
    here = others.filter(game__table=opened.table)
    return _latest(here) or _last_started(others.exclude(game__table__in=in_use))


def latest_with_key(request: HttpRequest, key: str) -> OpenGame | None:
    """The latest game with this key, at the browser's table if there is one."""
    only = {"game__kind__startswith" if key == own.KEY else "game__kind": key}
    of_kind, member = sheets(request, **only), tables.where(browser(request))
    if member is None:
        return _last_started(of_kind)
    return (
        storage.first(of_kind.filter(game=member.table.current_id))
        or _latest(of_kind.filter(game__table=member.table_id))
        or _last_started(of_kind)
    )


def gone_on_from(request: HttpRequest, game_id: str) -> OpenGame | None:
    """The current game of a game's table, if it is another and the browser has a place there."""
    name = browser(request)
    left = Holding.objects.filter(browser=name, game=game_id, game__table__members__browser=name)
    current = left.exclude(game__table__current=F("game")).values("game__table__current")
    return storage.first(holdings(request, game__in=current))


def instead_of(request: HttpRequest, game_id: str) -> OpenGame | None:
    """The game that a table went on to, if this one was deleted."""
    return None if storage.held_by(browser(request), game_id) else gone_on_from(request, game_id)


def house_rules(request: HttpRequest, game: Game) -> Options:
    """The options that this browser last played the game by."""
    opened = latest_with_key(request, game.key) if game.options else None
    return game.choose(opened.sheet.setup.options if opened else {})


def draft_game(request: HttpRequest, game: Game) -> OpenGame:
    if not re.fullmatch(tokens.TOKEN_PATTERN, request.COOKIES.get(DRAFT_COOKIE, "")):
        request.COOKIES[DRAFT_COOKIE] = tokens.new_token()
    token = tokens.derive(request.COOKIES[DRAFT_COOKIE], game.key)
    try:
        if opened := storage.find(token):  # the reply to its first move was lost
            return opened
    except Gone:
        del request.COOKIES[DRAFT_COOKIE]
        return draft_game(request, game)
    current = current_game(request)
    players = game.next_setup(current.sheet.setup).players if current else (Player(1), Player(2))
    document = Document(game.start(Setup(players, {})), started=clock.now(request))
    member = tables.where(browser(request))
    if member and tables.takes_a_draft(member):
        return storage.draft(token, replace(document, table=member.table.label), member.table_id)
    return storage.draft(token, document)


def hold(
    request: HttpRequest, opened: OpenGame, *, current: bool = True, invited: bool = False
) -> None:
    """Let this browser open the game from now on. It keeps the better of two keys.

    A key that is new to it, or an invitation, also gives it a place at the game's table.
    """
    name = name_browser(request)
    with database.alone_with(opened.table):
        key = Key.objects.select_related("game").defer("game__text").get(token=opened.token)
        if key.revoked:
            raise Gone
        holding, is_new = Holding.objects.select_related("key").get_or_create(
            browser=name, game_id=opened.id, defaults={"key": key}
        )
        if holding.deleted and not invited:
            raise Gone
        if key.role > holding.key.role:
            holding.key = key
        holding.deleted = None
        holding.save()
        if is_new or invited or opened.is_own:
            tables.admit(name, key)
    if current and not opened.sheet.result:
        tables.sit(name, opened.table)


def make_current(request: HttpRequest, opened: OpenGame) -> None:
    """Go to a game that the browser has just changed. Other devices stay where they are."""
    if not opened.stored or is_at(request, opened):
        return
    hold(request, opened, current=opened.is_current or not opened.shared)
    with database.alone_with(opened.table):
        if Table.objects.filter(id=opened.table, shared=False).exists():
            tables.turn_to(opened.table, opened.id)


def resume(request: HttpRequest, opened: OpenGame) -> None:
    """Go to a game and take its table along, which a guest can only while it is not quiet."""
    member = tables.member_at(browser(request), opened.table) if opened.stored else None
    if member is None or member.role < Role.SCORE:
        return
    is_quiet = tables.is_quiet(opened.table, to=member.browser)
    if member.role == Role.OWN or opened.is_current or not is_quiet:
        tables.turn_to(opened.table, opened.id)
        tables.sit(member.browser, opened.table)


def settle_draft_cookie(request: HttpRequest, response: HttpResponse, opened: OpenGame) -> None:
    seed = request.COOKIES.get(DRAFT_COOKIE)
    if seed and not opened.stored:
        response.set_cookie(
            DRAFT_COOKIE, seed, httponly=True, samesite="Lax", secure=request.is_secure()
        )
    elif seed and opened.token == tokens.derive(seed, opened.sheet.game.key):
        response.delete_cookie(DRAFT_COOKIE, samesite="Lax")


def _latest(of_a_table: QuerySet[Holding]) -> OpenGame | None:
    return storage.first(of_a_table.order_by("-game__number", "-game__started"))


def _last_started(held: QuerySet[Holding]) -> OpenGame | None:
    return storage.first(held.order_by("-game__started", "-id"))


def _find_draft(request: HttpRequest, game_id: str) -> OpenGame | None:
    if seed := request.COOKIES.get(DRAFT_COOKIE):
        for game in GAMES.values():
            if tokens.game_id(tokens.derive(seed, game.key)) == game_id:
                opened = draft_game(request, game)
                return opened if opened.id == game_id else None
    return None
