"""Players and rules, and the short panel that has only the names. `form_class` says which."""

from collections.abc import Mapping
from typing import Any

from django.core.exceptions import BadRequest
from django.http import HttpResponse
from django.views.decorators.http import require_http_methods, require_POST

from rules.consequences import FROM_NOW_ON
from rules.document import Document
from rules.errors import Refusal, Stale

from ..book import playing, storage, tokens
from ..book.storage import OpenGame
from ..frame import access, clock
from ..frame.dialogs import Request
from ..sheet import asking, replies, scoring_views
from . import starting
from .names_form import NamesForm


@require_http_methods(["GET", "HEAD", "POST"])
def edit(request: Request, game_id: str, form_class: type[NamesForm]) -> HttpResponse:
    opened = access.open_game(request, game_id)
    if request.method != "POST":
        form = form_class.showing(opened.sheet, focus=request.GET.get("player"))
        return _show(request, opened, form)
    return _save(request, opened, form_class(opened.sheet, request.POST))


@require_POST
def take_waiting_names(request: Request, game_id: str) -> HttpResponse:
    """Names from the outbox, typed before the static site had its Python."""
    opened = access.open_game(request, game_id)
    form = NamesForm(opened.sheet, request.POST.dict() | {"after": opened.sheet.setup_id})
    if not form.is_valid():
        raise BadRequest
    return scoring_views.take(request, opened, form.move)


@require_POST
def rearrange(request: Request, game_id: str, form_class: type[NamesForm]) -> HttpResponse:
    opened = access.open_game(request, game_id)
    form = form_class(opened.sheet, request.POST)
    return _show(request, opened, form.rearranged(request.POST.get("rearrange", "")))


@require_POST
def for_a_new_game(request: Request, game_id: str, form_class: type[NamesForm]) -> HttpResponse:
    """The answer that these are the players of a new game, and no correction."""
    opened = access.open_game(request, game_id)
    form = form_class(opened.sheet, request.POST)
    if not form.is_valid():
        return _show(request, opened, form, code=422)
    return starting.begin(request, opened, opened.sheet.game, form.next_setup)


def _save(request: Request, opened: OpenGame, form: NamesForm) -> HttpResponse:
    """The sheet with the form's set-up, or else the form again with a fault or a question."""

    def change(document: Document) -> Document:
        return _take(request, document, form, request.POST)

    if not form.is_valid():
        return _show(request, opened, form, code=422)
    if opened.sheet.finished and form.changes_the_players and "agreed" not in request.POST:
        return _ask_which_game(request, opened, form)
    if form.setup == opened.sheet.setup:  # and a draft stays unstored
        return replies.back_to_sheet(request, opened)
    try:
        opened = playing.change(opened, change)
    except asking.MustAsk as ask:
        return _show(request, opened, form, ask=ask)
    except Refusal as refusal:
        opened = storage.latest(opened)
        form = form.refused(refusal, opened.sheet)
        return _show(request, opened, form, code=409 if isinstance(refusal, Stale) else 422)
    return replies.back_to_sheet(request, opened)


def _take(
    request: Request, document: Document, form: NamesForm, answered: Mapping[str, Any]
) -> Document:
    """Before the first score, it is enough that the panel names what else a tap has changed."""
    besides = form.side_effects if document.sheet.under_way else ""
    return asking.take(document, form.move(document, clock.now(request)), answered, besides)


def _ask_which_game(request: Request, opened: OpenGame, form: NamesForm) -> HttpResponse:
    """A new game, or a correction? It says what a correction would do, so one answer is enough."""
    ask = None
    try:
        _take(request, opened.document, form, {})
    except asking.MustAsk as question:
        ask = question
    except Refusal:
        pass  # a correction will meet it again, and a new game is still possible
    return _show(request, opened, form, ask=ask, new_token=tokens.new_token())


def _show(
    request: Request, opened: OpenGame, form: NamesForm, code: int = 200, **more: object
) -> HttpResponse:
    context = {"form": form, "from_now_on": FROM_NOW_ON, **more}
    return replies.panel(request, opened, form.panel, context, code)
