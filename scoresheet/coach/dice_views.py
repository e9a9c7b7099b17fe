"""The on-screen dice: a person's throws, the roll for who starts, and the computer's turn."""

from collections.abc import Callable
from typing import Any

from django.http import HttpResponse
from django.views.decorators.http import require_http_methods, require_POST

from rules.document import Document
from rules.errors import Refusal

from ..book import playing
from ..book.storage import OpenGame
from ..frame import access, clock, refusals
from ..frame.dialogs import Request
from ..sheet import replies
from . import coaches, hand, on_sheet, opponent, throwing
from .forms import ThrowForm
from .solutions import NotReady


@require_http_methods(["GET", "HEAD", "POST"])
def roll(request: Request, game_id: str) -> HttpResponse:
    opened = access.open_game(request, game_id)
    fault = None
    form = ThrowForm(request.POST if request.method == "POST" else request.GET)
    if request.method == "POST" and not form.only_holds:
        try:
            opened = playing.change(opened, lambda document: _throw(request, document, form))
        except Refusal as refusal:
            fault = refusal
    player = opened.sheet.next_player
    if player is None or player.computer:
        return replies.back_to_sheet(request, opened)
    context = hand.context(opened.sheet, player.id, form.held_at(opened.sheet, player.id))
    template = coaches.of(opened.sheet).hand_template
    return _panel(request, opened, template, context | {"refusal": fault})


def _throw(request: Request, document: Document, form: ThrowForm) -> Document:
    """Only for the dice that the page showed, so a second tap or a reload throws nothing."""
    sheet, player = document.sheet, document.sheet.next_player
    if player is None or player.computer or (places := form.held_at(sheet, player.id)) is None:
        return document
    held = tuple(face for place, face in enumerate(sheet.showing(player.id)) if place in places)
    return document.take(clock.stamp(request, throwing.throw(sheet, player.id, held)))


@require_http_methods(["GET", "HEAD", "POST"])
def draw(request: Request, game_id: str) -> HttpResponse:
    opened = access.open_game(request, game_id)

    def hold(document: Document) -> Document:
        if not document.sheet.in_the_draw:
            return document
        return document.take(clock.stamp(request, throwing.draw_for_start(document.sheet)))

    if request.method == "POST":
        try:
            opened = playing.change(opened, hold)
        except Refusal as refusal:
            return refusals.refused(request, str(refusal))
    if not opened.sheet.drawn:
        return replies.back_to_sheet(request, opened)
    names = opened.sheet.names()
    rounds = [[(names[id], roll, sum(roll)) for id, roll in r.items()] for r in opened.sheet.drawn]
    starter = names[opened.sheet.setup.order_of_play[0].id]
    return _panel(request, opened, "coach/draw.html", {"rounds": rounds, "starter": starter})


@require_POST
def computer(request: Request, game_id: str) -> HttpResponse:
    """The computer's next move. Each device that watches asks for it, and one is answered."""

    def play(document: Document) -> Document:
        if request.POST.get("moves") != str(len(document.moves)):
            return document
        return _with_computers_move(request, document)

    return _let_it_play(request, game_id, play)


@require_POST
def skip_ahead(request: Request, game_id: str) -> HttpResponse:
    """The rest of the computer's turn, however far that has got meanwhile."""

    def play(document: Document) -> Document:
        while on_sheet.turn_of(document.sheet) == request.POST.get("turn"):
            played = _with_computers_move(request, document)
            if played is document:
                break
            document = played
        return document

    return _let_it_play(request, game_id, play)


def _with_computers_move(request: Request, document: Document) -> Document:
    player = document.sheet.next_player
    if player is None or not player.computer:
        return document
    try:
        move = opponent.next_move(document.sheet, player, throwing.fair)
    except NotReady:
        return document
    return document.take(clock.stamp(request, move))


def _let_it_play(
    request: Request, game_id: str, play: Callable[[Document], Document]
) -> HttpResponse:
    opened = access.open_game(request, game_id)
    try:
        opened = playing.change(opened, play)
    except Refusal as refusal:
        return refusals.refused(request, str(refusal))
    return replies.back_to_sheet(request, opened, "table-changed")  # an open panel stays open


def _panel(
    request: Request, opened: OpenGame, template: str, context: dict[str, Any]
) -> HttpResponse:
    response = replies.panel(request, opened, template, context)
    if request.method == "POST":
        replies.tell_of_change(request, response, opened)
    return response
