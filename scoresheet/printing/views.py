"""Print: the choices, their preview, and the PDF."""

from django.conf import settings
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from rules.document import Document

from ..book import evenings
from ..frame import access, preferences
from ..frame.dialogs import Request
from ..models import Role
from ..sheet import replies
from . import paper, paper_size, pdf
from .evening import lay_out
from .forms import PrintForm
from .layouts import Printout


@require_safe
def choose(request: Request, game_id: str) -> HttpResponse:
    opened = access.open_game(request, game_id, Role.WATCH, or_result=True)
    initial = {"paper": paper_size.for_browser(request), "large": preferences.large_print(request)}
    form = PrintForm(opened.document, initial=initial)
    if not settings.ON_DEVICE:
        pdf.renderer.wake()
    has_evening = len(evenings.of(opened).games) > 1
    context = {"form": form, "has_evening": has_evening}
    return replies.panel(request, opened, "printing/print.html", context)


@require_safe
def preview(request: Request, game_id: str) -> HttpResponse:
    """One page of what the choices would print, as HTML."""
    form = _filled_in(
        request, access.open_game(request, game_id, Role.WATCH, or_result=True).document
    )
    context: dict[str, object] = {"form": form}
    if form.is_valid():
        shown = Paginator(form.printout.pages, 1).get_page(request.GET.get("page"))
        context |= {"printout": form.printout, "shown": shown}
    return render(request, "printing/preview.html", context)


@require_safe
def download(request: Request, game_id: str) -> HttpResponse:
    opened = access.open_game(request, game_id, Role.WATCH, or_result=True)
    form = _filled_in(request, opened.document)
    if not form.is_valid():
        return replies.panel(request, opened, "printing/print.html", {"form": form}, 400)
    return _as_pdf(request, form)


def blank(request: Request, document: Document) -> HttpResponse:
    """A blank sheet of a game that is not stored, for which there is nothing to choose."""
    data = {"layout": "blank", "paper": paper_size.for_browser(request)}
    form = PrintForm(document, data, in_browser=settings.ON_DEVICE)
    form.full_clean()
    return _as_pdf(request, form)


def _as_pdf(request: Request, form: PrintForm) -> HttpResponse:
    printout = form.printout

    def instead(problem: Exception | None, code: int) -> HttpResponse:
        if problem:
            upright = PrintForm(form.document, form.data, in_browser=True)
            if upright.is_valid():  # it may take more pages than there can be
                return _for_the_browser(request, upright.printout, problem, code)
        return _for_the_browser(request, printout, problem, code)

    return paper.reply(request, printout.file_name, lambda: pdf.render(printout), instead)


def _filled_in(request: Request, document: Document) -> PrintForm:
    data = {"layout": "current", "paper": paper_size.for_browser(request)} | request.GET.dict()
    return PrintForm(document, data, in_browser=settings.ON_DEVICE)


def _for_the_browser(
    request: Request, printout: Printout, problem: Exception | None = None, code: int = 200
) -> HttpResponse:
    context = {"printout": printout, "large_print": printout.choices.large, "problem": problem}
    return render(request, "printing/in_browser.html", context, status=code)


@require_safe
def evening(request: Request, game_id: str) -> HttpResponse:
    opened = access.open_game(request, game_id, Role.WATCH)
    size = request.GET.get("paper", "")
    if size not in paper_size.MILLIMETRES:
        size = paper_size.for_browser(request)
    page = lay_out(evenings.of(opened), size)
    templates = "printing/evening_pdf.html", "printing/evening_in_browser.html"
    return paper.from_templates(request, page.file_name, *templates, {"printout": page})
