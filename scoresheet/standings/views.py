"""The standings, each person's page, and merging names."""

from datetime import date
from typing import Any

from django.core.paginator import Paginator
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from rules.errors import Refusal

from ..book import rivalry, seats
from ..frame import browsers
from ..models import Seat
from ..printing import paper, paper_size
from . import best_games, history, merging, people, ranking, scope, stamps, statistics, wording

PAGE = 100


@require_safe
def ranked(request: HttpRequest) -> HttpResponse:
    """An open page polls this, and hears nothing new while its stamp holds."""
    today = scope.today(request)
    stamp = stamps.of(browsers.book(request), today)
    if request.headers.get("Scoresheet-Shown") == stamp:
        return HttpResponse(status=204)
    context = _ranked(request, today) | {"query": request.GET, "stamp": stamp}
    return render(request, "standings/ranked.html", context)


@require_safe
def on_paper(request: HttpRequest) -> HttpResponse:
    context = _ranked(request, scope.today(request))
    templates = "standings/pdf.html", "standings/in_browser.html"
    return paper.from_templates(request, "standings.pdf", *templates, context)


def _ranked(request: HttpRequest, today: date) -> dict[str, Any]:
    whole = seats.of_book(browsers.book(request))
    held, rivals = _between(whole, request.GET.get("between", ""))
    chosen = scope.choose(request.GET, held, whole, today)
    ranked = ranking.rank(held, chosen, request.GET.get("sort", ""))
    page = Paginator(ranked.lines, PAGE).get_page(request.GET.get("page"))
    context = {
        "scope": chosen,
        "covered": wording.covered(chosen, rivals),
        "rivals": rivals,
        "remarks": wording.remarks(chosen, has_unranked=bool(ranked.unranked)),
        "standings": ranked,
        "lead": wording.lead(ranked.by_wins, chosen.period, today),
        "page": page,
        "rows": [(line, [(each, each.of(line)) for each in ranked.columns]) for line in page],
        "today": today,
        "paper": paper_size.for_browser(request),
    }
    if ranked.lines and page.number == 1:
        context["history"] = history.of(held, chosen, ranked)
        context["best_games"] = best_games.of_everyone(held, chosen, ranked)
    return context


def _between(held: QuerySet[Seat], game_id: str) -> tuple[QuerySet[Seat], list[str]]:
    """The games of just one game's players, and their names, if the book has others too."""
    here = rivalry.line_up(held.filter(game_id=game_id)) if game_id else []
    if not here:
        return held, []
    theirs = Q(game__in=rivalry.meetings(held, {seat.person for seat in here}))
    if not held.filter(~theirs, counts=True).exists():
        return held, []
    return held.filter(theirs), [seat.name for seat in here]


@require_safe
def person(request: HttpRequest) -> HttpResponse:
    key = people.key_of(request.GET.get("person", ""))
    held = seats.of_book(browsers.book(request))
    own = held.filter(person=key)
    someone, has_aliases = merging.look_up(own, key)
    if someone is None:
        return _nobody(request)
    chosen = scope.choose(request.GET, own, held, scope.today(request))
    record = statistics.record(own, chosen, key)
    context = {
        "person": someone,
        "scope": chosen,
        "covered": wording.covered(chosen),
        "remarks": wording.remarks(chosen) + (wording.remarks_on(record) if record else []),
        "record": record,
        "lead": wording.of_one(record.line) if record else "",
        "aliases": merging.aliases(own) if has_aliases else [],
    }
    return render(request, "standings/person.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
def merge(request: HttpRequest) -> HttpResponse:
    """Asks into which name, says what would change, and then does it."""
    asked = request.POST if request.method == "POST" else request.GET
    held = seats.of_book(browsers.book(request))
    everyone = people.among(held)
    wrong = everyone.get(people.key_of(asked.get("person", "")))
    into = asked.get("into")
    if wrong is None and request.method == "POST":  # a repeat
        return _to_person(into or "")
    if wrong is None or wrong.is_computer:
        return _nobody(request)
    context: dict[str, Any] = {"person": wrong, "typed": into or ""}
    try:
        if into is not None:
            theirs = held.filter(person=wrong.key)
            context["plan"] = plan = merging.plan(theirs, into, everyone)
            if request.method == "POST":
                merging.merge(plan)
                return _after_merging(wrong.key, plan)
    except Refusal as refusal:
        context["error"] = refusal
    context |= {"others": merging.suggestions(wrong, everyone.values()), "batch": merging.AT_ONCE}
    return render(
        request, "standings/merge.html", context, status=422 if "error" in context else 200
    )


def _after_merging(key: str, plan: merging.Plan) -> HttpResponse:
    if len(plan.changed) > merging.AT_ONCE:
        return redirect(reverse("merge", query={"person": key, "into": plan.name}))
    return _to_person(plan.name)


@require_POST
def separate(request: HttpRequest) -> HttpResponse:
    key = people.key_of(request.POST.get("person", ""))
    name = request.POST.get("name", "")
    theirs = seats.of_book(browsers.book(request)).filter(person=key)
    merging.separate(theirs, name)
    return _to_person(key) if theirs.exists() else redirect("statistics")


def _to_person(name: str) -> HttpResponse:
    return redirect(reverse("person", query={"person": people.key_of(name)}))


def _nobody(request: HttpRequest) -> HttpResponse:
    return render(request, "standings/nobody.html", status=404)
