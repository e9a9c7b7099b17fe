from dataclasses import replace

from rules.document import Document

from ..hosting import database
from ..models import Member, Role, Table
from . import storage, tables, tokens
from .storage import Gone, OpenGame


def start_after(
    browser: str, opened: OpenGame, seed: str, document: Document, *, separate: bool = False
) -> OpenGame:
    """Start the game after this one: at its table, unless that is quiet or has been left."""
    with database.alone_with(opened.table):
        member = tables.member_at(browser, opened.table)
        is_quiet = tables.is_quiet(opened.table, to=browser)
        if separate or is_quiet or member is None or member.role < Role.SCORE:
            return storage.create(tokens.derive(seed, "separate") if separate else seed, document)
        game_id = _just_begun(opened, document) or _add(member, opened, seed, document)
        if (found := storage.find(tables.key_to(game_id, member.link).token)) is None:
            raise Gone
        return found


def _just_begun(opened: OpenGame, document: Document) -> str | None:
    """The same next game, if someone else has started it: of two who tap Rematch, one follows."""
    blank = Table.objects.filter(id=opened.table, shared=True, current__revision=0)
    if game_id := blank.exclude(current=opened.id).values_list("current", flat=True).first():
        begun = storage.find(tables.key_to(game_id, None).token)
        wanted = document.start
        if begun and (begun.sheet.game, begun.sheet.setup) == (wanted.game, wanted.setup):
            return game_id
    return None


def _add(member: Member, opened: OpenGame, seed: str, document: Document) -> str:
    # A guest knows the seed, and must not be able to work out the owner's token from it.
    token = seed if opened.is_own else tokens.derive(tables.key_to(opened.id, None).token, seed)
    if storage.find(token) is None:  # else it is a repeat, and the table may have gone on
        new = storage.create(token, replace(document, table=member.table.label), opened.table)
        tables.turn_to(opened.table, new.id)
    return tokens.game_id(token)
