"""Results: games that were scored on paper, of which only the totals are kept."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from rules.errors import Refusal
from rules.moves import Correction

from ..book import deleting, playing, seats, storage, tokens
from ..book.storage import OpenGame
from ..frame import access, browsers, clock
from ..hosting import database
from ..models import StoredGame
from ..sheet import game_list, status
from ..standings import scope
from . import adding
from .forms import WITH_SCALES, CorrectionForm, NewResultForm, initial_for, scale_field


@require_http_methods(["GET", "HEAD", "POST"])
def add(request: HttpRequest) -> HttpResponse:
    """After one result the form comes back for the next, as old sheets come in piles."""
    games = game_list.of(request)
    today = clock.now(request).date()
    if request.method != "POST":
        stored = access.games(request).filter(id=request.GET.get("added", "")).first()
        added = storage.as_stored(stored) if stored else None
        context = {
            "form": NewResultForm(games, today, initial=_like(request, added)),
            "added": added,
            "status": added and status.of(added.document),
            "is_corrected": added and added.document.moves,
        }
        return render(request, "past/result.html", context)
    form = NewResultForm(games, today, request.POST)
    if not form.is_valid():
        return render(request, "past/result.html", {"form": form}, status=422)
    book = browsers.settled(request).book_id
    with database.alone_with(book):
        return _add_once(request, book, form)


def _like(request: HttpRequest, added: OpenGame | None) -> dict[str, object]:
    """A fresh form for today, or with the game, date and names of the result before it."""
    usual = seats.usual_scales(seats.at(access.games(request)), (g.kind for g in WITH_SCALES))
    initial: dict[str, object] = {"token": tokens.new_token(), "date": scope.today(request)}
    initial |= {scale_field(kind): key for kind, key in usual.items()}
    if added and (result := added.sheet.result):
        game = added.sheet.game
        initial |= {"kind": game.kind, "date": result.day}
        initial[scale_field(game.kind)] = result.options and game.scale(result.options).key
        initial |= {f"name_{seat}": p.name for seat, p in enumerate(added.sheet.players, 1)}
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
    context = {"form": form, "asks_about": about, "status": status.of(held.document)}
    return render(request, "past/result.html", context)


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
            return redirect("past")
        except Refusal as refusal:
            opened = storage.latest(opened)
            form.refuse(refusal, opened.sheet.setup_id)
    context = {"form": form, "opened": opened, "status": status.of(opened.document)}
    return render(request, "past/result.html", context, status=422 if form.errors else 200)


def _save_correction(request: HttpRequest, opened: OpenGame, form: CorrectionForm) -> None:
    move = Correction(
        id=tokens.derive(form.cleaned_data["token"], repr(form.result))[:12],
        at=clock.now(request),
        result=form.result,
        after=form.cleaned_data["after"],
    )
    playing.change(opened, lambda doc: doc if doc.sheet.result == move.result else doc.take(move))
