"""Whatever a link or a code leads to: a seat at a table, a book, or a copy of a game."""

from urllib.parse import unquote

from django.contrib import messages
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from rules.players import isolated
from rules.text import all_of

from ..book import codes, devices, intake, invitations, joining, own_sheets, playing, seats, storage
from ..frame import access, browsers
from ..hosting import limits
from ..models import Invitation, Role, StoredGame
from ..sheet import replies
from . import device_names

_LONGEST = 200  # characters of a token
_NAMED = 4  # of a book's people


@require_http_methods(["GET", "HEAD", "POST"])
def join(request: HttpRequest) -> HttpResponse:
    """The token comes after the # of the link, which browsers never send; a script posts it."""
    if request.method != "POST":
        return render(request, "sharing/join.html")
    token = _token(request)
    if invitation := Invitation.objects.filter(token=token).select_related("table").first():
        return _take_a_seat(request, invitation)
    if game_id := codes.game_to_copy(token):
        return _take_a_copy(request, game_id)
    way = _way(request, token)
    return way if isinstance(way, HttpResponse) else _ask(request, way, token)


@require_POST
def join_book(request: HttpRequest) -> HttpResponse:
    way = _way(request, _token(request))
    if isinstance(way, HttpResponse):
        return way
    device = browsers.settled(request)
    try:
        report = joining.join(device, way, bring="bring" in request.POST)
    except codes.Spent:
        return _spent(request)
    device_names.give_one(request)
    if report and (report.clashing or report.overfull):
        text = _(
            "Some entries in this device’s games clash with those in the book, and were left out."
        )
        messages.warning(request, text)
        return redirect("past")
    return redirect("home")


def _token(request: HttpRequest) -> str:
    typed = unquote(request.POST.get("token", "").strip().rpartition("#")[2])
    return typed[:_LONGEST].replace("\0", "")


def _take_a_seat(request: HttpRequest, invitation: Invitation) -> HttpResponse:
    try:
        invitations.accept(browsers.settled(request), invitation)
    except invitations.Ended:
        return _no_way(request, 410, _("This invitation has ended. Ask for a new one."))
    opened = access.current_game(request)
    return redirect(replies.address(opened) if opened else "home")


def _take_a_copy(request: HttpRequest, game_id: str) -> HttpResponse:
    arrivals = intake.arrivals_from(StoredGame.objects.filter(id=game_id, deleted=None))
    if not arrivals:
        raise storage.Gone
    limits.games_brought_in(request, [len(arrivals[0]["text"])])
    device = browsers.settled(request)
    intake.store(device.book_id, arrivals)
    copy = storage.games_of(device.book_id).only("id").get(origin=arrivals[0]["origin"])
    opened = access.open_game(request, copy.id, Role.WATCH, or_result=True)
    if opened.sheet.result or not opened.may_score:
        return redirect("past")
    return redirect(replies.address(playing.follow(device, opened)))


def _way(request: HttpRequest, token: str) -> codes.Way | HttpResponse:
    """The way into another book, or else the reply that says why there is none."""
    limits.check_codes(request)
    way = codes.find(token)
    if way is None:
        limits.wrong_code(request)
        text = _("This link or code is incomplete or mistyped, or it has been replaced.")
        return _no_way(request, 404, text)
    if way.book == browsers.book(request):
        messages.success(request, _("This device belongs to that score book already."))
        return redirect("book")
    return _spent(request) if codes.is_spent(way) else way


def _ask(request: HttpRequest, way: codes.Way, token: str) -> HttpResponse:
    device = browsers.device(request)
    people = seats.at(storage.games_of(way.book)).filter(is_person=True).values_list("name")
    regulars = people.annotate(games=Count("id")).order_by("-games", "name")[:_NAMED]
    context = {
        "token": token,
        "people": all_of(isolated(name) for name, _games in regulars) if regulars else "",
        "games": storage.worth_keeping(way.book).count(),
        "own_games": storage.worth_keeping(device.book_id).count(),
        "own_sheets": len(own_sheets.listed(device.book_id)),
        "leaves_others": devices.has_companions(device),
    }
    return render(request, "sharing/join_book.html", context)


def _spent(request: HttpRequest) -> HttpResponse:
    text = _("This code has been used, or its ten minutes are over. Ask for a new one.")
    return _no_way(request, 410, text)


def _no_way(request: HttpRequest, code: int, why: str) -> HttpResponse:
    return render(request, "sharing/join.html", {"why_not": why}, status=code)
