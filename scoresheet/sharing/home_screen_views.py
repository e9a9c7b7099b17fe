"""The home-screen app: how to add it and carry games over, and its dialog for files."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from ..book import own_sheets, storage
from ..frame import browsers


@require_safe
def steps(request: HttpRequest) -> HttpResponse:
    book = browsers.book(request)
    context = {
        "has_games": storage.games_of(book).exists() or bool(own_sheets.listed(book)),
        "address": request.get_host() + reverse("home"),
    }
    return render(request, "sharing/home_screen.html", context)


@require_safe
def file_dialog(request: HttpRequest) -> HttpResponse:
    return render(request, "sharing/file_dialog.html")
