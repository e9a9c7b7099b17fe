"""A book's devices: adding, naming and removing one, and the recovery code."""

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from rules.players import isolated

from ..book import codes, devices, invitations, tables, tokens
from ..frame import browsers, clock
from ..frame.forms import TokenForm
from ..hosting import limits
from ..models import Device, Invitation
from ..printing import paper, paper_size
from . import device_names, links
from .forms import MAX_DEVICE_NAME, DeviceNameForm


@require_POST
def add(request: HttpRequest) -> HttpResponse:
    limits.new_code(request)
    code = codes.for_a_device(browsers.settled(request).book_id)
    device_names.give_one(request)
    context = {
        "typed": code.typed,
        **links.remedy(request),
        **links.context(request, code.link_token),
    }
    return render(request, "sharing/add_device.html", context)


@require_POST
def rename(request: HttpRequest, device_id: str) -> HttpResponse:
    named = get_object_or_404(devices.of_book(browsers.book(request)), id=device_id)
    form = DeviceNameForm(request.POST)
    if form.is_valid():
        Device.objects.filter(id=named.id).update(name=form.cleaned_data["name"])
    else:
        text = _("A device’s name has 1 to %(most)s characters.")
        messages.error(request, text % {"most": MAX_DEVICE_NAME})
    return redirect("book")


@require_http_methods(["GET", "HEAD", "POST"])
def remove(request: HttpRequest, device_id: str) -> HttpResponse:
    """Whoever has the device may know the book's other secrets, so those can go with it."""
    own = browsers.device(request)
    others = Device.objects.filter(book=own.book_id).exclude(id=own.id).select_related("book")
    device = get_object_or_404(others, id=device_id)
    if request.method != "POST":
        if device.removed:
            return redirect("book")
        context = {
            "name": devices.called(device),
            "has_recovery": bool(device.book.recovery),
            "has_invitations": Invitation.objects.filter(table__book=own.book_id, ended=False),
            "seed": tokens.new_token(),
        }
        return render(request, "sharing/remove_device.html", context)
    done = _("%(device)s has been removed.") % {"device": isolated(devices.called(device))}
    with transaction.atomic():
        devices.remove(device)
        if "end_invitations" in request.POST:
            for table in tables.of_book(own.book_id):
                invitations.end(table.id, invitations.lasting_at(table.id))
        if "new_code" in request.POST:
            return new_recovery_code(request, after="" if device.removed else done)
    if not device.removed:
        messages.success(request, done)
    return redirect("book")


@require_POST
def new_recovery_code(request: HttpRequest, after: str = "") -> HttpResponse:
    form = TokenForm(request.POST)
    if not form.is_valid():
        raise BadRequest
    device = browsers.settled(request)
    # With the device's secret, so that nobody can work the code out from a page's token.
    seed = tokens.derive(browsers.secret(request), form.cleaned_data["token"])
    code = codes.for_recovery(device.book_id, seed)
    device_names.give_one(request)
    return render(request, "sharing/recovery.html", {"code": code, "after": after})


@require_POST
def print_recovery_code(request: HttpRequest) -> HttpResponse:
    """The server has only a hash of the code, so the page that shows it posts it."""
    code = request.POST.get("code", "")
    if codes.find(code) != codes.Way(browsers.book(request)):
        raise BadRequest
    context = {
        "code": code,
        "address": links.address(request),
        "today": clock.now(request).date(),
        "paper": paper_size.for_browser(request),
        **links.context(request, code),
    }
    templates = "sharing/recovery_pdf.html", "sharing/recovery_in_browser.html"
    return paper.from_templates(request, "scoresheet-recovery-code.pdf", *templates, context)
