"""Results: games that were scored on paper, of which only the totals are kept."""

from collections.abc import Mapping

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from rules.errors import Refusal
from rules.moves import Correction
from rules.players import MAX_PLAYERS
from rules.results import scale_of

from ..book import deleting, playing, seats, storage, tokens
from ..book.storage import OpenGame
from ..frame import access, browsers, clock
from ..hosting import database
from ..models import StoredGame
from ..sheet import game_list, status
from ..standings import scope
from . import adding, places
from .forms import WITH_SCALES, CorrectionForm, NewResultForm, initial_for, scale_field

MOST_KNOWN = 200  # names that are offered while typing


@require_http_methods(["GET", "HEAD", "POST"])
def add(request: HttpRequest) -> HttpResponse:
    """After one result the form comes back for the next, as old sheets come in piles."""
    games = game_list.of(request)
    today = clock.now(request).date()
    if request.method != "POST":
        added = _named(request, "added")
        before = added or _named(request, "after")
        context = {
            "form": NewResultForm(games, today, initial=_like(request, before)),
            "is_next": before is not None,
            "added": added,
            "status": added and status.of(added.document),
            "is_corrected": added and added.document.moves,
        }
        return _page(request, context)
    form = NewResultForm(games, today, request.POST)
    if not form.is_valid():
        return _page(request, {"form": form}, 422)
    book = browsers.settled(request).book_id
    with database.alone_with(book):
        return _add_once(request, book, form)


def _named(request: HttpRequest, parameter: str) -> OpenGame | None:
    stored = access.games(request).filter(id=request.GET.get(parameter, "")).first()
    return storage.as_stored(stored) if stored else None


def _page(request: HttpRequest, context: Mapping[str, object], code: int = 200) -> HttpResponse:
    known = seats.known_names(access.games(request))
    offers = {"known": known[:MOST_KNOWN], "recent": known[:MAX_PLAYERS]}
    back = {"back": _way_back(request)}
    return render(request, "past/result.html", {**context, **offers, **back}, status=code)


def _way_back(request: HttpRequest) -> str:
    """A card that is corrected in the middle of a pile leads on to the next."""
    if added := request.GET.get("pile"):
        return reverse("add_result", query={"added": added})
    return places.way_back(request)


def _like(request: HttpRequest, before: OpenGame | None) -> dict[str, object]:
    """A fresh form for today, or with the game, date and names of the card before it."""
    usual = seats.usual_scales(seats.at(access.games(request)), (g.kind for g in WITH_SCALES))
    initial: dict[str, object] = {"token": tokens.new_token(), "date": scope.today(request)}
    initial |= {scale_field(kind): key for kind, key in usual.items()}
    if before:
        game, scale = before.sheet.game, scale_of(before.sheet)
        initial |= {"kind": game.kind, "date": before.document.day}
        initial[scale_field(game.kind)] = scale and scale.key
        initial |= {f"name_{seat}": p.name for seat, p in enumerate(before.sheet.players, 1)}
    return initial


def _add_once(request: HttpRequest, book: str, form: NewResultForm) -> HttpResponse:
    """After Back, the same form may bring a correction or the next game. In doubt it asks."""
    rows, next_id = adding.added_by(book, form.cleaned_data["token"])
    earlier = [storage.as_stored(row) for row in rows if not row.deleted]
    typed, it_is = form.document(next_id), form.cleaned_data["it_is"]
    if repeated := next((each for each in earlier if adding.is_repeat(each, typed)), None):
        return _added(repeated.id)
    if earlier and it_is != "another":
        last = earlier[-1]
        if it_is == "same" or adding.only_mends(last, typed):
            if last.sheet.game == typed.sheet.game:
                move = clock.stamp(request, Correction(result=form.result))
                return _added(storage.change(last, lambda document: document.take(move)).id)
            deleting.delete(StoredGame.objects.get(id=last.id))
        elif not adding.is_plainly_another(last, typed):
            return _ask(request, form, "earlier", last)
    elif not it_is and (twin := adding.by_another_route(book, typed)):
        return _ask(request, form, "twin", twin)
    access.allow_new_game(request, book)
    return _added(storage.insert(book, next_id, typed).id)


def _added(game_id: str) -> HttpResponse:
    return redirect(reverse("add_result", query={"added": game_id}))


def _ask(request: HttpRequest, form: NewResultForm, about: str, held: OpenGame) -> HttpResponse:
    context = {"form": form, "asks_about": about, "held": held, "status": status.of(held.document)}
    return _page(request, context)


@require_http_methods(["GET", "HEAD", "POST"])
def correct(request: HttpRequest, game_id: str) -> HttpResponse:
    opened = access.open_game(request, game_id, or_result=True)
    sheet = opened.sheet
    if sheet.result is None:
        raise Http404
    initial = initial_for(sheet.game, sheet.result)
    initial |= {"after": sheet.setup_id, "token": tokens.new_token()}
    data = request.POST if request.method == "POST" else None
    form = CorrectionForm(sheet.game, clock.now(request).date(), data, initial=initial)
    if form.is_valid():
        try:
            _save_correction(request, opened, form)
            return redirect(_way_back(request))
        except Refusal as refusal:
            opened = storage.latest(opened)
            form.refuse(refusal, opened.sheet.setup_id)
    context = {"form": form, "opened": opened, "status": status.of(opened.document)}
    context["address"] = request.get_full_path()
    return _page(request, context, 422 if form.errors else 200)


def _save_correction(request: HttpRequest, opened: OpenGame, form: CorrectionForm) -> None:
    move = Correction(
        id=tokens.derive(form.cleaned_data["token"], repr(form.result))[:12],
        at=clock.now(request),
        result=form.result,
        after=form.cleaned_data["after"],
    )
    playing.change(opened, lambda doc: doc if doc.sheet.result == move.result else doc.take(move))
