"""Invitations to a table, and the guests who come by them."""

from datetime import datetime, timedelta

from django.db.models import F, Max, Min, QuerySet
from django.db.models.functions import Greatest
from django.utils import timezone

from ..hosting import database
from ..models import FOREVER, Device, Guest, Invitation, Role, StoredGame, Table
from . import guest_copies, news, tables, tokens

TONIGHT = timedelta(hours=12)
LONGEST_PAUSE = timedelta(hours=1)  # in a game that keeps an invitation past its time
_TO_SEE_THE_RESULT = timedelta(minutes=10)


class Ended(Exception):
    """The invitation has ended, and never works again."""


def lasting_at(table_id: str) -> QuerySet[Invitation]:
    return Invitation.objects.filter(table=table_id, ended=False).order_by("number", "token")


def newest_number(table_id: str) -> int:
    """Games with at least this `invited` are open to all the table's guests. 0 if it has none."""
    newest: int = lasting_at(table_id).aggregate(newest=Max("number", default=0))["newest"]
    return newest


def of_a_sort(table_id: str, role: Role, *, forever: bool) -> QuerySet[Invitation]:
    found = lasting_at(table_id).filter(role=role)
    return found.filter(ends=FOREVER) if forever else found.exclude(ends=FOREVER)


def show(table_id: str, role: Role, *, forever: bool) -> Invitation:
    """The table's invitation of this sort, which is extended, or else a new one."""
    ends = FOREVER if forever else timezone.now() + TONIGHT
    with database.alone_with(table_id):
        end_those_over(table_id)
        alike = of_a_sort(table_id, role, forever=forever)
        alike.update(ends=ends, until=ends)
        invitation = alike.last() or _add(Table.objects.get(id=table_id), role, ends)
        _note_due(table_id)
        if forever and role == Role.SCORE:
            _set_apart(invitation.table)
    return invitation


def _set_apart(table: Table) -> None:
    """A standing group gets a table of its own, so that the book's first stays private."""
    if table.number == 1:
        home = tables.add(table.book_id)
        Table.objects.filter(id=table.id).update(number=home.number)
        Table.objects.filter(id=home.id).update(number=1)
        news.tell(Device.objects.filter(book=table.book_id, removed=False), "group")


def _add(table: Table, role: Role, ends: datetime) -> Invitation:
    number = table.invited + 1
    Table.objects.filter(id=table.id).update(invited=number)
    StoredGame.objects.filter(id=table.current_id).update(invited=number)
    token = f"{role.name.lower()}-{tokens.new_token()}"
    return table.invitations.create(token=token, role=role, number=number, ends=ends, until=ends)


def accept(device: Device, invitation: Invitation) -> None:
    """Seat the device at the invitation's table. One of the book's own is no guest there."""
    table_id = invitation.table_id
    end_those_over(table_id)
    with database.alone_with(table_id):
        if not lasting_at(table_id).filter(token=invitation.token).exists():
            raise Ended
        if invitation.table.book_id != device.book_id:
            admit(device, invitation)
        tables.sit(device.id, table_id)
        Device.objects.filter(id=device.id).update(news="")


def to_score_on(device: str, table_id: str) -> QuerySet[Guest]:
    """A guest's invitations that are good for another game, and not just to finish this one."""
    return tables.visits(device).filter(
        invitation__table=table_id, invitation__role=Role.SCORE, invitation__ends__gt=timezone.now()
    )


def came_by(device: str, table_id: str) -> Invitation | None:
    """The best of a guest's invitations that still lets others in."""
    visits = tables.visits(device).filter(invitation__until__gt=timezone.now())
    return lasting_at(table_id).filter(guests__in=visits).order_by("role", "until").last()


def admit(device: Device, invitation: Invitation) -> None:
    Guest.objects.update_or_create({"has_left": False}, device=device, invitation=invitation)


def leave(device: Device, table_id: str) -> None:
    with database.alone_with(table_id):
        visits = tables.visits(device.id).filter(invitation__table=table_id)
        if not visits.exists():
            return
        guest_copies.send(Table.objects.get(id=table_id).current_id, visits)
        visits.update(has_left=True)
        still_there = Guest.objects.filter(device__book=device.book_id, has_left=False)
        copies = StoredGame.objects.filter(book=device.book_id, frozen_by__table=table_id)
        copies.exclude(frozen_by__guests__in=still_there).update(frozen_by=None)
        tables.send_home(Device.objects.filter(id=device.id, table=table_id))
        tables.look_again(Table.objects.filter(id=table_id))


def end(table_id: str, invitations: QuerySet[Invitation]) -> bool:
    """End these invitations to a table for good. Says whether that sent anyone away."""
    with database.alone_with(table_id):
        ending = list(invitations.filter(ended=False).values_list("token", flat=True))
        if not ending:
            return False
        guests = Guest.objects.filter(invitation__in=ending, has_left=False)
        guest_copies.send(Table.objects.get(id=table_id).current_id, guests)
        Invitation.objects.filter(token__in=ending).update(ended=True)
        StoredGame.objects.filter(frozen_by__in=ending).update(frozen_by=None)
        staying = Guest.objects.filter(invitation__in=lasting_at(table_id), has_left=False)
        going = Device.objects.filter(id__in=guests.values("device"))
        going = going.exclude(id__in=staying.values("device"))
        news.tell(going, "invitation_over")
        tables.send_home(going.filter(table=table_id))
        _note_due(table_id)
        return going.exists()


def end_those_over(table_id: str) -> None:
    _end_by_itself(table_id, lasting_at(table_id).filter(until__lte=timezone.now()))


def end_overtime(table_id: str) -> None:
    """The game that was being played has been left, and so keeps no invitation going."""
    _end_by_itself(table_id, lasting_at(table_id).filter(ends__lte=timezone.now()))
    if lasting_at(table_id).filter(until__gt=F("ends")).update(until=F("ends")):
        _note_due(table_id)


def play_on(table_id: str, *, is_finished: bool) -> None:
    """After a score near an invitation's end: it lasts as long as the game that is being played."""
    now = timezone.now()
    with database.alone_with(table_id):
        lasting = lasting_at(table_id).filter(until__gt=now)
        if is_finished:
            last_look = now + _TO_SEE_THE_RESULT
            lasting.filter(until__gt=last_look).update(until=Greatest("ends", last_look))
        else:
            lasting.update(until=Greatest("ends", now + LONGEST_PAUSE))
        Table.objects.filter(id=table_id).update(due=_earliest_end(table_id))


def _end_by_itself(table_id: str, invitations: QuerySet[Invitation]) -> None:
    if invitations.exists() and end(table_id, invitations):
        news.tell(Device.objects.filter(book__tables=table_id, removed=False), "guests_gone")


def _note_due(table_id: str) -> None:
    tables.look_again(Table.objects.filter(id=table_id), due=_earliest_end(table_id))


def _earliest_end(table_id: str) -> datetime | None:
    earliest: datetime | None = lasting_at(table_id).aggregate(due=Min("until"))["due"]
    return earliest
