from dataclasses import dataclass
from datetime import date

from django.core.paginator import Page, Paginator
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils.translation import gettext as _

from rules.players import isolated
from rules.registry import GAMES

from ..book import summaries, titles
from ..book.summaries import Result, Summary
from ..models import Holding, Role, Seat
from ..sheet.status import victory

PAGE = 25
# A game that was played on an unknown day comes last, not at the day of its import.
_UNDATED = Exists(Seat.objects.filter(game_id=OuterRef("game_id"), counts=True, date=None))
_NEWEST_FIRST = (_UNDATED.asc(), "-game__started", "-id")
COLUMNS = ("game_id", "game__kind", "game__summary", "key__role")
Columns = tuple[str, str, Summary, int]


@dataclass(frozen=True)
class PastGame:
    id: str
    kind: str
    summary: Summary
    role: Role

    @property
    def title(self) -> str:
        return titles.of_game(self.kind, self.summary)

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
        won = victory([isolated(result.name) for result in self.results if result.place == 1])
        return f"{won} ({_('Ended early')})" if self.summary["ended"] else won

    @property
    def may_score(self) -> bool:
        return self.role >= Role.SCORE


def without_left_blanks(holdings: QuerySet[Holding], current: str) -> QuerySet[Holding]:
    """Leave out the sheets that were opened and left empty, as by a mistaken Rematch."""
    left_blank = Q(game__revision=0, game__number__gt=0, key__role__gte=Role.SCORE)
    kept = Q(game_id=current) | Q(game__summary__has_key="is_result")
    return holdings.exclude(left_blank & ~kept)


def newest_first(holdings: QuerySet[Holding]) -> QuerySet[Holding, Columns]:
    return holdings.order_by(*_NEWEST_FIRST).values_list(*COLUMNS)


def page_of(holdings: QuerySet[Holding], number: str | None) -> tuple["Page[int]", list[PastGame]]:
    """Only ids are put in order, as sorting every summary would take most of the request."""
    ids = holdings.order_by(*_NEWEST_FIRST).values_list("id", flat=True)
    page = Paginator(ids, PAGE).get_page(number)
    return page, [*map(describe, newest_first(Holding.objects.filter(id__in=list(page))))]


def describe(columns: Columns) -> PastGame:
    id, kind, summary, role = columns
    return PastGame(id, kind, summary, Role(role))
