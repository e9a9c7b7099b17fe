"""The people in a book's games."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import Count, QuerySet

from rules.players import person

from ..book import seats
from ..models import Seat


@dataclass(frozen=True)
class Person:
    key: str
    name: str
    games: int

    @property
    def is_somebody(self) -> bool:
        return seats.is_somebody(self.key)

    @property
    def is_computer(self) -> bool:
        return seats.is_computer(self.key)


def among(found: QuerySet[Seat]) -> dict[str, Person]:
    return named(found.values_list("person", "name").annotate(Count("id")))


def named(spellings: Iterable[tuple[str, str, int]]) -> dict[str, Person]:
    """People by key, the most frequent first, from how often each was written in each way.

    They get their commonest spelling; among equals, Ada comes before ADA and ada.
    """
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for key, name, games in spellings:
        counts[key][name] += games
    people = []
    for key, names in counts.items():
        usual = max((games, name.istitle(), name) for name, games in names.items())[-1]
        people.append(Person(key, seats.called(key, usual), names.total()))
    people.sort(key=lambda someone: (not someone.is_somebody, -someone.games, someone.key))
    return {someone.key: someone for someone in people}


def key_of(asked: str) -> str:
    """The person that an address asks for, by key or by name."""
    return person(asked) if seats.is_somebody(asked) else asked
