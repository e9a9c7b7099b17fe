"""Players and rules, and the short panel that has only the names."""

from django.http import HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from rules.consequences import FROM_NOW_ON
from rules.document import Document
from rules.errors import Refusal, Stale

from ..book import storage, tokens
from ..book.storage import OpenGame
from ..frame import access, clock, dialogs
from ..frame.dialogs import Request
from ..sheet import asking, replies
from . import new_game_views
from .names_form import NamesForm
from .setup_form import SetupForm

_ANSWERS = {"agreed", "sure"}  # a page's and a program's: this game is the one that is meant


@require_http_methods(["GET", "HEAD", "POST"])
def edit(request: Request, game_id: str) -> HttpResponse:
    return _edit(request, access.open_game(request, game_id), SetupForm)


@require_http_methods(["GET", "HEAD", "POST"])
def name(request: Request, game_id: str) -> HttpResponse:
    return _edit(request, access.open_game(request, game_id), NamesForm)


def _edit(request: Request, opened: OpenGame, form_class: type[NamesForm]) -> HttpResponse:
    if request.method != "POST":
        form = form_class.showing(opened.sheet, focus=request.GET.get("player"))
        return _show(request, opened, form)
    form = form_class(opened.sheet, request.POST)
    if "rearrange" in request.POST:
        return _show(request, opened, form.rearranged(request.POST["rearrange"]))
    if not form.is_valid():
        return _show(request, opened, form, code=422)
    if "token" in request.POST:  # the answer was: a new game
        return new_game_views.begin(request, opened, form.next_setup)
    if opened.sheet.finished and form.changes_the_players and not _ANSWERS & set(request.POST):
        return _ask_which_game(request, opened, form)
    return _save(request, opened, form)


def _ask_which_game(request: Request, opened: OpenGame, form: NamesForm) -> HttpResponse:
    """A new game, or a correction? It says what a correction would do, so one answer is enough."""
    ask = None
    try:
        asking.take(opened.document, form.move(opened.document, clock.now(request)), {})
    except asking.MustAsk as question:
        ask = question
    except Refusal:
        pass  # a correction will meet it again, and a new game is still possible
    context = {"form": form, "ask": ask, "new_token": tokens.new_token()}
    return replies.panel(request, opened, form.panel, context | {"from_now_on": FROM_NOW_ON})


def _save(request: Request, opened: OpenGame, form: NamesForm) -> HttpResponse:
    def save(document: Document) -> Document:
        return asking.take(document, form.move(document, clock.now(request)), request.POST)

    if form.setup == opened.sheet.setup:  # and a draft stays unstored
        return _leave(request, opened)
    try:
        opened = storage.change(opened, save)
    except asking.MustAsk as ask:
        return _show(request, opened, form, ask)
    except Refusal as refusal:
        opened = storage.latest(opened)
        form = form.refused(refusal, opened.sheet)
        return _show(request, opened, form, code=409 if isinstance(refusal, Stale) else 422)
    return _leave(request, opened)


def _leave(request: Request, opened: OpenGame) -> HttpResponse:
    if "then" not in request.POST:
        return replies.back_to_sheet(request, opened)
    response = dialogs.go_to(request, reverse("change", args=[opened.id]))
    access.make_current(request, opened)
    access.settle_draft_cookie(request, response, opened)
    return response


def _show(
    request: Request,
    opened: OpenGame,
    form: NamesForm,
    ask: asking.MustAsk | None = None,
    code: int = 200,
) -> HttpResponse:
    context = {"form": form, "ask": ask, "from_now_on": FROM_NOW_ON}
    return replies.panel(request, opened, form.panel, context, code)
