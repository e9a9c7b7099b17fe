"""Your score book, and Delete my data."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods, require_safe

from ..book import deleting, devices, own_sheets, reminders, storage, tokens
from ..frame import browsers, clock
from ..hosting import database, kept_backups
from ..models import Book
from . import device_names
from .forms import MAX_DEVICE_NAME


@require_safe
def show(request: HttpRequest) -> HttpResponse:
    device = browsers.device(request)
    book = Book.objects.filter(id=device.book_id).first() or Book(id=device.book_id)
    device.name = device.name or device_names.guess(request)
    others = devices.of_book(book.id).exclude(id=device.id)
    zone = clock.now(request).tzinfo
    games = storage.worth_keeping(book.id).count()
    context = {
        "book": book,
        "games": games,
        "is_new": not (games or others),
        "not_in_the_copy": lambda: reminders.not_in_the_copy(book),
        "devices": [
            (each, devices.called(each), each.scored and each.scored.astimezone(zone).date())
            for each in (device, *others)
        ],
        "longest_name": MAX_DEVICE_NAME,
        "seed": tokens.new_token(),
        "messages": messages.get_messages(request),
    }
    return render(request, "sharing/book.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
def erase(request: HttpRequest) -> HttpResponse:
    """Only a book's last device erases it. Any other is removed from it."""
    device = browsers.device(request)
    if request.method != "POST":
        context = {
            "is_last": not devices.has_companions(device),
            "count": storage.worth_keeping(device.book_id).count(),
            "sheets": own_sheets.listed(device.book_id),
            "backup_days": kept_backups.DAYS if database.is_sqlite() else 0,
        }
        return render(request, "sharing/erase.html", context)
    with database.alone_with(device.book_id):
        # The page said which it would be, and a device may have left since.
        is_erased = not devices.has_companions(device) and "only_this_device" not in request.POST
        if devices.is_stored(device):
            devices.remove(device)
        if is_erased:
            deleting.erase_book(device.book_id)
    browsers.forget(request)
    context = {"is_erased": is_erased, "device_secret": "", "has_companions": False}
    response = render(request, "sharing/erased.html", context)
    response["Clear-Site-Data"] = '"storage"'  # for a browser without JavaScript
    return response
