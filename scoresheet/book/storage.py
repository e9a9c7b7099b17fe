"""Games in the database. A change is saved only if the revision that it read still holds."""

from collections.abc import Callable
from contextlib import nullcontext, suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import cached_property
from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from rules import game_file
from rules.document import Document
from rules.errors import Malformed, Refusal
from rules.log import ends_the_game
from rules.sheet import Sheet
from rules.text import _

from ..models import Role, Seat, StoredGame
from . import replayed, seats, summaries

# Results are put in order within these, and one without a date is the oldest.
_EARLIEST, _LATEST = (datetime(year, 1, 1, tzinfo=UTC) for year in (1800, 3000))
_SEATED_AT_ONCE = 100

Edit = Callable[[Document], Document]


class Gone(Exception):
    """The game was deleted."""


class NoSheet(Exception):
    """A sheet was asked for, but the game is a result. The argument is its id."""


@dataclass(frozen=True)
class OpenGame:
    """A game, as one device has opened it."""

    id: str
    text: str
    book: str  # the game's
    device: str = ""
    role: Role = Role.OWN
    is_own: bool = True  # it is in the device's book
    news: str = ""  # for the device
    has_companions: bool = False  # the device's book has others
    holds: str = ""  # as on the device
    signals: str = ""  # likewise
    has_company: bool = False  # another device at the table may score
    has_scored_lately: bool = False  # the device has, in this game
    table: str = ""
    table_number: int = 0  # only where its book has several tables
    stamp: str = ""  # the table's
    is_current: bool = False  # at its table
    sits_there: bool = False  # the device does
    shared: bool = False  # so its pages look out for others' moves
    has_invitations: bool = False
    one_ends_soon: bool = False
    stored: bool = True  # a draft is not, until its first change
    known: Document | None = None  # what the text says, if that is at hand

    @cached_property
    def document(self) -> Document:
        """Replayed only when asked for, so that a transaction can find a game without that."""
        return self.known or replayed.cache.read(self.text)

    @property
    def sheet(self) -> Sheet:
        return self.document.sheet

    @cached_property
    def fingerprint(self) -> str:
        return summaries.fingerprint(self.document)

    @property
    def shown(self) -> str:
        """What a page polls with, and hears nothing new while it holds."""
        return f"{self.id} {self.fingerprint} {self.stamp or '-'}"

    @property
    def may_score(self) -> bool:
        return self.role >= Role.SCORE

    @property
    def is_at_hand(self) -> bool:
        """Whether it is the game that the device finds when it opens the app."""
        return self.is_current and self.sits_there


def games_of(book: str) -> QuerySet[StoredGame]:
    return StoredGame.objects.filter(book=book, deleted=None)


UNPLAYED = Q(revision=0) | Q(summary__has_key="is_only_set_up")
BLANK = Q(revision=0, number__gt=0) & ~Q(summary__has_key="is_result")


def worth_keeping(book: str) -> QuerySet[StoredGame]:
    """Not the sheets that were opened at a table and left blank."""
    return games_of(book).exclude(BLANK)


def as_stored(game: StoredGame) -> OpenGame:
    """For work that the book does itself, and no device."""
    return OpenGame(game.id, game.text, game.book_id)


def insert(book: str, game_id: str, document: Document, **place: object) -> StoredGame:
    columns = new_columns(document, game_file.write(document))
    with transaction.atomic(savepoint=False):
        game = StoredGame.objects.create(id=game_id, book_id=book, **columns, **place)
        seats.add([game])
    return game


def latest(opened: OpenGame) -> OpenGame:
    """The game as it is now, after whatever others have done to it meanwhile."""
    texts = StoredGame.objects.filter(id=opened.id, deleted=None).values_list("text", flat=True)
    if text := texts.first():
        return replace(opened, text=text, known=None, stored=True)
    if opened.stored:
        raise Gone
    return opened


def change(opened: OpenGame, edit: Edit) -> OpenGame:
    """Apply `edit` to the latest state of the game, however many others are writing."""
    while True:
        document = edit(opened.document)
        if document is opened.document:
            return opened
        changed = replace(opened, known=document, text=_longer_text(opened, document))
        if _update(changed, opened):
            replayed.cache.remember(changed.text, document, instead_of=opened.text)
            return changed
        opened = latest(opened)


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


class Merge:
    """An edit that adds the moves of another copy, and never removes one."""

    def __init__(self, copy: Document) -> None:
        self.copy = copy
        self.refusals: list[Refusal] = []

    def __call__(self, document: Document) -> Document:
        copy = self.copy
        if (copy.id, copy.start.game) != (document.id, document.start.game):
            raise Malformed("wrong_game", _("The copy is of another game."))
        if _continues(copy, document):  # so it has been judged already, and is taken whole
            self.refusals = []
            return replace(copy, started=document.started, table=document.table)
        merged, self.refusals = document.merge(copy.moves)
        return merged


def _continues(copy: Document, document: Document) -> bool:
    count = len(document.moves)
    same_start = copy.start.setup == document.start.setup
    return same_start and len(copy.moves) > count and copy.moves[:count] == document.moves


def start_time(document: Document) -> datetime:
    """The time by which games are put in order. One that is absent or absurd counts as now."""
    if document.sheet.result:
        return min(max(document.played or _EARLIEST, _EARLIEST), _LATEST)
    now = timezone.now()
    started = document.played
    if started is None or not 1970 < started.year <= now.year + 1:
        return now
    return min(now, started if started.tzinfo else started.replace(tzinfo=UTC))


def label_of(document: Document) -> str:
    """What games played together share. A game that names no table is by itself."""
    return document.table or document.id


def new_columns(document: Document, text: str) -> dict[str, Any]:
    return {
        "text": text,
        "revision": len(document.moves),
        "fingerprint": summaries.fingerprint(document),
        "summary": summaries.summarise(document),
        "changed": timezone.now(),
        "kind": document.start.game.kind,
        "label": label_of(document),
        "origin": summaries.origin(document),
        "started": start_time(document),
    }


def _update(opened: OpenGame, before: OpenGame) -> bool:
    """Save the game, unless it has changed since `before` was read. Says whether it did."""
    unchanged = StoredGame.objects.filter(
        id=opened.id, revision=len(before.document.moves), deleted=None
    )
    is_redated = opened.document.played != before.document.played
    redated = {"started": start_time(opened.document)} if is_redated else {}
    reseated = is_redated or seats.differ(before.sheet, opened.sheet)
    summary = summaries.summarise(opened.document)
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


def fill_in_seats() -> None:
    """Summarise, date and seat the games that an upgrade has left without seats.

    It is no migration, because it needs today's rules and so today's tables in the database.
    """
    unseated = StoredGame.objects.filter(seats=None).exclude(kind="")
    ids = list(unseated.order_by("started", "number").values_list("id", flat=True))
    for first in range(0, len(ids), _SEATED_AT_ONCE):
        batch = StoredGame.objects.filter(id__in=ids[first : first + _SEATED_AT_ONCE])
        games = []
        for game in batch.order_by("started", "number"):
            try:
                document = game_file.read(game.text)
            except Refusal:
                continue  # one damaged game must not keep the others from opening
            game.summary, game.started = summaries.summarise(document), start_time(document)
            games.append(game)
        with transaction.atomic():
            StoredGame.objects.bulk_update(games, ["summary", "started"])
            seats.add(games)
    _renew_outdated_seats()


def _renew_outdated_seats() -> None:
    """These keep their games' dates and order, which deleting them would lose."""
    outdated = Seat.objects.filter(scale=seats.OUTDATED)
    ids = list(outdated.values_list("game_id", flat=True).distinct())
    for first in range(0, len(ids), _SEATED_AT_ONCE):
        with transaction.atomic():
            for game in StoredGame.objects.filter(id__in=ids[first : first + _SEATED_AT_ONCE]):
                with suppress(Refusal):  # a damaged game keeps the summary that it has
                    game.summary = summaries.summarise(game_file.read(game.text))
                    game.save(update_fields=["summary"])
                seats.rewrite(game.id)
