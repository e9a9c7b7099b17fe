"""Merging a misspelt name into another, and separating them again.

The name is corrected in each game, by a move, so a merge travels with every copy and export.
Only the browser's own games are changed.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from difflib import SequenceMatcher

from django.db.models import Count, Exists, OuterRef, QuerySet
from django.http import HttpRequest

from rules.document import Document
from rules.errors import Illegal, Refusal
from rules.players import clean_name, person
from rules.text import _

from ..book import storage, summaries, tokens
from ..frame import access
from ..models import Holding, Role, Seat, StoredGame
from .people import Person

AT_ONCE = 200  # each game is replayed, so more would keep a request waiting
SUGGESTED = 8
_COMPARED = 500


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


def plan(browser: str, theirs: QuerySet[Seat], typed: str, everyone: dict[str, Person]) -> Plan:
    """What giving these seats of one person another name would change."""
    name = clean_name(typed)
    key = person(name)
    both = Exists(Seat.objects.filter(game_id=OuterRef("game_id"), person=key))
    found = theirs.annotate(is_own=_owned_by(browser), both=both)
    rows = list(found.values_list("id", "person", "is_own", "both"))
    if not name or any(row[1] == key for row in rows):
        raise Illegal("same_person", _("Choose another name. Case and spacing do not matter."))
    own = [(id, has_both) for id, _person, is_own, has_both in rows if is_own]
    changed = [id for id, has_both in own if not has_both]
    name = everyone[key].name if key in everyone else name
    return Plan(name, changed, both_played=len(own) - len(changed), not_own=len(rows) - len(own))


def merge(request: HttpRequest, planned: Plan) -> None:
    batch = Seat.objects.filter(id__in=planned.changed[:AT_ONCE])
    _rename_all(request, batch, planned.name, summaries.MERGE + tokens.new_move_id())


def aliases(browser: str, theirs: QuerySet[Seat]) -> list[Alias]:
    """The names that were merged into the person of these seats."""
    merged = theirs.exclude(formerly=None).filter(_owned_by(browser)).order_by("formerly")
    return [
        Alias(name or "", name or str(_("Unnamed player")), games)
        for name, games in merged.values_list("formerly").annotate(Count("id"))
    ]


def separate(request: HttpRequest, theirs: QuerySet[Seat], name: str) -> None:
    merged = theirs.filter(_owned_by(access.browser(request)), formerly=name)
    _rename_all(request, merged[:AT_ONCE], name, tokens.new_move_id())


def _owned_by(browser: str) -> Exists:
    held = Holding.objects.filter(browser=browser, game_id=OuterRef("game_id"))
    return Exists(held.filter(key__role=Role.OWN))


def _rename_all(request: HttpRequest, seats: QuerySet[Seat], name: str, move_id: str) -> None:
    """A game that is too full for another move is reported, and does not hold up the others."""
    refusals = []
    for game_id, player in seats.values_list("game_id", "player"):
        try:
            _rename(request, game_id, player, name, f"{move_id}-{player}")
        except Refusal as refusal:
            refusals.append(refusal)
    if refusals:
        raise refusals[0]


def _rename(request: HttpRequest, game_id: str, player: int, name: str, move_id: str) -> None:
    def edit(document: Document) -> Document:
        if not any(p.id == player and p.name != name for p in document.sheet.players):
            return document  # another request was quicker
        return document.take(document.sheet.renaming(player, name, move_id))

    stored = StoredGame.objects.filter(id=game_id)
    last_played = stored.values_list("changed", flat=True).get()
    saved = storage.change(access.open_game(request, game_id, Role.OWN, or_result=True), edit)
    # This is not play, so it must not wake a table that has gone quiet.
    stored.filter(fingerprint=saved.fingerprint).update(changed=last_played)
