"""One page of the list, grouped by evening."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from itertools import groupby

from django.core.paginator import Page, Paginator
from django.db.models import QuerySet

from rules.evening import LONGEST_BREAK

from ..models import StoredGame
from . import listing
from .listing import PastGame


@dataclass(frozen=True)
class Evening:
    day: date | None  # on which it began
    games: list[PastGame]
    is_continued: bool = False  # from the page before
    continues: bool = False

    @property
    def title(self) -> str:
        """Empty unless all played the same, and then each line has its own."""
        titles = {game.full_title for game in self.games}
        return titles.pop() if len(titles) == 1 else ""


def page_of(
    games: QuerySet[StoredGame], number: str | int | None, *, holding: str = ""
) -> tuple["Page[str]", list[Evening]]:
    """The page that is `holding` a game, or else the one with that number."""
    ids = listing.ids_newest_first(games)
    if holding in ids:
        number = ids.index(holding) // listing.PAGE + 1
    page = Paginator(ids, listing.PAGE).get_page(number)
    # The games around the page say whether it cuts an evening, and on which day that began.
    around = ids[max(0, page.start_index() - 2) : page.end_index() + listing.PAGE]
    rows = StoredGame.objects.filter(id__in=around).values_list("started", *listing.COLUMNS)
    found = {row[1]: (row[0], listing.describe(row[1:])) for row in rows}
    played = [found[id] for id in around if id in found]
    days = _days_of_evenings(reversed(played))
    evenings = []
    for day, group in groupby((game for _started, game in played), lambda game: days[game.id]):
        whole = list(group)
        if shown := [game for game in whole if game.id in page.object_list]:
            evenings.append(Evening(day, shown, shown[0] != whole[0], shown[-1] != whole[-1]))
    return page, evenings


def by_date(games: Iterable[PastGame]) -> list[Evening]:
    return [Evening(day, list(group)) for day, group in groupby(games, lambda game: game.date)]


def _days_of_evenings(oldest_first: Iterable[tuple[datetime, PastGame]]) -> dict[str, date | None]:
    """Play that goes on past midnight stays with its evening. A result has no time of day."""
    days: dict[str, date | None] = {}
    began, latest = date.min, None
    for started, game in oldest_first:
        days[game.id] = game.date
        if game.date and not game.is_result:
            is_unbroken = latest is not None and started - latest <= LONGEST_BREAK
            if not (is_unbroken and game.date - began == timedelta(days=1)):
                began = game.date
            days[game.id], latest = began, started
    return days
