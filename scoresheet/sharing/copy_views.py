"""A browser's copies of its games: taking one that it hands in, and giving those it lacks."""

from django.http import HttpResponse, JsonResponse
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_http_methods, require_safe

from rules import game_file
from rules.document import Document
from rules.errors import Refusal

from ..book import deleting, storage, tables, tokens
from ..frame import access
from ..frame.dialogs import Request
from ..frame.forms import TokenForm
from ..frame.refusals import copy_refused
from ..hosting import limits
from ..models import Holding, Role
from ..sheet import replies

COPIES_AT_ONCE = 50
MOST_NAMED = 10


@require_http_methods(["GET", "POST"])
@ensure_csrf_cookie
def hand_in(request: Request) -> HttpResponse:
    if request.method == "GET":  # for the CSRF cookie, which may be gone as well
        return HttpResponse(status=204)
    form = TokenForm(request.POST)
    if not form.is_valid():
        return copy_refused(request, _("Its key is damaged."))
    token = form.cleaned_data["token"]
    said = []
    if tokens.guest_role(token) and request.COOKIES.get(access.ERASED_COOKIE):
        raise storage.Gone
    try:
        stored = storage.find(token)
    except storage.Gone:
        deleting.reclaim(access.name_browser(request), token)
        raise
    if tokens.guest_role(token) == Role.SCORE and not stored:
        said.append(_("The server has lost the shared game. This is now your own copy of it."))
        token = tokens.derive("own copy", token)
    elif request.POST.get("shared") == "true" and not stored:
        said.append(_("The server had lost this game. It is back, but must be shared again."))
    copy = request.POST.get("document", "")
    if not stored:
        access.check_room(request, 1)
    limits.games_brought_in(request, [len(copy)])
    try:
        document = game_file.read(copy)
        table = tables.for_file(access.name_browser(request), storage.table_label(document))
        opened, refusals = storage.take_copy(token, document, table)
    except Refusal as refusal:
        return copy_refused(request, str(refusal))
    if not stored:
        tables.place_handed_in(opened.id)
    access.hold(request, opened, current=access.current_game(request) is None)
    if refusals:
        said += _left_out(document, opened.document, refusals)
    return replies.sheet(request, opened, {"text": " ".join(said)} if said else None)


def _left_out(copy: Document, merged: Document, refusals: list[Refusal]) -> list[str]:
    """Sentences that name the game, the entries that could not be merged, and why."""
    game = str(merged.start.game.name)
    if merged.played:
        game += f", {date_format(merged.played)}"
    entries = [step for step in copy.standing if step.move.id not in merged.ids]
    return [
        f"{game}:",
        _("Some entries in this browser’s copy clash with the saved game, and were left out."),
        *(_("Left out: “%(move)s”.") % {"move": step.description} for step in entries[:MOST_NAMED]),
        *map(str, refusals[:MOST_NAMED]),
    ]


@require_safe
@ensure_csrf_cookie
def fingerprints(request: Request) -> HttpResponse:
    """What the server holds for this browser, newest first."""
    games = access.playable(request).order_by("-game__started")
    held = dict(games.values_list("game_id", "game__fingerprint"))
    ever = Holding.objects.filter(browser=access.browser(request), key__role__gte=Role.SCORE)
    gone = set(ever.values_list("game_id", flat=True)) - held.keys()
    deleted = deleting.recoverable(access.browser(request)).values_list("key_id", flat=True)
    return JsonResponse(
        {"held": list(held.items()), "gone": sorted(gone), "deleted": list(deleted)}
    )


@require_safe
def copies(request: Request) -> HttpResponse:
    ids = request.GET.getlist("id")[:COPIES_AT_ONCE]
    games = access.playable(request, game_id__in=ids).order_by("-game__started")
    rows = games.values_list("game_id", "key_id", "game__text", "game__fingerprint")
    return JsonResponse({"copies": list(rows)})
