"""The replies that several views share. Each is a fragment for htmx, or else a whole page."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import get_language
from django_htmx.http import trigger_client_event

from rules.sheet import Sheet

from ..book import evenings, finding, holders, news, playing, tokens
from ..book.storage import OpenGame
from ..frame import browsers, dialogs
from ..frame.dialogs import Request, go_to
from ..frame.outdated import is_outdated
from . import aids, displays, drawing, evening, turns


def sheet(
    request: Request,
    opened: OpenGame,
    outcome: dict[str, Any] | None = None,
    code: int = 200,
    *,
    watching: bool = False,
    stays: bool = False,
) -> HttpResponse:
    """With `stays`, the page keeps to this game when its table goes on to another."""
    watching = watching or not opened.may_score
    if stays or asks_to_stay(request, opened.id):
        stays = watching or not opened.is_at_hand
    holder = holders.EVERYONE if watching else holders.of(opened)
    around_the_board = {
        "opened": opened,
        "holder": holder,
        "own_turn": turns.own_turn(opened.sheet, holder),
        "watching": watching,
        "stays": stays,
        "outcome": outcome,
        "asked_for": not opened.stored and request.path == _address_of_its_game(opened),
        "is_outdated": is_outdated(request),
        "table_address": _address_of_its_table(opened),
        "news": news.deliver(opened.device, opened.news),
        "new_secret": _secret_for_the_page(request, opened),
        **_missing_pickers(request, opened.sheet),
    }
    if request.htmx and not (watching or stays) and _is_the_same_for_all(request, opened):
        board = {"board": drawing.shared_board(request, opened)}
    else:
        board = _own_board(request, opened, watching=watching, stays=stays)
    template = "sheet/update.html" if request.htmx else "sheet/page.html"
    response = render(request, template, around_the_board | board, status=code)
    response["Scoresheet-Reply"] = "sheet"
    return response


def _secret_for_the_page(request: Request, opened: OpenGame) -> str:
    """After a first change, for a page that was drawn before the server knew its device."""
    is_wanted = request.htmx and opened.stored and browsers.HEADER not in request.headers
    return browsers.secret(request) if is_wanted else ""


def _is_the_same_for_all(request: Request, opened: OpenGame) -> bool:
    """Whether the board has nothing to say but how the game stands, as after most scores."""
    is_blank = not opened.document.moves
    return not (is_blank or aids.are_asked_for(opened.sheet) or _needs_its_evening(request, opened))


def _own_board(
    request: Request, opened: OpenGame, *, watching: bool, stays: bool
) -> dict[str, Any]:
    """The context of a board that is drawn for this request alone."""
    context = drawing.context(opened, watching=watching, stays=stays)
    context["new_token"] = tokens.new_token  # called only for a Rematch button
    context["game_number"] = None
    if _needs_its_evening(request, opened):
        tonight = evenings.of(opened)
        context["game_number"] = len(tonight.games)
        context["ending"] = evening.ending(opened, tonight) if opened.sheet.finished else None
    if watching:
        return context
    context["aids"] = aids.plugged_in().bar(opened.document)
    if not (opened.document.moves or stays):
        context["previous"] = finding.previous(browsers.device(request), opened)
    if request.htmx:
        context["csrf_token"] = drawing.NO_CSRF_TOKEN
    return context


def _needs_its_evening(request: Request, opened: OpenGame) -> bool:
    """Other scores and polls make no query for it: their page keeps the number that it has."""
    is_arriving = not request.htmx or request.path == reverse("hand_in")
    return opened.stored and (is_arriving or opened.sheet.finished)


def asks_to_stay(request: HttpRequest, game_id: str) -> bool:
    return "stay" in request.GET or request.headers.get("Scoresheet-Stays") == game_id


def pickers_version(sheet: Sheet) -> str:
    """A mark that changes when the pickers do, so that other replies can leave them out."""
    return tokens.derive(displays.of(sheet).pickers_version(sheet), get_language())[:8]


def _missing_pickers(request: HttpRequest, sheet: Sheet) -> dict[str, object]:
    version = pickers_version(sheet)
    if request.headers.get("Scoresheet-Pickers") == version:
        return {}
    return {"pickers": displays.pickers_for(sheet).values(), "pickers_version": version}


def panel(
    request: Request, opened: OpenGame, template: str, context: dict[str, Any], code: int = 200
) -> HttpResponse:
    """A dialog about a game."""
    about = {"opened": opened, "display": displays.of(opened.sheet), "holder": holders.of(opened)}
    return dialogs.panel(request, template, about | context, code)


def follow(request: Request, opened: OpenGame) -> OpenGame:
    """Go to a game that the browser has just changed, if that moves nobody else."""
    if opened.is_at_hand or not opened.stored:
        return opened
    return playing.follow(browsers.device(request), opened)


def back_to_sheet(request: Request, opened: OpenGame, event: str = "game-changed") -> HttpResponse:
    opened = follow(request, opened)
    if request.htmx:
        return trigger_client_event(HttpResponse(status=204), event)
    return redirect(address(opened))


def tell_of_change(request: Request, response: HttpResponse, opened: OpenGame) -> None:
    """For a panel that has changed the game, and stays open."""
    follow(request, opened)
    trigger_client_event(response, "table-changed")


def switch_to(request: Request, opened: OpenGame) -> HttpResponse:
    return go_to(request, address(opened))


def moved(request: Request, url: str) -> HttpResponse:
    """The table has gone on to its next game."""
    if not request.htmx:
        return redirect(url)
    return HttpResponse(url, content_type="text/plain", headers={"Scoresheet-Reply": "moved"})


def address(opened: OpenGame, *, watching: bool = False) -> str:
    """Where this browser finds the game."""
    if watching or not opened.may_score:
        return reverse("watch", args=[opened.id]) + ("" if opened.is_current else "?stay")
    if opened.stored and not opened.is_current:
        return reverse("sheet", args=[opened.id]) + "?stay"
    return _address_of_its_table(opened) or _address_of_its_game(opened)


def _address_of_its_table(opened: OpenGame) -> str:
    """Empty for a browser's only table, whose game is at that game's address."""
    is_one_of_several = opened.table_number or not opened.sits_there
    return reverse("table", args=[opened.table]) if opened.is_current and is_one_of_several else ""


def _address_of_its_game(opened: OpenGame) -> str:
    return reverse("game", args=[opened.sheet.game.key])
