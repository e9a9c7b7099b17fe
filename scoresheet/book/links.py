"""Links that let other devices score or watch, and the games that take a table's devices along."""

from django.utils import timezone

from ..hosting import database
from ..models import Holding, Key, Link, Member, Role, Table
from . import storage, tables, tokens
from .storage import Gone, OpenGame


def links(opened: OpenGame) -> dict[Role, Link]:
    found = Link.objects.filter(table=opened.table, revoked=False).order_by("token")
    return {Role(link.role): link for link in found}


def link(opened: OpenGame, role: Role) -> Link:
    with database.alone_with(opened.table):
        welcome(opened)
        tables.turn_to(opened.table, opened.id)  # or the link would open another game
        if found := links(opened).get(role):
            return found
        new = Link.objects.create(token=tokens.guest_token(role), table_id=opened.table, role=role)
        new.keys.create(token=new.token, game_id=opened.id, role=role)
        return new


def revoke(opened: OpenGame, role: Role) -> None:
    """End a link, and shut out the devices that have used it, in every game that it led to."""
    with database.alone_with(opened.table):
        ended = Link.objects.filter(table=opened.table, role=role)
        ended.update(revoked=True)
        for link in ended:
            link.keys.update(revoked=True)
        Holding.objects.filter(key__given_by__in=ended).delete()
        members = Member.objects.filter(link__in=ended)
        browsers = list(members.values_list("browser", flat=True))
        members.delete()
    for browser in browsers:
        tables.go_home(browser)


def follow(token: str) -> OpenGame | None:
    """The game that a link opens now: for a guest, the table's current one.

    A key to any game that a link has led to counts as that link, as version 1 showed those.
    """
    given_by = Key.objects.filter(token=token).values_list("given_by", flat=True).first()
    if link := Link.objects.filter(token=given_by or token).first():
        with database.alone_with(link.table_id):
            link = Link.objects.select_related("table").get(token=link.token)
            if link.revoked or link.table.current_id is None:
                raise Gone
            token = tables.key_to(link.table.current_id, link).token
    return storage.find(token)


def welcome(opened: OpenGame, guest: str = "") -> None:
    """Note that a link to the game's table was shown, or used by a guest's browser."""
    lone_guest = guest if guest and tables.is_quiet(opened.table, to=guest) else ""
    table = Table.objects.filter(id=opened.table)
    table.update(shared=True, invited=timezone.now(), lone_guest=lone_guest)
