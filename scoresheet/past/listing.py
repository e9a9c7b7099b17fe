from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import NamedTuple

from django.db.models import Exists, OuterRef, QuerySet
from django.utils.formats import number_format
from django.utils.translation import gettext as _

from rules.options import Value
from rules.players import isolated
from rules.registry import GAMES
from rules.scales import Scale, with_scale

from ..book import seats, storage, summaries, titles
from ..book.summaries import Result, Summary
from ..models import Seat, StoredGame, Table
from ..sheet.status import victory

PAGE = 25
MOST_ON_A_LINE = 4  # players; of more, it has the leaders
LEADERS = 2
# A game that was played on an unknown day comes last, not at the day of its import.
_UNDATED = Exists(Seat.objects.filter(game_id=OuterRef("id"), counts=True, date=None))
_NEWEST_FIRST = (_UNDATED.asc(), "-started", seats.FIRST.desc())
COLUMNS = ("id", "kind", "summary", "frozen_by")
Columns = tuple[str, str, Summary, str | None]


class Score(NamedTuple):
    name: str
    total: str  # empty while totals are hidden
    has_won: bool


@dataclass(frozen=True)
class PastGame:
    id: str
    kind: str
    summary: Summary
    may_change: bool

    @property
    def title(self) -> str:
        return titles.of_game(self.kind, self.summary)

    @cached_property
    def full_title(self) -> str:
        """With its scale, unless that is the game's default."""
        scale = self._scale
        name = scale.name_among([GAMES[self.kind].scale({})]) if scale else ""
        return with_scale(self.title, name)

    @property
    def is_result(self) -> bool:
        return "is_result" in self.summary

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
    def has_review(self) -> bool:
        if "no_coach" in self.summary or self.is_result or not self.summary["finished"]:
            return False
        return GAMES[self.kind].has_coach if self.kind in GAMES else "sheet_name" in self.summary

    @property
    def date(self) -> date | None:
        return date.fromisoformat(self.summary["date"]) if self.summary["date"] else None

    @cached_property
    def results(self) -> list[Result]:
        return summaries.results(self.summary)

    @property
    def ranked(self) -> list[Score]:
        """Not while totals are hidden, when the order would give them away."""
        order = sorted(self.results, key=lambda r: 0 if self.summary["hidden"] else r.place)
        return [*map(self._score, order)]

    @property
    def on_its_line(self) -> list[Score]:
        return self.ranked[:LEADERS] if self.left_off else [*map(self._score, self.results)]

    @property
    def left_off(self) -> int:
        return len(self.results) - LEADERS if len(self.results) > MOST_ON_A_LINE else 0

    def _score(self, result: Result) -> Score:
        total = "" if self.summary["hidden"] else number_format(result.total, force_grouping=True)
        has_won = self._is_decided and len(self.results) > 1 and result.place == 1
        return Score(result.name, total, has_won)

    @property
    def _is_decided(self) -> bool:
        return self.summary["finished"] and "is_undecided" not in self.summary

    @property
    def state(self) -> str:
        """Empty for a game that was played to its end."""
        if not self.summary["finished"]:
            return _("Unfinished")
        if "is_undecided" in self.summary:
            return _("One question first")
        return _("Ended early") if self.summary["ended"] else ""

    @property
    def outcome(self) -> str:
        if not self._is_decided:
            return self.state
        won = victory([isolated(result.name) for result in self.results if result.place == 1])
        if len(self.results) == 1:
            won = _("Played alone")
        return f"{won} ({self.state})" if self.state else won


def of_book(book: str) -> QuerySet[StoredGame]:
    """Without the sheets that were opened and left empty, as by a mistaken Rematch."""
    current = Table.objects.filter(book=book).exclude(current=None).values("current")
    games = storage.games_of(book)
    # Looked up once, so that each query of these games can keep to the index.
    empty = list(games.filter(storage.BLANK).exclude(id__in=current).values_list("id", flat=True))
    return games.exclude(id__in=empty)


def newest_first(games: QuerySet[StoredGame]) -> QuerySet[StoredGame, Columns]:
    return games.order_by(*_NEWEST_FIRST).values_list(*COLUMNS)


def ids_newest_first(games: QuerySet[StoredGame]) -> list[str]:
    """Only ids, as sorting every summary would take most of a request."""
    return list(games.order_by(*_NEWEST_FIRST).values_list("id", flat=True))


def describe(columns: Columns) -> PastGame:
    id, kind, summary, frozen_by = columns
    return PastGame(id, kind, summary, may_change=frozen_by is None)
