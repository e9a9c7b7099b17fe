"""A place in the list: its filters, its page and a game on it. Each action leads back there."""

import re

from django.http import HttpRequest, QueryDict
from django.urls import reverse

from .filters import Filters

_LINE = re.compile(r"game-[\w-]+", re.ASCII)


def of(asked: QueryDict) -> QueryDict:
    place = Filters.read(asked).query
    if page := asked.get("page"):
        place["page"] = page
    return place


def way_back(request: HttpRequest, **news: str) -> str:
    """The address of the place that a form's field or a link's parameter names."""
    named = request.POST.get("place") or request.GET.get("place", "")
    query, _hash, line = named[:1000].partition("#")
    place = of(QueryDict(query))
    place.update(news)
    return reverse("past", query=place, fragment=line if _LINE.fullmatch(line) else None)
