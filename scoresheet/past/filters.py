"""Narrowing the list of past games to a person, a game and a year."""

from dataclasses import asdict, dataclass
from typing import NamedTuple, Self

from django.db.models import Exists, OuterRef, QuerySet
from django.http import QueryDict

from ..book import titles
from ..models import Seat, StoredGame
from ..standings import people, scope

MOST_PEOPLE = 200


class Choices(NamedTuple):
    people: list[tuple[str, str]]
    kinds: list[tuple[str, str]]
    years: list[str]


@dataclass(frozen=True)
class Filters:
    person: str = ""
    game: str = ""
    year: str = ""

    @classmethod
    def read(cls, asked: QueryDict) -> Self:
        year = asked.get("year", "")
        return cls(
            person=people.key_of(asked.get("person", "")),
            game=asked.get("game", ""),
            year=year if scope.YEAR.fullmatch(year) else "",
        )

    @property
    def query(self) -> QueryDict:
        query = QueryDict(mutable=True)
        query.update({key: value for key, value in asdict(self).items() if value})
        return query

    def narrow(self, games: QuerySet[StoredGame]) -> QuerySet[StoredGame]:
        if not self.query:
            return games
        seats = Seat.objects.filter(game_id=OuterRef("id"))
        if self.game:
            seats = seats.filter(kind=self.game)
        if self.person:
            seats = seats.filter(person=self.person)
        if self.year:
            seats = seats.filter(scope.year(int(self.year)).covers)
        return games.filter(Exists(seats))

    def choices(self, games: QuerySet[StoredGame]) -> Choices:
        """What these games offer, and whatever is chosen already."""
        seats = Seat.objects.filter(game_id__in=games.values("id"))
        # Counting their games would take twice as long, so each kind in each year counts once.
        rows = list(seats.values_list("person", "name", "kind", scope.YEAR_OF_SEAT).distinct())
        everyone = people.named((key, name, 1) for key, name, _kind, _year in rows)
        keys = {*list(everyone)[:MOST_PEOPLE], self.person} - {""}
        names = [(key, everyone[key].name if key in everyone else key) for key in keys]
        kinds = titles.of_kinds({self.game, *(row[2] for row in rows)}, seats)
        if self.game:
            kinds.setdefault(self.game, self.game)
        years = {self.year, *(row[3] or "" for row in rows)} - {""}
        return Choices(
            people=sorted(names, key=lambda pair: pair[1].casefold()),
            kinds=list(kinds.items()),
            years=sorted(years, reverse=True),
        )
