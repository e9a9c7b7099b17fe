"""A device goes from its own book into another."""

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from ..models import Device, Guest, Table
from . import codes, deleting, devices, imports, intake, invitations, own_sheets, storage, tables


@transaction.atomic
def join(device: Device, way: codes.Way, *, bring: bool) -> intake.Report | None:
    """With `bring`, its games come along, and a book that is left with no device is erased."""
    codes.use(way)
    tables.get_up(device.id)
    report = _bring(device, way.book) if bring else None
    is_all_there = report is not None and not (report.clashing or report.overfull)
    if is_all_there and not devices.has_companions(device):
        deleting.erase_book(device.book_id)
    Guest.objects.filter(device=device.id, invitation__table__book=way.book).update(has_left=True)
    moved = Device.objects.filter(id=device.id)
    moved.update(
        book=way.book,
        former_book=device.book_id,
        added=timezone.now(),
        table=_where_it_plays(way.book),
        news="",
    )
    tables.look_again(Table.objects.filter(book__in=[device.book_id, way.book]))
    return report


@transaction.atomic
def absorb(device: Device, stand_in: Device) -> None:
    """Take over from the device that a browser was taken for while its cookie was lost."""
    if devices.has_companions(stand_in):
        return
    for visit in tables.visits(stand_in.id).exclude(invitation__table__book=device.book_id):
        invitations.admit(device, visit.invitation)
        if visit.invitation.table_id == stand_in.table_id:
            tables.sit(device.id, visit.invitation.table_id)
    join(stand_in, codes.Way(device.book_id), bring=True)
    Device.objects.filter(id=stand_in.id).update(removed=True, table=None)


def _bring(device: Device, book: str) -> intake.Report:
    games = storage.worth_keeping(device.book_id)
    sheets = [entry.declaration for entry in own_sheets.listed(device.book_id).values()]
    report = intake.store_once(book, intake.arrivals_from(games), sheets, revive=False)
    imports.carry(device.book_id, book, report.origins)
    return report


def _where_it_plays(book: str) -> Table | None:
    """The table of the book's latest score."""
    return tables.of_book(book).order_by(F("current__changed").desc(nulls_last=True)).first()
