"""Games in the database. A change is saved only if the revision that it read still holds."""

from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import cached_property
from typing import Any

from django.db import IntegrityError, connection, transaction
from django.db.models import Max, QuerySet
from django.utils import timezone

from rules import game_file
from rules.document import Document
from rules.errors import Malformed, Refusal
from rules.log import ends_the_game
from rules.sheet import Sheet
from rules.text import _

from ..models import Holding, Key, Role, StoredGame, Table
from . import replayed, seats, summaries, tokens

# Results are put in order within these, and one without a date is the oldest.
_EARLIEST, _LATEST = (datetime(year, 1, 1, tzinfo=UTC) for year in (1800, 3000))

_COLUMNS = (  # of a holding, as `_open` takes them
    "game_id",
    "key_id",
    "key__role",
    "game__text",
    "game__table__shared",
    "game__table_id",
    "game__table__current_id",
)
# Built once, because nearly every request starts from it.
_HELD = Holding.objects.filter(deleted=None, game__deleted=None).values_list(*_COLUMNS)


class Gone(Exception):
    """The game was deleted, or this key to it was revoked."""


class NoSheet(Exception):
    """A sheet was asked for, but the game is a result. The argument is its id."""


@dataclass(frozen=True)
class OpenGame:
    """A game, as opened with one of its keys."""

    id: str
    token: str
    text: str
    role: Role = Role.OWN
    shared: bool = False
    table: str = ""  # its id
    is_current: bool = True  # at its table
    stored: bool = True  # a draft is not, until its first change
    known: Document | None = None  # what the text says, if that is at hand

    @cached_property
    def document(self) -> Document:
        """Replayed only when asked for, so that a transaction can find a game without that."""
        return self.known or replayed.cache.read(self.text)

    @property
    def sheet(self) -> Sheet:
        return self.document.sheet

    @property
    def fingerprint(self) -> str:
        return summaries.fingerprint(self.document)

    @property
    def may_score(self) -> bool:
        return self.role >= Role.SCORE

    @property
    def is_own(self) -> bool:
        return self.role == Role.OWN


def draft(token: str, document: Document, table: str = "") -> OpenGame:
    """A game that is not stored yet. Without the id of a table, it will start one."""
    id = tokens.game_id(token)
    if not table:
        table = tokens.table_id(token)
        document = replace(document, table=table)
    document = replace(document, id=document.id or id)
    return OpenGame(id, token, game_file.write(document), table=table, stored=False, known=document)


def create(token: str, document: Document, table: str = "") -> OpenGame:
    """Store a new game. If this token has made one already, return that."""
    new = draft(token, document, table)
    if _insert(new):
        return replace(new, stored=True)
    if (found := find(token)) is None:
        raise Gone
    return found


def find(token: str) -> OpenGame | None:
    key = Key.objects.select_related("game__table").filter(token=token).first()
    if key is None:
        return None
    game = key.game
    if key.revoked or game.deleted:
        raise Gone
    return _open(
        game.id, token, key.role, game.text, game.table.shared, game.table_id, game.table.current_id
    )


def latest(opened: OpenGame) -> OpenGame:
    """The game as it is now, after whatever others have done to it meanwhile."""
    return find(opened.token) or opened


def holdings(browser: str, **only: object) -> QuerySet[Holding]:
    if not browser:
        return Holding.objects.none()
    return Holding.objects.filter(browser=browser, deleted=None, game__deleted=None, **only)


def first(held: QuerySet[Holding]) -> OpenGame | None:
    rows = held.values_list(*_COLUMNS)[:1]
    return _open(*rows[0]) if rows else None


def held_by(browser: str, game_id: str) -> OpenGame | None:
    rows = _HELD.filter(browser=browser, game_id=game_id)
    return _open(*rows[0]) if browser and rows else None


def fingerprint_of(token: str, *, live: bool) -> str | None:
    """None if the game is gone, or if a live page should now show another."""
    # SQL, because every shared device asks once a second and the ORM takes ten times as long.
    # A third join would take PostgreSQL longer to plan than the subquery does.
    sql = """
        SELECT g.fingerprint
        FROM scoresheet_key k JOIN scoresheet_storedgame g ON g.id = k.game_id
        WHERE k.token = %s AND NOT k.revoked AND g.deleted IS NULL
            AND (NOT %s OR g.id = (SELECT current_id FROM scoresheet_table WHERE id = g.table_id))
    """
    with connection.cursor() as cursor:
        cursor.execute(sql, [token, live])
        row = cursor.fetchone()
    return row[0] if row else None


def _open(
    id: str, token: str, role: int, text: str, shared: bool, table: str, current: str | None
) -> OpenGame:
    return OpenGame(id, token, text, Role(role), shared, table, is_current=current == id)


def change(opened: OpenGame, edit: Callable[[Document], Document]) -> OpenGame:
    """Apply `edit` to the latest state of the game, however many others are writing."""
    while True:
        document = edit(opened.document)
        if opened.stored and document is opened.document:
            return opened
        text = _longer_text(opened, document)
        changed = replace(opened, known=document, text=text, stored=True)
        saved = _update(changed, opened) if opened.stored else _insert(changed)
        if saved:
            replayed.cache.remember(changed.text, document, instead_of=opened.text)
            return changed
        if (found := find(opened.token)) is None:
            raise Gone
        opened = found


def _longer_text(opened: OpenGame, document: Document) -> str:
    """The text with the new moves. A single one must leave room to end the game."""
    moves = document.moves[len(opened.document.moves) :]
    text = game_file.append(opened.text, moves)
    is_full = len(text.encode()) > game_file.MAX_BYTES - game_file.ENDING_BYTES
    if is_full and len(moves) == 1 and not ends_the_game(moves[0]):
        words = _(
            "A game can be up to 1 MB, and the last of that is kept for ending it. "
            "Start a new game."
        )
        raise Malformed("too_large", words)
    return text


def take_copy(token: str, copy: Document, table: str = "") -> tuple[OpenGame, list[Refusal]]:
    """Take in a browser's copy. It can add moves to the stored game, and never removes one.

    A game that the server lacks is stored at `table`.
    """
    stored = find(token)
    if stored is None and tokens.guest_role(token):
        raise Gone
    if stored and not stored.may_score:
        return stored, []
    if not all(move.id for move in copy.moves):
        raise Malformed("malformed", _("A move in the copy has no id."))
    refusals: list[Refusal] = []

    def merge(document: Document) -> Document:
        nonlocal refusals
        if (copy.id, copy.start.game) != (document.id, document.start.game):
            raise Malformed("wrong_game", _("The copy is of another game."))
        if _continues(copy, document):  # so it has been judged already, and is taken whole
            refusals = []
            return replace(copy, started=document.started, table=document.table)
        merged, refusals = document.merge(copy.moves)
        return merged

    opened = change(stored or draft(token, copy, table), merge)
    return opened, refusals


def _continues(copy: Document, document: Document) -> bool:
    count = len(document.moves)
    same_start = copy.start.setup == document.start.setup
    return same_start and len(copy.moves) > count and copy.moves[:count] == document.moves


def start_time(document: Document) -> datetime:
    """The time by which games are put in order. One that is absent or absurd counts as now."""
    if document.sheet.result:
        return min(max(document.played or _EARLIEST, _EARLIEST), _LATEST)
    now = timezone.now()
    started = document.started
    if started is None or not 1970 < started.year <= now.year + 1:
        return now
    return min(now, started if started.tzinfo else started.replace(tzinfo=UTC))


def table_label(document: Document) -> str:
    """The label of a game's table. A game that names none is a table of its own."""
    return document.table or document.id


def new_columns(document: Document, text: str) -> dict[str, Any]:
    return {
        "text": text,
        "revision": len(document.moves),
        "fingerprint": summaries.fingerprint(document),
        "summary": summaries.summarise(document),
        "changed": timezone.now(),
        "kind": document.start.game.kind,
        "origin": summaries.origin(document),
        "started": start_time(document),
    }


def _insert(opened: OpenGame) -> bool:
    document, table = opened.document, opened.table
    columns = new_columns(document, opened.text) | {"table_id": table}
    try:
        with transaction.atomic():
            Table.objects.get_or_create(id=table, defaults={"label": table_label(document)})
            last = StoredGame.objects.filter(table=table).aggregate(n=Max("number", default=0))["n"]
            seats.add([StoredGame.objects.create(id=opened.id, number=last + 1, **columns)])
            Table.objects.filter(id=table, current=None).update(current=opened.id)
            Key.objects.create(token=opened.token, game_id=opened.id)
    except IntegrityError:
        return False
    return True


def _update(opened: OpenGame, before: OpenGame) -> bool:
    """Save the game, unless it has changed since `before` was read. Says whether it did."""
    unchanged = StoredGame.objects.filter(
        id=opened.id, revision=len(before.document.moves), deleted=None
    )
    summary = summaries.summarise(opened.document)
    redated = {"started": start_time(opened.document)} if opened.sheet.result else {}
    reseated = seats.differ(before.sheet, opened.sheet)
    with transaction.atomic() if reseated else nullcontext():
        saved = unchanged.update(
            text=opened.text,
            revision=len(opened.document.moves),
            fingerprint=opened.fingerprint,
            summary=summary,
            changed=timezone.now(),
            **redated,
        )
        if saved and reseated:
            seats.rewrite(opened.id)
    return saved > 0
