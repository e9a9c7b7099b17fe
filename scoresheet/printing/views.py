"""Print: the choices, their preview, and the PDF."""

from django.conf import settings
from django.core.paginator import Paginator
from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import translation
from django.views.decorators.http import require_safe

from rules.document import Document

from ..book import evenings
from ..frame import access, preferences
from ..frame.dialogs import Request
from ..models import Role
from ..sheet import replies
from . import pads, paper, paper_size, pdf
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
    context = {"form": form, "has_evening": has_evening, "has_pads": _has_pads(request)}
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

    response = paper.reply(request, printout.file_name, lambda: pdf.render(printout), instead)
    if _has_pads(request) and (pad := pads.same_as(printout, form.document.sheet.game)):
        response["Scoresheet-Pad"] = pad.file_name  # sw.js answers with that file, if it can get it
    return response


def _has_pads(request: Request) -> bool:
    """The static site's service worker says so, unless the site was written without Pango."""
    return settings.ON_DEVICE and "Scoresheet-Pads" in request.headers


@require_safe
def list_pads(request: Request) -> HttpResponse:
    """The site's plain list, as a page of the app: it works offline and in a home-screen app."""
    paper = _paper(request)
    papers = [(name, f"?paper={size}", size == paper) for size, name in paper_size.SIZES]
    context = pads.listing(paper, f"{reverse('home')}{pads.FOLDER}/") | {"papers": papers}
    return render(request, "printing/pads.html", context)


@require_safe
def pad_in_browser(request: Request, name: str) -> HttpResponse:
    """Stands in for a ready-made PDF that the service worker could not get."""
    pad = next((pad for pad in pads.every() if pad.file_name == name), None)
    if pad is None:
        raise Http404
    with translation.override(pad.language):
        return _for_the_browser(request, pad.lay_out())


def _paper(request: Request) -> str:
    size = request.GET.get("paper", "")
    return size if size in paper_size.MILLIMETRES else paper_size.for_browser(request)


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
    page = lay_out(evenings.of(opened), _paper(request))
    templates = "printing/evening_pdf.html", "printing/evening_in_browser.html"
    return paper.from_templates(request, page.file_name, *templates, {"printout": page})
