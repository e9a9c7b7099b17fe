"""Statistics: the ranking, each person's page, and merging names."""

from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from rules.errors import Refusal

from ..book import seats
from ..frame import access
from ..printing import paper, paper_size
from . import merging, people, ranking, scope, statistics

PAGE = 100


@require_safe
def ranked(request: HttpRequest) -> HttpResponse:
    context = _ranked(request) | {"query": request.GET}
    return render(request, "standings/statistics.html", context)


@require_safe
def on_paper(request: HttpRequest) -> HttpResponse:
    context = _ranked(request) | {"paper": paper_size.for_browser(request)}
    templates = "standings/pdf.html", "standings/in_browser.html"
    return paper.from_templates(request, "standings.pdf", *templates, context)


def _ranked(request: HttpRequest) -> dict[str, Any]:
    held = seats.at(access.games(request))
    today = scope.today(request)
    chosen = scope.choose(request.GET, held, held, today)
    sort = request.GET.get("sort", "")
    ranked = ranking.rank(held, chosen, sort)
    page = Paginator(ranked.lines, PAGE).get_page(request.GET.get("page"))
    return {"scope": chosen, "standings": ranked, "page": page, "today": today}


@require_safe
def person(request: HttpRequest) -> HttpResponse:
    key = people.key_of(request.GET.get("person", ""))
    held = seats.at(access.games(request))
    own = held.filter(person=key)
    if (someone := people.among(own).get(key)) is None:
        return _nobody(request)
    chosen = scope.choose(request.GET, own, held, scope.today(request))
    context = {
        "person": someone,
        "scope": chosen,
        "record": statistics.record(own, chosen, key),
        "aliases": merging.aliases(own),
    }
    return render(request, "standings/person.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
def merge(request: HttpRequest) -> HttpResponse:
    """Asks into which name, says what would change, and then does it."""
    asked = request.POST if request.method == "POST" else request.GET
    held = seats.at(access.games(request))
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
    theirs = seats.at(access.games(request)).filter(person=key)
    merging.separate(theirs, name)
    return _to_person(key) if theirs.exists() else redirect("statistics")


def _to_person(name: str) -> HttpResponse:
    return redirect(reverse("person", query={"person": people.key_of(name)}))


def _nobody(request: HttpRequest) -> HttpResponse:
    return render(request, "standings/nobody.html", status=404)
