"""What More says about the table of a game, and about the browser's other tables."""

from dataclasses import dataclass

from rules.players import isolated
from rules.text import all_of

from ..book import summaries, tables, titles
from ..models import Member, Role


@dataclass(frozen=True)
class Entry:
    id: str
    number: int  # tables with the same players look alike otherwise
    title: str  # of its current game
    players: str
    is_guest: bool


@dataclass(frozen=True)
class TableMenu:
    here: Entry | None
    others: list[Entry]


def of(browser: str, table_id: str) -> TableMenu:
    members = tables.within_reach(browser, table_id)
    entries = [_entry(number, member) for number, member in enumerate(members, 1)]
    here = next((entry for entry in entries if entry.id == table_id), None)
    return TableMenu(here, [entry for entry in entries if entry is not here])


def _entry(number: int, member: Member) -> Entry:
    game = member.table.current
    assert game is not None
    players = all_of(isolated(result.name) for result in summaries.results(game.summary))
    title = titles.of_game(game.kind, game.summary)
    return Entry(member.table_id, number, title, players, member.role < Role.OWN)
