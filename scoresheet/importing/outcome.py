"""Showing an import's outcome after a redirect, so that Back and Reload send nothing."""

from typing import Any

from django.core import signing
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from ..past import views

COOKIE = "scoresheet_import"


def redirect_with(request: HttpRequest, outcome: dict[str, Any]) -> HttpResponse:
    response = redirect("import")
    value = signing.dumps(outcome, salt=COOKIE, compress=True)
    response.set_cookie(
        COOKIE, value, 60, httponly=True, samesite="Lax", secure=request.is_secure()
    )
    return response


def show(request: HttpRequest) -> HttpResponse:
    """The list with the outcome of the import just made, once; otherwise the plain list."""
    try:
        outcome = signing.loads(request.COOKIES.get(COOKIE, ""), salt=COOKIE)
    except signing.BadSignature:
        return redirect("past")
    response = views.show_list(request, **outcome)
    response.delete_cookie(COOKIE, samesite="Lax")
    return response
