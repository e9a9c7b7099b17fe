"""What the database holds before it has books."""

import json
from collections import defaultdict
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from typing import Any

from django.apps.registry import Apps
from django.db.models import F
from django.utils import timezone

SCORE, OWN = 2, 3
QUIET_AFTER = timedelta(hours=12)
MERGE = "merge-"  # starts the id of a move that merged one name into another

Move = dict[str, Any]


@dataclass
class Game:
    id: str
    table: str
    number: int
    origin: str  # empty once it is erased
    revision: int
    started: datetime
    deleted: datetime | None
    is_result: bool
    is_misdated: bool  # its first score is on another day than its summary says
    last_played: datetime


@dataclass
class Table:
    id: str
    label: str
    current: str | None
    shared: bool
    link_used: datetime | None
    games: list[Game] = field(default_factory=list)

    def is_in_use(self, now: datetime) -> bool:
        times = [self.link_used, *(game.last_played for game in self.games)]
        return any(time and now - time < QUIET_AFTER for time in times)


@dataclass
class Holding:
    browser: str
    game: str
    role: int
    deleted: datetime | None


@dataclass
class Member:
    browser: str
    table: str
    role: int
    link: str | None
    present: bool
    since: datetime | None  # empty if it never sat there


@dataclass
class Link:
    token: str
    table: str
    role: int
    revoked: bool
    keys: dict[str, str] = field(default_factory=dict)  # the games that it led to, by their tokens


@dataclass
class Database:
    now: datetime
    browsers: list[str]
    games: dict[str, Game]
    tables: dict[str, Table]
    holdings: list[Holding]  # those that may score, the earliest first
    members: list[Member]
    links: list[Link]


def read(apps: Apps) -> Database:
    def rows(model: str, *columns: str) -> Any:
        return apps.get_model("scoresheet", model).objects.order_by("pk").values_list(*columns)

    found = rows("Table", "id", "label", "current", "shared", "link_used")
    tables = {row[0]: Table(*row) for row in found}
    games = _games(apps)
    for game in games.values():
        tables[game.table].games.append(game)

    found = rows("Member", "browser", "table", "role", "link", "present", "since")
    members = [Member(*row) for row in found]

    keys: dict[str, dict[str, str]] = defaultdict(dict)
    found = rows("Key", "given_by", "token", "game").filter(revoked=F("given_by__revoked"))
    for link, token, game_id in found:
        keys[link][token] = game_id
    found = rows("Link", "token", "table", "role", "revoked")
    links = [
        Link(token, table, role, revoked, keys[token]) for token, table, role, revoked in found
    ]

    found = rows("Holding", "browser", "game", "key__role", "deleted")
    holdings = [Holding(*row) for row in found.filter(key__revoked=False, key__role__gte=SCORE)]
    named = (rows(model, "browser") for model in ("Holding", "Member", "OwnSheet"))
    browsers = sorted({browser for found in named for (browser,) in found})
    return Database(timezone.now(), browsers, games, tables, holdings, members, links)


def _games(apps: Apps) -> dict[str, Game]:
    games = {}
    stored = apps.get_model("scoresheet", "StoredGame").objects
    for row in stored.order_by("number", "started", "id").values().iterator(chunk_size=100):
        moves, summary = moves_in(row["text"]), row["summary"]
        scored = _first_score(moves)
        games[row["id"]] = Game(
            id=row["id"],
            table=row["table_id"],
            number=row["number"],
            origin=row["origin"],
            revision=row["revision"],
            started=row["started"],
            deleted=row["deleted"],
            is_result="is_result" in summary,
            is_misdated=scored is not None and scored.date().isoformat() != summary.get("date"),
            last_played=_last_played(moves, row["started"], row["changed"]),
        )
    return games


def moves_in(text: str) -> list[Move]:
    """No moves, for a game that is erased or damaged: it must not keep the others from opening."""
    try:
        return [move for move in json.loads(text)["moves"] if isinstance(move, dict)]
    except (ValueError, KeyError, TypeError):
        return []


def without_merges(moves: list[Move]) -> list[Move]:
    return [move for move in moves if not str(move.get("id")).startswith(MERGE)]


def _first_score(moves: list[Move]) -> datetime | None:
    undone = {str(move["undo"]) for move in moves if "undo" in move}
    scores = (move for move in moves if "player" in move and str(move.get("id", "")) not in undone)
    return next(filter(None, map(_time_of, scores)), None)


def _last_played(moves: list[Move], started: datetime, changed: datetime) -> datetime:
    """Merging two names changes games of any age, which must not bring their links back to life."""
    played = without_merges(moves)
    if not moves or (played and played[-1] is moves[-1]):
        return changed
    last = _time_of(played[-1]) if played else None
    return min(changed, last or started)


def _time_of(move: Move) -> datetime | None:
    try:
        time = datetime.fromisoformat(move["at"])
    except (ValueError, KeyError, TypeError):
        return None
    return time if time.tzinfo else time.replace(tzinfo=UTC)
