"""A row for each player of each game, kept in step with the game's summary.

A seat's `person` is `rules.players.person` of its name, which never has a space. An unnamed seat
is "seat 2" and a computer "computer best", in every language, so neither is taken for somebody.
"""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from django.db.models import Count, OuterRef, QuerySet, Subquery

from rules.players import LEVELS, Player, person
from rules.registry import GAMES
from rules.sheet import Sheet

from ..models import Seat, StoredGame
from . import summaries
from .summaries import Result, Summary

OUTDATED = "?"  # as a seat's scale: an upgrade asks for the game's rows to be derived again
# Games that start together, as one day's results do, are in the order of their first seats.
FIRST = Subquery(Seat.objects.filter(game_id=OuterRef("id")).order_by("id").values("id")[:1])

_UNNAMED = re.compile(r"seat (-?\d+)")
_COMPUTER = re.compile(rf"computer ({'|'.join(LEVELS)})(\(\d+\))?")


def is_somebody(who: str) -> bool:
    return not (_UNNAMED.fullmatch(who) or is_computer(who))


def is_computer(who: str) -> bool:
    return bool(_COMPUTER.fullmatch(who))


def called(who: str, name: str) -> str:
    """The name to show for a seat's person, in the reader's language if nobody typed one."""
    if unnamed := _UNNAMED.fullmatch(who):
        return Player(int(unnamed[1])).called
    if computer := _COMPUTER.fullmatch(who):
        return f"{LEVELS[computer[1]]} {computer[2] or ''}".strip()
    return name


def differ(before: Sheet, after: Sheet) -> bool:
    """Whether a change reaches the rows. An ordinary score does not, and so costs no query."""
    return before.finished or after.finished or before.players != after.players


def add(games: Iterable[StoredGame]) -> None:
    Seat.objects.bulk_create(seat for game in games for seat in _seats_of(game))


def rewrite(game_id: str) -> None:
    """The rows keep their ids, which put the results of one day in order."""
    before = Seat.objects.filter(game_id=game_id)
    ids = dict(before.values_list("player", "id"))
    before.delete()
    seats = _seats_of(StoredGame.objects.defer("text").get(id=game_id))
    for seat in seats:
        seat.pk = ids.get(seat.player)
    Seat.objects.bulk_create(seats)


def _seats_of(game: StoredGame) -> list[Seat]:
    shared = {"game_id": game.id, "book": game.book_id, "kind": game.kind, "started": game.started}
    return [Seat(**shared, **row) for row in rows(game.summary)]


def at(games: QuerySet[StoredGame]) -> QuerySet[Seat]:
    return Seat.objects.filter(game_id__in=games.values("id"))


def of_book(book: str) -> QuerySet[Seat]:
    """Those of all its games, read in one sweep where `at` would look up each game's."""
    deleted = StoredGame.objects.filter(book=book, deleted__isnull=False)
    return Seat.objects.filter(book=book).exclude(game_id__in=deleted.values("id"))


def usual_scale(held: QuerySet[Seat], kind: str) -> str:
    return usual_scales(held, [kind])[kind]


def usual_scales(held: QuerySet[Seat], kinds: Iterable[str]) -> dict[str, str]:
    """The key that a result takes if it names none: the book's most played, or the default."""
    defaults = {kind: GAMES[kind].scale({}).key if kind in GAMES else "" for kind in kinds}
    in_doubt = [kind for kind in defaults if kind not in GAMES or GAMES[kind].scale_options]
    stated = held.filter(kind__in=in_doubt, counts=True).exclude(scale="")
    played = stated.values_list("kind", "scale").annotate(Count("game", distinct=True))
    ranks = sorted((games, key == defaults[kind], key, kind) for kind, key, games in played)
    return defaults | {kind: key for _games, _is_default, key, kind in ranks}


def rows(summary: Summary) -> Iterator[dict[str, Any]]:
    results = sorted(summaries.as_written(summary), key=lambda result: result.id)
    is_played_out = summary["finished"] and not (summary["ended"] or "is_undecided" in summary)
    counted = [result for result in results if is_played_out and result.played_out]
    taken: set[str] = set()
    for result in results:
        who, name = _identify(result, taken)
        taken.add(who)
        row = {
            "player": result.id,
            "person": who,
            "name": name,
            "formerly": result.formerly,
            "is_person": bool(result.name) and not result.computer,
            "date": summary["date"] or None,
            "scale": summary.get("scale", ""),
            "counts": result in counted,
        }
        yield row | _outcome(result, contested=len(counted) > 1) if result in counted else row


def _identify(result: Result, taken: set[str]) -> tuple[str, str]:
    """Who sits here, and their name. A second Ada in one game is "Ada (2)", as on the sheet."""
    if not result.name:
        return f"seat {result.id}", ""
    name, number = result.name, 1
    who = f"computer {result.computer}" if result.computer else person(name)
    first = who
    while who in taken:
        number += 1
        name, who = f"{result.name} ({number})", f"{first}({number})"
    return who, name


def _outcome(result: Result, *, contested: bool) -> dict[str, Any]:
    return {
        "total": result.total,
        "place": result.place,
        "contested": contested,
        "won": contested and result.place == 1,
        "bonuses": result.bonuses,
        "bonus_chances": result.bonus_chances,
        "alikes": result.alikes,
        "boxes": result.boxes or None,
    }


SEATS_READ = 2000  # the latest; hundreds of games, and still quick


def known_names(games: QuerySet[StoredGame]) -> list[str]:
    """Each person once, by their latest spelling. Whoever played last comes first."""
    seats = at(games).filter(is_person=True)
    latest = seats.order_by("-started", "-game__changed", "player")
    names: dict[str, str] = {}
    for who, name in latest.values_list("person", "name")[:SEATS_READ]:
        names.setdefault(who, name)
    return list(names.values())
