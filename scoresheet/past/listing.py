from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date

from django.core.paginator import Page, Paginator
from django.db.models import Exists, OuterRef, QuerySet
from django.utils.translation import gettext as _

from rules.options import Value
from rules.players import isolated
from rules.registry import GAMES
from rules.scales import Scale

from ..book import seats, storage, summaries, titles
from ..book.summaries import Result, Summary
from ..models import Seat, StoredGame, Table
from ..sheet.status import victory

PAGE = 25
# A game that was played on an unknown day comes last, not at the day of its import.
_UNDATED = Exists(Seat.objects.filter(game_id=OuterRef("id"), counts=True, date=None))
_NEWEST_FIRST = (_UNDATED.asc(), "-started", seats.FIRST.desc())
COLUMNS = ("id", "kind", "summary", "frozen_by")
Columns = tuple[str, str, Summary, str | None]


@dataclass(frozen=True)
class PastGame:
    id: str
    kind: str
    summary: Summary
    may_change: bool

    @property
    def title(self) -> str:
        return titles.of_game(self.kind, self.summary)

    @property
    def _scale(self) -> Scale | None:
        """If it is known, and the game has several."""
        has_several = self.kind in GAMES and GAMES[self.kind].scale_options
        key = self.summary.get("scale")
        return Scale.from_key(key) if has_several and key else None

    @property
    def scale_options(self) -> Mapping[str, Value]:
        return GAMES[self.kind].options_on(scale) if (scale := self._scale) else {}

    @property
    def scale_name(self) -> str:
        """Empty on the game's default scale."""
        return scale.name_among([GAMES[self.kind].scale({})]) if (scale := self._scale) else ""

    @property
    def has_coach(self) -> bool:
        if "no_coach" in self.summary:
            return False
        return GAMES[self.kind].has_coach if self.kind in GAMES else "sheet_name" in self.summary

    @property
    def date(self) -> date | None:
        return date.fromisoformat(self.summary["date"]) if self.summary["date"] else None

    @property
    def results(self) -> list[Result]:
        return summaries.results(self.summary)

    @property
    def outcome(self) -> str:
        if not self.summary["finished"]:
            return _("Unfinished")
        if "is_undecided" in self.summary:
            return _("One question first")
        won = victory([isolated(result.name) for result in self.results if result.place == 1])
        if len(self.results) == 1:
            won = _("Played alone")
        return f"{won} ({_('Ended early')})" if self.summary["ended"] else won


def of_book(book: str) -> QuerySet[StoredGame]:
    """Without the sheets that were opened and left empty, as by a mistaken Rematch."""
    current = Table.objects.filter(book=book).exclude(current=None).values("current")
    return storage.worth_keeping(book) | storage.games_of(book).filter(id__in=current)


def newest_first(games: QuerySet[StoredGame]) -> QuerySet[StoredGame, Columns]:
    return games.order_by(*_NEWEST_FIRST).values_list(*COLUMNS)


def page_of(games: QuerySet[StoredGame], number: str | None) -> tuple["Page[str]", list[PastGame]]:
    """Only ids are put in order, as sorting every summary would take most of the request."""
    ids = games.order_by(*_NEWEST_FIRST).values_list("id", flat=True)
    page = Paginator(ids, PAGE).get_page(number)
    return page, [*map(describe, newest_first(StoredGame.objects.filter(id__in=list(page))))]


def describe(columns: Columns) -> PastGame:
    id, kind, summary, frozen_by = columns
    return PastGame(id, kind, summary, may_change=frozen_by is None)
