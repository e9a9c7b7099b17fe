"""Replies that are a fragment for htmx, and otherwise a whole page."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django_htmx.http import HttpResponseClientRedirect
from django_htmx.middleware import HtmxDetails


class Request(HttpRequest):
    htmx: HtmxDetails


def go_to(request: Request, url: str) -> HttpResponse:
    return HttpResponseClientRedirect(url) if request.htmx else redirect(url)


def panel(
    request: Request, template: str, context: dict[str, Any], code: int = 200
) -> HttpResponse:
    frame = "frame/dialog.html" if request.htmx else "frame/panel_page.html"
    response = render(
        request, template, {"frame": frame, "request": request, **context}, status=code
    )
    response["Scoresheet-Reply"] = "panel"
    return response
