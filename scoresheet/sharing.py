"""Links that let other devices score or watch, and that follow a table from game to game."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from rules.document import Document

from . import database, storage, tokens
from .models import Holding, Key, Role, StoredGame
from .storage import Table

EVENING = timedelta(hours=12)  # a table left for longer than this starts its next game unshared


def links(table: Table) -> dict[Role, Key]:
    keys = Key.objects.filter(game_id=table.id, revoked=False, role__lt=Role.OWN)
    return {Role(key.role): key for key in keys}


def link(table: Table, role: Role) -> Key:
    with database.alone_with(table.id):
        StoredGame.objects.filter(id=table.id).update(shared=True)
        if existing := links(table).get(role):
            return existing
        token = tokens.GUEST_PREFIXES[role] + tokens.new_token()
        return Key.objects.create(token=token, game_id=table.id, role=role, link=tokens.new_token())


@transaction.atomic
def revoke(table: Table, role: Role) -> None:
    """Also shuts out the devices that have used the link, in every game that it led to."""
    if key := links(table).get(role):
        Key.objects.filter(link=key.link).update(revoked=True)
        Holding.objects.filter(key__link=key.link).delete()


def follow(token: str) -> Table | None:
    """The game that a link opens now: a guest's link moves on with the table."""
    if tokens.guest_role(token) and (key := Key.objects.filter(token=token).first()):
        family = Key.objects.filter(link=key.link, game__deleted=None)
        token = (family.filter(game__successor="").first() or family.last() or key).token
    table = storage.find(token)
    if table:
        StoredGame.objects.filter(id=table.id).update(shared=True)
    return table


@transaction.atomic
def start_next(table: Table, seed: str, document: Document) -> Table:
    """Start the game after this one. A shared table takes its links and its devices along."""
    at_the_table = StoredGame.objects.filter(
        id=table.id, shared=True, changed__gt=timezone.now() - EVENING
    )
    if not at_the_table.exists():
        return storage.create(seed, document)
    keys = list(Key.objects.filter(game_id=table.id, revoked=False).order_by("-role"))
    heirs = {
        key.token: tokens.GUEST_PREFIXES.get(Role(key.role), "") + tokens.derive(key.token, seed)
        for key in keys
    }
    new = storage.create(heirs[keys[0].token], document)
    Key.objects.bulk_create(
        [Key(token=heirs[k.token], game_id=new.id, role=k.role, link=k.link) for k in keys[1:]],
        ignore_conflicts=True,
    )
    Holding.objects.bulk_create(
        [
            Holding(
                browser=old.browser,
                game_id=new.id,
                key_id=heirs[old.key_id],
                opened=timezone.now(),
                is_news=True,
            )
            for old in Holding.objects.filter(game_id=table.id, deleted=None)
        ],
        ignore_conflicts=True,
    )
    at_the_table.update(successor=new.id)
    StoredGame.objects.filter(id=new.id).update(shared=True)
    return storage.find(heirs[table.token]) or new


@transaction.atomic
def go_back(left: Table, earlier: Table) -> None:
    """Bringing back the game before a shared one takes the other devices along too."""
    if left.id != earlier.id and (earlier.successor == left.id or left.successor == earlier.id):
        StoredGame.objects.filter(id=earlier.id).update(successor="")
        StoredGame.objects.filter(id=left.id).update(successor=earlier.id)
        Holding.objects.filter(game_id=earlier.id).update(is_news=True)
