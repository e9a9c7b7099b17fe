"""A page that was left open over an upgrade reloads itself."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.urls import is_valid_path
from django_htmx.http import HttpResponseClientRefresh

from ..hosting import View

# These are answered all the same, so that waiting scores are saved. Their sheet has the reload.
_REPLY_WITH_A_SHEET = {"moves", "hand_in", "sheet", "watch"}


def is_outdated(request: HttpRequest) -> bool:
    version = request.headers.get("Scoresheet-Version")
    return "HX-Request" in request.headers and version != settings.PAGE_VERSION


def reload_outdated_pages(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        if is_outdated(request):
            route = is_valid_path(request.path_info)
            if not route or route.url_name not in _REPLY_WITH_A_SHEET:
                return HttpResponseClientRefresh()
        return get_response(request)

    return middleware
