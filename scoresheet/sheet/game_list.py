"""The games to choose from: a few in view, and the rest folded away."""

from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import Max
from django.http import HttpRequest
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from rules.game import Game
from rules.games.short import SHORT
from rules.registry import GAMES

from ..book import own_sheets, storage, titles
from ..frame import access, browsers, regions

FEWEST_IN_VIEW = 4
MOST_IN_VIEW = 6
MOST_PLAYED = 4  # of those, so that the language's games have room


@dataclass(frozen=True)
class Offer:
    kind: str
    source: Game | own_sheets.Entry
    request: HttpRequest

    @property
    def name(self) -> str:
        return str(self.source.name)

    @property
    def label(self) -> str:
        return self.name if self.is_own else str(self.game.offered_as or self.name)

    @property
    def is_own(self) -> bool:
        return self.kind not in GAMES

    @property
    def summary(self) -> str:
        return _("A sheet of your own") if self.is_own else str(self.game.summary)

    @property
    def also_called(self) -> str:
        return "" if self.is_own else ", ".join(map(str, self.game.also_called))

    @property
    def has_coach(self) -> bool:
        """Under the rules that it would start with."""
        return not self.game.why_no_coach(access.house_rules(self.request, self.game))

    @property
    def game(self) -> Game:
        return self.source if isinstance(self.source, Game) else self.source.game


class GameList(NamedTuple):
    in_view: list[Offer]
    folded: list[Offer]

    @property
    def by_kind(self) -> dict[str, Offer]:
        return {offer.kind: offer for offer in self.in_view + self.folded}

    @property
    def folded_kinds(self) -> list[str]:
        return [offer.kind for offer in self.folded]

    @property
    def has_own(self) -> bool:
        return any(offer.is_own for offer in self.by_kind.values())

    @property
    def choices(self) -> list[tuple[str, str]]:
        """For a drop-down list, which shows nothing but the names."""
        return [
            (kind, titles.of_own(offer.name) if offer.is_own else offer.name)
            for kind, offer in self.by_kind.items()
        ]


def of(request: HttpRequest, current: Game | None = None) -> GameList:
    """The games, with the `current` one first."""
    return _split(*_ranked(request, current))


def besides(request: HttpRequest, game: Game) -> GameList:
    offers, wanted = _ranked(request, None)
    offers.pop(game.kind, None)
    return _split(offers, [kind for kind in wanted if kind in offers])


def _ranked(request: HttpRequest, current: Game | None) -> tuple[dict[str, Offer], list[str]]:
    """Every offer, and the kinds that belong in view: those played lately, then the language's."""
    book = browsers.book(request)
    own = own_sheets.listed(book)
    offers = {kind: Offer(kind, source, request) for kind, source in (own | GAMES).items()}
    kinds = storage.games_of(book).values_list("kind")
    # Games that began within one second are in the order of their numbers.
    played = kinds.annotate(Max("started"), Max("number"))
    used = {kind: (started, number) for kind, started, number in played}
    used |= {kind: (entry.used, 0) for kind, entry in own.items()}
    lately = sorted(filter(used.get, offers), key=lambda kind: used[kind], reverse=True)
    if current:
        # It may have been removed.
        offers.setdefault(current.kind, Offer(current.kind, current, request))
        lately = list(dict.fromkeys([current.kind, *lately]))
    # The browser's own language counts too, as the pages may not come in it.
    spoken = regions.named(request.headers.get("Accept-Language", "")).language
    languages = {regions.named(get_language()).language, spoken}
    usual = [key for key, game in GAMES.items() if not languages.isdisjoint(game.languages)]
    return offers, [*lately[:MOST_PLAYED], *usual, *lately[MOST_PLAYED:]]


def _split(offers: dict[str, Offer], wanted: list[str]) -> GameList:
    """The short game is always in view: a child's first game is never one played lately."""
    always = [SHORT.kind] if SHORT.kind in offers else []
    wanted = list(dict.fromkeys([*wanted, *always]))
    count = min(MOST_IN_VIEW, max(FEWEST_IN_VIEW, len(wanted) + len(wanted) % 2))  # in two columns
    ranked = list(dict.fromkeys([*wanted, *offers]))
    if always and SHORT.kind != ranked[0]:
        ranked.remove(SHORT.kind)
        ranked.insert(count - 1, SHORT.kind)
    listed = [offers[kind] for kind in ranked]
    return GameList(listed[:count], listed[count:])
