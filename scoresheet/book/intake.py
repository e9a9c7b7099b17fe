"""Games that come into a book from elsewhere. Each is there once, by its origin."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from django.db.models import Min, QuerySet
from django.utils import timezone

from rules import game_file
from rules.box.declaration import Declaration
from rules.document import Document
from rules.errors import Refusal
from rules.moves import Note
from rules.notes import clean_note

from ..hosting import database, limits
from ..models import StoredGame
from . import deleting, own_sheets, seats, storage, tokens, twins

# A game that is ready to be stored, as its columns. Thousands of documents would fill the memory.
Arrival = dict[str, Any]
_COLUMNS = ("text", "revision", "fingerprint", "summary", "kind", "label", "origin", "started")


@dataclass
class Report:
    added: int = 0
    updated: int = 0
    replaced: int = 0  # results, by their sheets
    removed: int = 0  # with the import that this one replaces
    known: int = 0
    clashing: int = 0
    overfull: int = 0
    new_sheets: list[str] = field(default_factory=list)  # their names
    known_sheets: int = 0
    has_games: bool = True
    origins: list[str] = field(default_factory=list)  # of the games that it added
    displaced: list[str] = field(default_factory=list)  # the origins of the replaced results


def arrival_of(document: Document) -> Arrival:
    return storage.new_columns(document, game_file.write(document))


def arrivals_from(games: QuerySet[StoredGame]) -> list[Arrival]:
    """Those of another book. The order of their seats is that of one day's results."""
    rows = games.alias(seat=Min("seats")).order_by("started", "seat").values(*_COLUMNS)
    return [{**row, "changed": timezone.now()} for row in rows]


def store_once(
    book: str, games: list[Arrival], sheets: Sequence[Declaration] = (), *, revive: bool = True
) -> Report:
    """As `store`, but a game that the book has by another route counts once.

    A sheet takes the place of its result, which is deleted. A result leaves the book's game be.
    """
    pairs = _twins(book, games, revive)
    known = {origin for origin, (game, _twin) in pairs.items() if "is_result" in game["summary"]}
    replaced = [twin.id for origin, (_game, twin) in pairs.items() if origin not in known]
    others = [game for game in games if game["origin"] not in known]
    report = store(book, others, sheets, revive=revive, replacing=replaced)
    report.has_games |= bool(known)
    report.known += len(games) - len(others)
    report.added = max(0, report.added - len(replaced))
    report.replaced = len(replaced)
    report.displaced = [
        twin.origin for origin, (_game, twin) in pairs.items() if origin not in known
    ]
    for origin, (game, twin) in pairs.items():
        if game["summary"]["note"] != twin.summary["note"]:
            kept = storage.games_of(book).filter(origin=twin.origin if origin in known else origin)
            _add_note(kept, game["summary"]["note"] if origin in known else twin.summary["note"])
    return report


def _twins(book: str, games: list[Arrival], revive: bool) -> dict[str, tuple[Arrival, twins.Held]]:
    """The new arrivals that have a twin in the book, by their origins."""
    arriving = {game["origin"]: game for game in games}
    rows = storage.games_of(book) if revive else StoredGame.objects.filter(book=book)
    held = set(rows.values_list("origin", flat=True))
    new = [game for origin, game in arriving.items() if origin not in held]
    alike = storage.games_of(book).filter(kind__in={game["kind"] for game in new})
    if not any("is_result" in game["summary"] for game in new):
        alike = alike.filter(summary__has_key="is_result")
    finder = twins.Finder(game for game in twins.held_in(alike) if game.origin not in arriving)
    pairs = {}
    for game in new:
        fits = partial(twins.could_be, kind=game["kind"], summary=game["summary"])
        if twin := finder.take(twins.marks_of(game["summary"]), fits):
            pairs[game["origin"]] = game, twin
    return pairs


def _add_note(kept: QuerySet[StoredGame], note: str) -> None:
    """The note of a twin that is dropped."""

    def edit(document: Document) -> Document:
        if note in document.sheet.note:
            return document
        both = clean_note(f"{document.sheet.note}\n{note}")
        return document.take(Note(id=tokens.new_move_id(), note=both))

    if game := kept.filter(frozen_by=None).first():
        with suppress(Refusal):  # there is no room for it
            storage.change(storage.as_stored(game), edit)


def store(
    book: str,
    games: list[Arrival],
    sheets: Sequence[Declaration] = (),
    *,
    revive: bool = True,
    replacing: Sequence[str] = (),
) -> Report:
    """With `revive`, games that the book has deleted come back. Past a limit, nothing changes."""
    report = Report(has_games=bool(games) or not sheets)
    with database.alone_with(book):
        StoredGame.objects.filter(id__in=replacing).update(deleted=timezone.now())
        # Sheets come first, as the games may have earlier editions.
        report.new_sheets = own_sheets.take(book, sheets)
        report.known_sheets = len(sheets) - len(report.new_sheets)
        revived = deleting.revive(book, {game["origin"] for game in games}) if revive else set()
        held = dict(StoredGame.objects.filter(book=book).values_list("origin", "id"))
        fresh: dict[str, Arrival] = {}
        for game in games:
            if game["origin"] not in held:
                fresh.setdefault(game["origin"], game)
        if fresh or revived:
            limits.games_kept(storage.games_of(book).count() + len(fresh))
        held |= _add(book, list(fresh.values()))
        report.added = len(fresh)
        report.origins = [*fresh, *(origin for origin, id in held.items() if id in revived)]
    # A merge replays both copies, so it must not keep other writers waiting.
    for game in games:
        if fresh.get(game["origin"]) is not game:
            _merge(held[game["origin"]], game["text"], report, revived)
    return report


def store_results(book: str, games: list[Arrival]) -> None:
    """As `store`, at a cost that does not grow with the book. One that it has is left as it is."""
    origins = [game["origin"] for game in games]
    with database.alone_with(book):
        same = StoredGame.objects.filter(book=book, origin__in=origins)
        held = dict(same.values_list("origin", "deleted"))
        # A deleted one makes way, as the file may have been corrected since.
        if deleted := [origin for origin, when in held.items() if when]:
            deleting.make_way(StoredGame.objects.filter(book=book, origin__in=deleted))
        _add(book, [game for game in games if held.get(game["origin"], True)])


def check_room(book: str, games: int) -> None:
    if games:
        limits.games_kept(storage.games_of(book).count() + games)


def _add(book: str, games: list[Arrival]) -> dict[str, str]:
    """Returns the id of each, by its origin."""
    rows = [
        StoredGame(id=tokens.game_id(tokens.new_token()), book_id=book, **game) for game in games
    ]
    StoredGame.objects.bulk_create(rows)
    seats.add(rows)
    return {row.origin: row.id for row in rows}


def _merge(game_id: str, text: str, report: Report, revived: set[str]) -> None:
    stored = StoredGame.objects.get(id=game_id)
    grown = False
    refusals: list[Refusal] = []
    if stored.text != text and not (stored.deleted or stored.frozen_by_id):
        try:
            merge = storage.Merge(game_file.read(text))
            grown = storage.change(storage.as_stored(stored), merge).text != stored.text
            refusals = merge.refusals
        except Refusal as refusal:
            refusals = [refusal]
    if any(refusal.code in ("too_large", "too_many_moves") for refusal in refusals):
        report.overfull += 1
    elif refusals:
        report.clashing += 1
    if game_id in revived:
        revived.remove(game_id)
        report.added += 1
    elif grown:
        report.updated += 1
    elif not refusals:
        report.known += 1
