"""Adding a typed result once, however often its form is sent."""

from rules.document import Document

from ..book import storage, summaries, tokens, twins
from ..book.storage import OpenGame
from ..models import Seat, StoredGame


def added_by(book: str, token: str) -> tuple[list[StoredGame], str]:
    """The results that one page's form has added, and the id for its next."""
    added: list[StoredGame] = []
    while True:
        game_id = tokens.game_id(book, token, str(len(added)))
        game = StoredGame.objects.filter(id=game_id).first()
        if game is None:
            return added, game_id
        added.append(game)


def is_repeat(earlier: OpenGame, typed: Document) -> bool:
    as_saved = (earlier.document.start.result, earlier.sheet.result)
    return earlier.sheet.game.kind == typed.sheet.game.kind and typed.sheet.result in as_saved


def only_mends(earlier: OpenGame, typed: Document) -> bool:
    """With the same totals, a name, the date or the game has been put right."""
    return _totals(earlier.document) == _totals(typed)


def is_plainly_another(earlier: OpenGame, typed: Document) -> bool:
    return len(_totals(typed)) > 1 and set(_totals(typed)).isdisjoint(_totals(earlier.document))


def _totals(document: Document) -> list[int]:
    return sorted(standing.total for standing in document.sheet.standings)


def by_another_route(book: str, typed: Document) -> OpenGame | None:
    """The same game, scored on a sheet or imported. Equal results that were typed here are two."""
    kind, summary = typed.sheet.game.kind, summaries.summarise(typed)
    that_day = Seat.objects.filter(kind=kind, date=typed.day).values("game")
    finder = twins.Finder(twins.held_in(storage.games_of(book).filter(id__in=that_day)))
    marks = twins.marks_of(summary)
    while twin := finder.take(marks, lambda held: twins.could_be(held, kind, summary)):
        opened = storage.as_stored(StoredGame.objects.get(id=twin.id))
        if not (opened.sheet.result and opened.document.id == opened.id):
            return opened
    return None
