"""Answering with a PDF, or where there can be none with a page for the browser to print."""

from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.http import content_disposition_header

from ..hosting import limits
from . import pdf


def reply(
    request: HttpRequest,
    file_name: str,
    make: Callable[[], pdf.Pdf],
    page: Callable[[Exception | None, int], HttpResponse],
) -> HttpResponse:
    """The PDF from `make`. Failing that, `page` is given the problem and the status code."""
    if settings.ON_DEVICE:  # WeasyPrint cannot run in a browser
        return page(None, 200)
    try:
        limits.pdf(request)
        made = make()
    except limits.Exceeded as problem:
        return page(problem, 429)
    except pdf.Unavailable as problem:
        return page(problem, 503)
    if made.missing_glyphs:  # the browser that shows a name can print it too
        return page(made.lack, 200)
    headers = {"Content-Disposition": content_disposition_header(False, file_name)}
    return HttpResponse(made.content, content_type="application/pdf", headers=headers)


def from_templates(
    request: HttpRequest, file_name: str, as_pdf: str, in_browser: str, context: dict[str, object]
) -> HttpResponse:
    return reply(
        request,
        file_name,
        lambda: pdf.renderer.render(render_to_string(as_pdf, context)),
        lambda why, code: render(request, in_browser, context | {"problem": why}, status=code),
    )
