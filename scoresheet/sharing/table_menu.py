"""What More says about the table of a game, and about the device's other tables."""

from dataclasses import dataclass

from rules.players import isolated
from rules.text import all_of

from ..book import summaries, tables, titles
from ..models import Device, Table


@dataclass(frozen=True)
class Entry:
    id: str
    number: int  # 0 for another book's table
    title: str = ""  # of its current game, if it has one
    players: str = ""

    @property
    def is_guest(self) -> bool:
        return not self.number

    @property
    def may_close(self) -> bool:
        """The first table stays, as the one that guests of the others never see."""
        return self.number > 1


@dataclass(frozen=True)
class TableMenu:
    here: Entry | None
    others: list[Entry]


def of(device: Device, table_id: str) -> TableMenu:
    found = tables.within_reach(device).select_related("current").defer("current__text")
    entries = sorted((_entry(device, table) for table in found), key=lambda entry: entry.is_guest)
    here = next((entry for entry in entries if entry.id == (table_id or device.table_id)), None)
    return TableMenu(here, [entry for entry in entries if entry is not here])


def _entry(device: Device, table: Table) -> Entry:
    number = table.number if table.book_id == device.book_id else 0
    if (game := table.current) is None:
        return Entry(table.id, number)
    players = all_of(isolated(result.name) for result in summaries.results(game.summary))
    return Entry(table.id, number, titles.of_game(game.kind, game.summary), players)
