"""The replies that several views share. Each is a fragment for htmx, or else a whole page."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django_htmx.http import HttpResponseClientRedirect, trigger_client_event
from django_htmx.middleware import HtmxDetails

from .. import access, tokens
from ..display import pickers, status, tables
from ..storage import Table


class Request(HttpRequest):
    htmx: HtmxDetails


def sheet(
    request: Request, table: Table, outcome: dict[str, Any] | None = None, code: int = 200
) -> HttpResponse:
    document = table.document
    version = pickers.version(table.sheet)
    context = {
        "table": table,
        "url": reverse("sheet", args=[table.id]),
        "grid": tables.for_sheet(table.sheet),
        "status": status.of(document),
        "outcome": outcome,
        "previous": None if document.moves else access.previous_game(request, table),
        "asked_for": request.path == _address(table),
        "new_token": tokens.new_token(),
        "pickers_version": version,
    }
    if request.headers.get("Scoresheet-Pickers") != version:
        context["pickers"] = pickers.for_sheet(table.sheet).values()
    template = "sheet/update.html" if request.htmx else "sheet/page.html"
    response = render(request, template, context, status=code)
    response["Scoresheet-Reply"] = "sheet"
    access.settle_draft_cookie(request, response, table)
    return response


def panel(
    request: Request, template: str, context: dict[str, Any], code: int = 200
) -> HttpResponse:
    frame = "frames/dialog.html" if request.htmx else "frames/panel_page.html"
    return render(request, template, {"frame": frame, **context}, status=code)


def back_to_sheet(request: Request, table: Table) -> HttpResponse:
    access.make_current(request, table)
    if request.htmx:
        response = trigger_client_event(HttpResponse(status=204), "game-changed")
    else:
        response = redirect(_address(table))
    access.settle_draft_cookie(request, response, table)
    return response


def switch_to(request: Request, table: Table) -> HttpResponse:
    access.make_current(request, table)
    return (
        HttpResponseClientRedirect(_address(table)) if request.htmx else redirect(_address(table))
    )


def _address(table: Table) -> str:
    return reverse("game", args=[table.sheet.game.key])
