"""An evening: a table's games back to the first long break, and who leads over them."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from functools import cached_property

from .document import Document
from .game import marked_as_own
from .moves import PlayerMove
from .players import distinct_names, person
from .scales import Scale, with_scale
from .sheet import Sheet

LONGEST_BREAK = timedelta(hours=6)
MAX_GAMES = 100  # of one evening; any before those are left out


@dataclass
class Tally:
    """One person's evening."""

    name: str
    wins: int = 0
    points: Counter[str] = field(default_factory=Counter)  # by the game's title
    alikes: int = 0
    place: int = 1


@dataclass(frozen=True)
class Evening:
    games: tuple[Document, ...]  # in the order of play
    is_cut: bool = False  # it had more than MAX_GAMES

    @cached_property
    def finished(self) -> list[Sheet]:
        """The games that count towards wins and points."""
        sheets = (game.sheet for game in self.games)
        return [sheet for sheet in sheets if counts(sheet)]

    @property
    def unfinished(self) -> int:
        """How many games were left, or left with their winner in doubt, and so do not count."""
        return sum(game.sheet.under_way and not counts(game.sheet) for game in self.games)

    @property
    def kinds(self) -> list[str]:
        """The titles of the games that count. Points add up only under one."""
        return list(dict.fromkeys(map(self.title_of, self.finished)))

    @property
    def splits_a_game(self) -> bool:
        """Whether one game was played on several scales."""
        return any(len(scales) > 1 for scales in self._scales.values())

    def title_of(self, sheet: Sheet) -> str:
        """The game's name, with its scale if the evening has that game on another too."""
        scale = sheet.game.scale(sheet.setup.options)
        name = self._names.get(sheet.game.kind, sheet.game.name)
        return with_scale(name, scale.name_among(self._scales.get(sheet.game.kind, ())))

    @cached_property
    def _scales(self) -> dict[str, set[Scale]]:
        scales: dict[str, set[Scale]] = {}
        for sheet in self.finished:
            scales.setdefault(sheet.game.kind, set()).add(sheet.game.scale(sheet.setup.options))
        return scales

    @cached_property
    def _names(self) -> dict[str, str]:
        """What each kind is called. An own sheet is marked if another game has its name."""
        games = {sheet.game.kind: sheet.game for sheet in self.finished}
        names = Counter(str(game.name) for game in games.values())
        return {
            kind: marked_as_own(str(game.name))
            if game.own_sheet and names[str(game.name)] > 1
            else str(game.name)
            for kind, game in games.items()
        }

    @cached_property
    def tallies(self) -> list[Tally]:
        """Most wins first. Points settle a tie, if they are all on one game's scale."""
        people: dict[str, Tally] = {}
        for sheet in self.finished:
            title = self.title_of(sheet)
            for id, name in distinct_names(sheet.players).items():
                tally = people.setdefault(person(name), Tally(name))
                tally.name = name  # as it was last spelled
                tally.wins += id in winners(sheet)
                tally.points[title] += sheet.total(id)
                tally.alikes += sheet.alikes(id)
        has_one_kind = len(self.kinds) == 1

        def merit(tally: Tally) -> tuple[int, int]:
            return tally.wins, tally.points.total() if has_one_kind else 0

        for tally in people.values():
            tally.place = 1 + sum(merit(other) > merit(tally) for other in people.values())
        return sorted(people.values(), key=lambda tally: tally.place)

    @property
    def dice_alike(self) -> int:
        """Five, or six if only six dice have come alike. 0 if none have."""
        lucky = (sheet for sheet in self.finished if any(sheet.alikes(p.id) for p in sheet.players))
        return min((sheet.dice_alike for sheet in lucky), default=0)

    @property
    def leaders(self) -> list[Tally]:
        return [tally for tally in self.tallies if tally.place == 1]


def counts(sheet: Sheet) -> bool:
    return sheet.under_way and bool(sheet.announced)


def winners(sheet: Sheet) -> list[int]:
    """The ids of those who have won. A solo game is no win."""
    return [player.id for player in sheet.winners] if len(sheet.players) > 1 else []


def up_to(game: Document, earlier: Iterable[Document], now: datetime) -> Evening:
    """The evening that has led to `game`.

    `earlier` is the table's other games, the latest first. It is read only as far as the break.
    """
    times = times_of_play(game) if game.sheet.under_way else []
    if not (game.sheet.finished and times):
        times.append(now)
    until = times[-1]
    games = [game]
    since = _unbroken_since(until, times)
    for other in earlier:
        times = times_of_play(other)
        is_later = bool(times) and times[0] > until
        if is_later or not other.sheet.under_way:  # a blank sheet that was left is no game
            continue
        if not times or since - times[-1] > LONGEST_BREAK:
            break
        if len(games) == MAX_GAMES:
            return Evening(tuple(reversed(games)), is_cut=True)
        games.append(other)
        since = _unbroken_since(since, times)
    return Evening(tuple(reversed(games)))


def times_of_play(game: Document) -> list[datetime]:
    """When the scores were made, in order. A correction after the end is not play."""
    times = []
    for step in game.standing:
        if isinstance(step.move, PlayerMove) and step.move.at:
            times.append(step.move.at)
        if step.sheet.finished and game.sheet.finished:
            break
    if not times and game.started:
        times.append(game.started)
    return sorted(time if time.tzinfo else time.replace(tzinfo=UTC) for time in times)


def _unbroken_since(since: datetime, times: list[datetime]) -> datetime:
    """How far back from `since` these times reach without a long break."""
    for time in reversed(times):
        if since - time > LONGEST_BREAK:
            break
        since = min(since, time)
    return since
