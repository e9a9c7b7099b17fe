"""Taking in the results that a spreadsheet has, apart from those that are here already."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from django.http import HttpRequest

from rules.document import Document
from rules.notes import MAX_NOTE
from rules.players import person
from rules.results import record

from ..book import imports, storage, summaries, tokens, twins
from ..book.intake import Report
from ..frame import browsers
from ..hosting import limits
from ..models import Import
from .spreadsheets.own_games import Missing
from .spreadsheets.reading import YES
from .spreadsheets.scores import Played
from .spreadsheets.whole import Spreadsheet

Totals = list[tuple[str, int]]


@dataclass
class Plan:
    """What an import would do."""

    new: list[tuple[Played, str]] = field(default_factory=list)  # with their ids
    kept: set[str] = field(default_factory=set)  # the origins of the file's games that are here
    known: int = 0
    unfinished: int = 0
    missing: Counter[str] = field(default_factory=Counter)  # games, by the name of their sheet
    ended_early: int = 0  # that are not here, whether they are taken or not
    earlier: list[Import] = field(default_factory=list)  # that this file seems to correct
    outdated: int = 0  # their games that it lacks
    replaces: bool = False

    @property
    def undated(self) -> int:
        return sum(game.day is None for game, _id in self.new)

    def documents(self, most: int | None = None) -> list[Document]:
        return [document_of(game, id) for game, id in self.new[:most]]


def plan(book: str, spreadsheet: Spreadsheet) -> Plan:
    games = [game for game in spreadsheet.games if not game.unfinished]
    marks = [twins.mark(str(game.day or ""), _totals(game)) for game in games]
    ids = list(_ids(marks))
    held = {game.origin: game for game in twins.held_in(storage.games_of(book))}
    has_results = any("is_result" in game.summary for game in held.values())
    origins = [
        summaries.origin(document_of(game, id)) if has_results else ""
        for game, id in zip(games, ids, strict=True)
    ]
    made = Plan(kept=held.keys() & origins, unfinished=len(spreadsheet.games) - len(games))
    made.earlier = list(_corrected(book, spreadsheet.name, games, held, made.kept))
    outdated = held.keys() & {origin for each in made.earlier for origin in each.games}
    outdated -= made.kept
    made.outdated = len(outdated)
    made.replaces = bool(outdated) and spreadsheet.answers.get("replace") == YES
    gone = made.kept | outdated if made.replaces else made.kept
    by_other_routes = twins.Finder(game for game in held.values() if game.origin not in gone)
    for game, mark, id, origin in zip(games, marks, ids, origins, strict=True):
        if origin in held or by_other_routes.take([mark]):
            made.known += 1
        elif isinstance(game.game, Missing):
            made.missing[str(game.game.name)] += 1
        else:
            made.ended_early += game.ended_early
            if spreadsheet.answers.get("ended early") == YES or not game.ended_early:
                made.new.append((game, id))
    return made


def carry_out(request: HttpRequest, name: str, made: Plan) -> tuple[Report, Import | None]:
    report = Report(added=len(made.new), known=made.known)
    if not (made.new or made.replaces):
        return report, None
    limits.games_brought_in(request, [0] * len(made.new))
    replacing = made.earlier if made.replaces else []
    report.removed = made.outdated if made.replaces else 0
    book = browsers.settled(request).book_id
    return report, imports.store_results(book, name, made.documents(), replacing, made.kept)


def document_of(game: Played, id: str = "") -> Document:
    note = "\n".join(game.notes)[:MAX_NOTE]
    return record(game.game, game.day, _totals(game), id=id, note=note, options=game.options)


def _totals(game: Played) -> Totals:
    return [(name, total or 0) for name, total in game.scores]


def _ids(marks: list[str]) -> Iterator[str]:
    """The same rows get them again, so that a result is known even once corrected."""
    seen: Counter[str] = Counter()
    for mark in marks:
        seen[mark] += 1
        yield tokens.derive(mark, str(seen[mark]))[:24]


def _corrected(
    book: str, name: str, games: list[Played], held: dict[str, twins.Held], origins: set[str]
) -> Iterator[Import]:
    """The imports that have much in common with these games, and also games that these lack."""
    ours: set[object] = set()
    for made in imports.standing(book).filter(is_spreadsheet=True):
        theirs = [held[origin] for origin in made.games if origin in held]
        if all(game.origin in origins for game in theirs):
            continue
        ours = ours or {key for g in games for key in _likeness(str(g.day or ""), _totals(g))}
        shared = 0
        for game in theirs:
            totals = [(result.name, result.total) for result in summaries.results(game.summary)]
            is_like = not ours.isdisjoint(_likeness(game.summary["date"], totals))
            shared += is_like or game.origin in origins
        if shared and (made.name == name or 2 * shared >= min(len(theirs), len(games))):
            yield made


def _likeness(day: str, totals: Totals) -> Iterator[object]:
    """What stays of a game when its date is corrected, or a name, or a player is added."""
    yield frozenset((person(name), total) for name, total in totals)
    if day:
        yield day, *sorted(total for _name, total in totals)
        yield from ((day, person(name), total) for name, total in totals)
