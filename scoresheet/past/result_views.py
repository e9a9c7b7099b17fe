"""Results: games that were scored on paper, of which only the totals are kept."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from rules import results
from rules.errors import Refusal
from rules.moves import Correction

from ..book import playing, storage, tokens
from ..book.storage import OpenGame
from ..frame import access, browsers, clock
from ..hosting import database
from ..models import StoredGame
from ..sheet import game_list, status
from .forms import CorrectionForm, NewResultForm, initial_for


@require_http_methods(["GET", "HEAD", "POST"])
def add(request: HttpRequest) -> HttpResponse:
    """After one result the form comes back for the next, as old sheets come in piles."""
    games = game_list.of(request)
    today = clock.now(request).date()
    if request.method != "POST":
        stored = access.games(request).filter(id=request.GET.get("added", "")).first()
        added = storage.as_stored(stored) if stored else None
        form = NewResultForm(games, today, initial=_like(added))
        context = {"form": form, "added": added, "status": added and status.of(added.document)}
        return render(request, "past/result.html", context)
    form = NewResultForm(games, today, request.POST)
    if not form.is_valid():
        return render(request, "past/result.html", {"form": form}, status=422)
    return redirect(f"{reverse('add_result')}?added={_store(request, form)}")


def _like(added: OpenGame | None) -> dict[str, object]:
    """A fresh form, with the game, the date and the names of the result before it."""
    initial: dict[str, object] = {"token": tokens.new_token()}
    if added:
        initial |= {"kind": added.sheet.game.kind, "date": added.document.day}
        initial |= {f"name_{seat}": p.name for seat, p in enumerate(added.sheet.players, 1)}
    return initial


def _store(request: HttpRequest, form: NewResultForm) -> str:
    """Returns the result's id."""
    game, (day, totals, note) = form.games.by_kind[form.cleaned_data["kind"]].game, form.result
    book = browsers.settled(request).book_id
    # The form seeds the id, so a repeat adds one result. Other figures are not a repeat.
    game_id = tokens.game_id(book, form.cleaned_data["token"], game.kind, repr(form.result))
    with database.alone_with(book):
        if not StoredGame.objects.filter(id=game_id).exists():
            access.allow_new_game(request, book)
            storage.insert(book, game_id, results.record(game, day, totals, id=game_id, note=note))
    return game_id


@require_http_methods(["GET", "HEAD", "POST"])
def correct(request: HttpRequest, game_id: str) -> HttpResponse:
    opened = access.open_game(request, game_id, or_result=True)
    sheet = opened.sheet
    if sheet.result is None:
        raise Http404
    initial = initial_for(sheet.result) | {"after": sheet.setup_id, "token": tokens.new_token()}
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
