"""What a browser keeps against a loss: its device's secret, and copies of its games."""

from django.db.models import QuerySet
from django.http import HttpResponse, JsonResponse
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from rules import game_file
from rules.document import Document
from rules.errors import Refusal

from ..book import access, devices, handing_in, joining, news, storage, tokens
from ..frame import browsers
from ..frame.dialogs import Request
from ..frame.refusals import copy_refused
from ..hosting import limits
from ..models import Device, Role, StoredGame
from ..sheet import replies
from .forms import CopyForm

COPIES_AT_ONCE = 50
MOST_NAMED = 10


@require_POST
@ensure_csrf_cookie
def introduce(request: Request) -> HttpResponse:
    """A browser names the device that it has stored, and gets back the cookies for it."""
    named, in_cookies = browsers.device(request), browsers.secret_in_cookies(request)
    others = Device.objects.filter(removed=False).exclude(id=named.id)
    stand_in = others.filter(id=tokens.device_id(in_cookies)).first()
    is_known = devices.is_stored(named)
    if stand_in and not is_known:
        return JsonResponse({"known": False, "device": in_cookies})
    if stand_in:
        joining.absorb(named, stand_in)
    elif not is_known and request.POST.get("companions") == "true":
        news.tell(Device.objects.filter(id=devices.settled(named.id).id), "companions")
    browsers.remember(request, browsers.secret(request))
    return JsonResponse({"known": is_known, "device": browsers.secret(request)})


@require_http_methods(["GET", "POST"])
@ensure_csrf_cookie
def hand_in(request: Request) -> HttpResponse:
    if request.method == "GET":  # for the cookies, which may be gone as well
        browsers.secret(request)
        return HttpResponse(status=204)
    form = CopyForm(request.POST)
    if not form.is_valid():
        return copy_refused(request, _("Its key is damaged."))
    text = request.POST.get("document", "")
    limits.games_brought_in(request, [len(text)])
    try:
        copy = game_file.read(text)
        opened, refusals = handing_in.take(
            browsers.settled(request),
            copy,
            form.game_id(copy),
            form.cleaned_data["table"],
            is_current=request.POST.get("current") != "false",
        )
    except Refusal as refusal:
        return copy_refused(request, str(refusal))
    outcome = {"text": " ".join(_left_out(copy, opened.document, refusals))} if refusals else None
    return replies.sheet(request, opened, outcome)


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
    """The games of which the browser may keep copies, newest first, and those that are deleted."""
    held = _worth_a_copy(request).values_list("id", "fingerprint")
    deleted = StoredGame.objects.filter(book=browsers.book(request)).exclude(deleted=None)
    return JsonResponse({"held": list(held), "gone": list(deleted.values_list("id", flat=True))})


@require_safe
def copies(request: Request) -> HttpResponse:
    games = _worth_a_copy(request).filter(id__in=request.GET.getlist("id")[:COPIES_AT_ONCE])
    return JsonResponse(
        {"copies": list(games.values("id", "book", "table", "fingerprint", "text"))}
    )


def _worth_a_copy(request: Request) -> QuerySet[StoredGame]:
    visited = access.open_to_guest(browsers.device_id(request), Role.SCORE)
    games = storage.games_of(browsers.book(request)) | StoredGame.objects.filter(id__in=visited)
    return games.order_by("-started")
