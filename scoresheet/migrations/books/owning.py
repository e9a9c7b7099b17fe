"""Which games each book gets."""

import json
from collections import Counter, defaultdict
from datetime import datetime
from typing import NamedTuple

from django.apps.registry import Apps

from . import new, old
from .new import derive


class Claim(NamedTuple):
    game: old.Game
    is_host: bool
    deleted: datetime | None


def share_out(apps: Apps, before: old.Database) -> dict[str, new.Book]:
    """The books, by the names of their browsers. Those without one have a name that none can."""
    books = {}
    for browser in before.browsers:
        device = derive("device", browser)
        books[browser] = new.Book(derive("book", device), device)
    for (name, _origin), claims in _claims(before).items():
        if name not in books:
            books[name] = new.Book(derive("book", name))
        _add(apps, books[name], claims)
    return books


def _claims(before: old.Database) -> dict[tuple[str, str], list[Claim]]:
    """By the book's name and the game's origin."""
    hosts = _hosts(before)
    claims = defaultdict(list)
    for game_id, host in hosts.items():
        game = before.games[game_id]
        claims[host, _origin(game)].append(Claim(game, True, game.deleted))
    for holding in before.holdings:
        game = before.games[holding.game]
        is_gone = not game.origin or (game.deleted and holding.role < old.OWN)
        if not is_gone and holding.browser != hosts[game.id]:
            claim = Claim(game, False, game.deleted or holding.deleted)
            claims[holding.browser, game.origin].append(claim)
    return claims


def _hosts(before: old.Database) -> dict[str, str]:
    """For each game the name of the book that keeps its row, and so its address.

    Of its owners that is the one who came to its table first. An erased game may have none.
    """
    arrived: dict[tuple[str, str], int] = {}
    owners = defaultdict(list)
    for place, holding in enumerate(before.holdings):
        if holding.role == old.OWN:
            at_table = holding.browser, before.games[holding.game].table
            owners[holding.game].append((arrived.setdefault(at_table, place), holding.browser))
    hosts = {}
    for game in before.games.values():
        if game.id in owners:
            _place, hosts[game.id] = min(owners[game.id])
        elif game.origin:  # a book for each table: on a public server they are different people's
            hosts[game.id] = f"nobody at {game.table}"
    return hosts


def _origin(game: old.Game) -> str:
    return game.origin or derive("erased", game.id)


def _add(apps: Apps, book: new.Book, claims: list[Claim]) -> None:
    """Add the longest copy of one game, and any other with a move that it lacks."""
    claims.sort(key=lambda claim: (bool(claim.deleted), -claim.game.revision, not claim.is_host))
    kept: list[tuple[new.Game, Counter[str]]] = []
    for source, is_host, deleted in claims:
        moves = _moves(apps, source) if len(claims) > 1 else Counter()
        game = next((game for game, its_moves in kept if moves <= its_moves), None)
        if game is None:
            game = new.Game(
                id=source.id if is_host else derive("copy", book.id, source.id)[:24],
                source=source,
                origin=derive("diverged", source.id) if kept else _origin(source),
                deleted=deleted,
            )
            kept.append((game, moves))
            book.games.append(game)
        if bool(deleted) == bool(game.deleted):
            book.versions[source.id] = game


def _moves(apps: Apps, game: old.Game) -> Counter[str]:
    """By their ids, which the moves of a file that was written by hand may lack.

    Two people may each have merged names in their copy, and it is one game for all that.
    """
    stored = apps.get_model("scoresheet", "StoredGame").objects
    moves = old.without_merges(old.moves_in(stored.values_list("text", flat=True).get(id=game.id)))
    return Counter(str(move.get("id") or json.dumps(move, sort_keys=True)) for move in moves)
