"""Merging a misspelt name into another, and separating them again.

The name is corrected in each game, by a move, so a merge travels with every copy and export.
A guest's copy is left as it is while its invitation lasts.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from difflib import SequenceMatcher

from django.db.models import Count, Exists, OuterRef, QuerySet

from rules.document import Document
from rules.errors import Illegal, Refusal
from rules.players import clean_name, person
from rules.text import _

from ..book import storage, summaries, tokens
from ..models import Seat, StoredGame
from . import people
from .people import Person

AT_ONCE = 200  # each game is replayed, so more would keep a request waiting
SUGGESTED = 8
_COMPARED = 500
# A join would look up the game of every seat, merged or not.
_MAY_CHANGE = Exists(StoredGame.objects.filter(id=OuterRef("game_id"), frozen_by=None))


@dataclass(frozen=True)
class Plan:
    name: str
    changed: list[int]  # seats
    both_played: int  # in these games the two are plainly different people
    not_own: int


@dataclass(frozen=True)
class Alias:
    name: str  # as it was typed
    called: str
    games: int


def suggestions(wrong: Person, everyone: Iterable[Person]) -> list[Person]:
    """The likeliest names first."""
    others = [other for other in everyone if other.is_somebody and other != wrong][:_COMPARED]
    if wrong.is_somebody:
        others.sort(key=lambda other: -SequenceMatcher(None, wrong.key, other.key).ratio())
    return others[:SUGGESTED]


def plan(theirs: QuerySet[Seat], typed: str, everyone: dict[str, Person]) -> Plan:
    """What giving these seats of one person another name would change."""
    name = clean_name(typed)
    key = person(name)
    both = Exists(Seat.objects.filter(game_id=OuterRef("game_id"), person=key))
    found = theirs.annotate(is_own=_MAY_CHANGE, both=both)
    rows = list(found.values_list("id", "person", "is_own", "both"))
    if not name or any(row[1] == key for row in rows):
        raise Illegal("same_person", _("Choose another name. Case and spacing do not matter."))
    own = [(id, has_both) for id, _person, is_own, has_both in rows if is_own]
    changed = [id for id, has_both in own if not has_both]
    name = everyone[key].name if key in everyone else name
    return Plan(name, changed, both_played=len(own) - len(changed), not_own=len(rows) - len(own))


def merge(planned: Plan) -> None:
    batch = Seat.objects.filter(id__in=planned.changed[:AT_ONCE])
    renamings = [(*seat, planned.name) for seat in batch.values_list("game_id", "player")]
    _rename_all(renamings, summaries.MERGE + tokens.new_move_id())


def look_up(theirs: QuerySet[Seat], key: str) -> tuple[Person | None, bool]:
    """The person of these seats, and whether any name was merged into theirs."""
    rows = theirs.values_list("name").annotate(games=Count("id"), merged=Count("formerly"))
    found = people.named((key, name, games) for name, games, _merged in rows)
    return found.get(key), any(merged for _name, _games, merged in rows)


def aliases(theirs: QuerySet[Seat]) -> list[Alias]:
    """The names that were last merged into the person of these seats."""
    merged = theirs.exclude(formerly=None).filter(_MAY_CHANGE)
    spellings = merged.values_list("formerly").annotate(Count("id"))
    found = people.named((person(name or ""), name or "", games) for name, games in spellings)
    return [
        Alias(alias.name, alias.name or str(_("Unnamed player")), alias.games)
        for _key, alias in sorted(found.items())
    ]


def separate(theirs: QuerySet[Seat], name: str) -> None:
    """Each seat gets back its own spelling, and with it any merge that came before."""
    merged = theirs.exclude(formerly=None).filter(_MAY_CHANGE)
    seats = merged.values_list("game_id", "player", "formerly")
    renamings = [
        (game_id, player, former or "")
        for game_id, player, former in seats
        if person(former or "") == person(name)
    ]
    _rename_all(renamings[:AT_ONCE], tokens.new_move_id())


def _rename_all(renamings: Iterable[tuple[str, int, str]], move_id: str) -> None:
    """A game that is too full for another move is reported, and does not hold up the others."""
    refusals = []
    for game_id, player, name in renamings:
        try:
            _rename(game_id, player, name, f"{move_id}-{player}")
        except Refusal as refusal:
            refusals.append(refusal)
    if refusals:
        raise refusals[0]


def _rename(game_id: str, player: int, name: str, move_id: str) -> None:
    def edit(document: Document) -> Document:
        if not any(p.id == player and p.name != name for p in document.sheet.players):
            return document  # another request was quicker
        return document.take(document.sheet.renaming(player, name, move_id))

    storage.change(storage.as_stored(StoredGame.objects.get(id=game_id)), edit)
