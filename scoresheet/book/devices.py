"""A book's devices."""

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from ..models import Book, Code, Device, Table
from . import invitations, tables, tokens


class Removed(Exception):
    """The device was removed from its book, and its secret no longer works."""


def find(device_id: str) -> Device:
    """One that the server does not know is not stored: it has an empty book, until a change."""
    found = Device.objects.filter(id=device_id).first()
    if found and found.removed:
        raise Removed
    return found or Device(id=device_id, book_id=tokens.book_id(device_id))


def is_stored(device: Device) -> bool:
    return device.added is not None


def is_known(device_id: str) -> bool:
    return Device.objects.filter(id=device_id, removed=False).exists()


def settled(device_id: str) -> Device:
    """The device, stored with a book of its own if it is new."""
    device = find(device_id)
    if not is_stored(device):
        device.added = timezone.now()
        with transaction.atomic():  # another request of the same browser may do the same
            Book.objects.bulk_create([Book(id=device.book_id)], ignore_conflicts=True)
            Device.objects.bulk_create([device], ignore_conflicts=True)
    return device


def of_book(book: str) -> QuerySet[Device]:
    return Device.objects.filter(book=book, removed=False).order_by("added", "id")


def has_companions(device: Device) -> bool:
    return is_stored(device) and of_book(device.book_id).exclude(id=device.id).exists()


@transaction.atomic
def remove(device: Device) -> None:
    """Shut a device out, with any code that it may have seen."""
    for table_id in list(tables.visits(device.id).values_list("invitation__table", flat=True)):
        invitations.leave(device, table_id)
    forgotten = {"table": None, "name": "", "news": "", "holds": ""}
    Device.objects.filter(id=device.id).update(removed=True, **forgotten)
    Code.objects.filter(book=device.book_id).update(used=True)
    tables.look_again(Table.objects.filter(book=device.book_id))


def called(device: Device) -> str:
    return device.name or _("A device")
