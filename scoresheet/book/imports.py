"""A book's imports. Each can be undone, and a spreadsheet's can be replaced by a later one."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import islice
from typing import TypeVar

from django.db.models import QuerySet
from django.utils import timezone

from rules.document import Document

from ..hosting import database
from ..models import Import, StoredGame
from . import deleting, intake, storage, summaries, tokens
from .intake import Report

# So many games are written in one transaction. Other tables' scores are saved between two.
_AT_ONCE = 100

Item = TypeVar("Item")


def standing(book: str) -> QuerySet[Import]:
    """The latest first."""
    return Import.objects.filter(book=book, undone=False, replaced_by="").order_by("-made")


def origins_in(book: str) -> set[str]:
    return set(storage.games_of(book).values_list("origin", flat=True))


def record(book: str, name: str, report: Report) -> Import | None:
    """Of an import of game files."""
    if not report.origins:
        return None
    return _begin(book, name, games=report.origins, displaced=report.displaced)


def store_results(
    book: str, name: str, new: Sequence[Document], replacing: Sequence[Import], kept: set[str]
) -> Import:
    """Add results that the book lacks, and delete the games of `replacing` that are not `kept`.

    It is recorded first, so one that is cut short can be undone, or finished by importing again.
    """
    earlier = {origin for each in replacing for origin in each.games} & origins_in(book)
    games = [*map(summaries.origin, new), *(earlier & kept)]
    with database.alone_with(book):
        intake.check_room(book, max(0, len(new) - len(earlier - kept)))
        made = _begin(book, name, games=games, displaced=[*earlier - kept], is_spreadsheet=True)
        standing(book).filter(id__in=[each.id for each in replacing]).update(replaced_by=made.id)
    _delete(book, made.displaced)
    for batch in _batches(new):
        intake.store_results(book, [*map(intake.arrival_of, batch)])
    return made


def undo(made: Import) -> None:
    """Its games are deleted as any are, so no browser's copy brings them back."""
    book = made.book_id
    replaced = Import.objects.filter(book=book, replaced_by=made.id)
    _delete(book, set(made.games).difference(*(each.games for each in replaced)))
    for batch in _batches(made.displaced):
        deleting.recoverable(book).filter(origin__in=batch).update(deleted=None)
    with database.alone_with(book):
        replaced.update(replaced_by="")
        Import.objects.filter(id=made.id).update(undone=True, name="", games=[], displaced=[])


def carry(source: str, book: str, origins: Collection[str]) -> None:
    """The imports of games that were brought from another book come with them."""
    brought = set(origins)
    for made in standing(source):
        if games := [origin for origin in made.games if origin in brought]:
            made.id, made.book_id, made.games, made.displaced = tokens.new_token(), book, games, []
            made.save(force_insert=True)


def _begin(book: str, name: str, **columns: object) -> Import:
    shown = "".join(filter(str.isprintable, name))[:200]
    return Import.objects.create(
        id=tokens.new_token(), book_id=book, name=shown, made=timezone.now(), **columns
    )


def _delete(book: str, origins: Iterable[str]) -> None:
    for batch in _batches(origins):
        games = StoredGame.objects.filter(book=book, origin__in=batch)
        ids = [id for id, deleted in games.values_list("id", "deleted") if not deleted]
        games = StoredGame.objects.filter(id__in=ids)
        for game in games.exclude(table=None):  # it has been played on since
            deleting.delete(game)
        games.filter(table=None).update(deleted=timezone.now())


def _batches(items: Iterable[Item]) -> Iterator[list[Item]]:
    rest = iter(items)
    return iter(lambda: list(islice(rest, _AT_ONCE)), [])
