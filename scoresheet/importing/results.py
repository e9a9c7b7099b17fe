"""Taking in the results that a spreadsheet has, apart from those that are here already."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from django.http import HttpRequest

from rules.document import Document
from rules.errors import Refusal
from rules.results import record

from ..book import intake, summaries, tokens, twins
from ..book.intake import Report
from ..frame import access, browsers
from ..hosting import limits
from .spreadsheets import grouping, reading
from .spreadsheets.cells import Row
from .spreadsheets.grouping import Score
from .spreadsheets.own_games import Missing


@dataclass
class Plan:
    """What an import would do."""

    skipped: list[Row]
    new: list[Document] = field(default_factory=list)
    known: int = 0
    unfinished: int = 0
    missing: Counter[str] = field(default_factory=Counter)  # games, by the name of their sheet
    ended_early: int = 0  # that are not here, whether they are taken or not


def plan(request: HttpRequest, found: reading.Reading, with_ended_early: bool) -> Plan:
    made = Plan(found.skipped)
    games = []
    for game in found.games:
        if any(score.unfinished for score in game):
            made.unfinished += 1
        else:
            games.append(game)
    marks = [twins.mark(str(game[0].day or ""), _totals(game)) for game in games]
    documents = list(_documents(games, marks))
    origins = [summaries.origin(document) for document in documents]
    in_the_book = twins.held_in(access.games(request))
    held = {game.origin for game in in_the_book}
    by_other_routes = held - set(origins)
    finder = twins.Finder(game for game in in_the_book if game.origin in by_other_routes)
    for game, mark, document, origin in zip(games, marks, documents, origins, strict=True):
        if origin in held or finder.take([mark]):
            made.known += 1
        elif isinstance(game[0].game, Missing):
            made.missing[str(game[0].game.name)] += 1
        else:
            made.ended_early += game[0].ended_early
            if with_ended_early or not game[0].ended_early:
                made.new.append(document)
    return made


def carry_out(request: HttpRequest, made: Plan) -> Report:
    games = [intake.arrival_of(document) for document in made.new]
    limits.games_brought_in(request, [len(game["text"]) for game in games])
    report = intake.store(browsers.settled(request).book_id, games)
    report.known += made.known
    return report


def document_of(game: list[Score], id: str = "") -> Document:
    first = game[0]
    note = grouping.note_of(game)
    try:
        return record(first.game, first.day, _totals(game), id=id, note=note, options=first.options)
    except Refusal as refusal:
        raise first.row.fault(refusal.code, refusal.text) from None


def _totals(game: list[Score]) -> list[tuple[str, int]]:
    return [(score.name, score.total or 0) for score in game]


def _documents(games: list[list[Score]], marks: list[str]) -> Iterable[Document]:
    """With ids that the same rows get again, so that a result is known even once corrected."""
    seen: Counter[str] = Counter()
    for game, mark in zip(games, marks, strict=True):
        seen[mark] += 1
        yield document_of(game, tokens.derive(mark, str(seen[mark]))[:24])
