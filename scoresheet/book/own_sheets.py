"""A book's own sheets: those that it keeps, and those that it has met in its games."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property, lru_cache
from itertools import count

from django.db.models import Max, Min
from django.db.models.fields.json import KT
from django.utils import timezone
from django.utils.translation import gettext as _

from rules.box.declaration import Declaration
from rules.game import Game
from rules.game_file.sheet_format import read_sheet, write_sheet
from rules.games import own
from rules.players import MAX_NAME

from ..hosting import database, limits
from ..models import OwnSheet, StoredGame
from . import editions, storage

MOST = 50


@dataclass(frozen=True)
class Entry:
    """A sheet on the list. It is read only when asked for, which a list of names need not."""

    kind: str
    name: str
    edition: str
    used: datetime
    text: str = ""  # of one that is kept
    game_id: str = ""  # of a game that has it, if it is not

    @cached_property
    def declaration(self) -> Declaration:
        if self.text:
            return _read(self.text)
        game = StoredGame.objects.values_list("text", flat=True).get(id=self.game_id)
        return _read(json.dumps(json.loads(game)["sheet"]))

    @property
    def game(self) -> Game:
        return own.game_of(self.declaration)


def listed(book: str) -> dict[str, Entry]:
    """The latest edition of each name, by its kind. The one that was used last comes first."""
    met = _met(book)
    found = {entry.kind: entry for entry, _first in met}
    kept = set()
    for row in OwnSheet.objects.filter(book=book):
        played = [(entry, first) for entry, first in met if entry.kind == row.kind]
        found.pop(row.kind, None)
        if entry := _latest(row, played):
            found[row.kind] = entry
        if not row.removed:
            kept.add(row.kind)
    by_use = sorted(found.values(), key=lambda entry: entry.used, reverse=True)
    others = [entry.kind for entry in by_use if entry.kind not in kept]
    beyond = set(others[max(0, MOST - len(kept)) :])
    return {entry.kind: entry for entry in by_use if entry.kind not in beyond}


def _met(book: str) -> list[tuple[Entry, datetime]]:
    """Each edition in the book's games, and when it was first played. The latest comes last."""
    games = storage.games_of(book).filter(kind__startswith=own.KEY)
    named = games.annotate(name=KT("summary__sheet_name"), edition=KT("summary__edition"))
    rows = named.values_list("kind", "name", "edition").annotate(
        first=Min("started"), last=Max("started"), any_game=Max("id"), place=Max("number")
    )
    return [
        (Entry(kind, name, edition, last, game_id=game_id), first)
        for kind, name, edition, first, last, game_id, _place in rows.order_by("last", "place")
    ]


def _latest(row: OwnSheet, played: list[tuple[Entry, datetime]]) -> Entry | None:
    """Choose between a sheet that is kept and the editions of its name that were played.

    A rematch on an older edition does not undo a change. A kept edition that has never been played
    exists nowhere else, so another family's sheet of the same name must not replace it.
    """
    used = max([row.changed, *(entry.used for entry, _first in played)])
    if row.removed:
        return played[-1][0] if used > row.changed else None
    newer = [entry for entry, first in played if first > row.changed]
    if newer and any(entry.edition == row.edition for entry, _first in played):
        return newer[-1]
    return Entry(row.kind, row.name, row.edition, used, text=row.text)


@lru_cache(maxsize=2 * MOST)
def _read(text: str) -> Declaration:
    return read_sheet(json.loads(text))


def keep(book: str, declaration: Declaration) -> None:
    """Add a sheet to the list, in place of one of the same name. Raises `limits.Exceeded`."""
    with database.alone_with(book):
        others = OwnSheet.objects.filter(book=book, removed=False)
        check_room(others.exclude(kind=own.game_of(declaration).kind).count() + 1)
        _write(book, declaration, removed=False)


def check_room(sheets: int) -> None:
    if sheets > MOST:
        text = _("A score book can keep %(most)s own sheets. Remove one under “Your own sheets”.")
        raise limits.Exceeded(text % {"most": MOST})


def take(book: str, declarations: Sequence[Declaration]) -> list[str]:
    """Keep sheets that were handed over. One whose name another sheet has gets a number.

    Returns the names of those that are new here.
    """
    here = {kind: entry.edition for kind, entry in listed(book).items()}
    new = []
    for declaration in declarations:
        for named in with_numbers(declaration):
            game = own.game_of(named)
            if here.get(game.kind) in (None, editions.of(game)):
                break
        if game.kind not in here:
            keep(book, named)
            here[game.kind] = editions.of(game)
            new.append(str(named.name))
    return new


def with_numbers(declaration: Declaration) -> Iterable[Declaration]:
    """The sheet under its name, and then with (2), (3) and so on."""
    yield declaration
    for number in count(2):
        ending = f" ({number})"
        start = str(declaration.name)[: MAX_NAME - len(ending)].rstrip()
        yield replace(declaration, name=start + ending)


def remove(book: str, entry: Entry) -> None:
    """Take a sheet off the list. Its games stay, and the last one removed can be brought back."""
    declaration = entry.declaration
    with database.alone_with(book):
        played = storage.games_of(book).values("kind")
        OwnSheet.objects.filter(book=book, removed=True).exclude(kind__in=played).delete()
        _write(book, declaration, removed=True)


def removed(book: str, kind: str) -> Entry | None:
    row = OwnSheet.objects.filter(book=book, kind=kind, removed=True).first()
    return Entry(row.kind, row.name, row.edition, row.changed, text=row.text) if row else None


def _write(book: str, declaration: Declaration, *, removed: bool) -> None:
    game = own.game_of(declaration)
    columns = {
        "name": str(game.name),
        "edition": editions.of(game),
        "changed": timezone.now(),
        "removed": removed,
        "text": json.dumps(write_sheet(declaration)),
    }
    OwnSheet.objects.update_or_create(book_id=book, kind=game.kind, defaults=columns)
