"""Who holds a device: the players that it stands for, at a table where others score too.

A device keeps their names, so its answer lasts from game to game. An unnamed player and
"everyone" mean something only at one table.
"""

from collections.abc import Collection
from dataclasses import dataclass

from rules.players import Player, distinct_names, person
from rules.sheet import Sheet

from ..models import Device, Table
from . import tables, tokens
from .storage import OpenGame


@dataclass(frozen=True)
class Holder:
    players: tuple[int, ...] = ()  # none stands for everyone
    pen: str = ""  # starts the id of each entry that it writes, for whichever player
    may_choose: bool = False
    is_asked: bool = False


EVERYONE = Holder()


def of(opened: OpenGame) -> Holder:
    """A device that scores alone does so for everyone, whatever it once answered."""
    if not (opened.has_company and opened.is_at_hand and opened.may_score):
        return EVERYONE
    sheet = opened.sheet
    if len(_people(sheet)) < 2:
        return EVERYONE
    if players := held(opened.holds, opened.table, sheet):
        return Holder(players, tokens.derive("pen", opened.device, opened.id)[:6] + ".", True)
    is_asked = not (sheet.finished or is_for_everyone(opened.holds, opened.table))
    return Holder(may_choose=True, is_asked=is_asked)


def _people(sheet: Sheet) -> list[Player]:
    return [player for player in sheet.players if not player.computer]


def names(sheet: Sheet) -> dict[int, str]:
    """Of those whom a device can stand for."""
    everyone = distinct_names(sheet.players)
    return {player.id: everyone[player.id] for player in _people(sheet)}


def held(holds: str, table_id: str, sheet: Sheet) -> tuple[int, ...]:
    """The players of this sheet that a device's answer names."""
    return tuple(id for id, key in _keys(table_id, sheet).items() if key in holds.split())


def is_for_everyone(holds: str, table_id: str) -> bool:
    return holds == table_id


def choose(opened: OpenGame, players: Collection[int]) -> None:
    """No players stand for everyone."""
    keys = [key for id, key in _keys(opened.table, opened.sheet).items() if id in players]
    Device.objects.filter(id=opened.device).update(holds=" ".join(keys) or opened.table)
    tables.look_again(Table.objects.filter(id=opened.table))


def follow_renaming(table_id: str, before: Sheet, after: Sheet) -> None:
    """Keep devices with a player who gets a new name. Names that only change seats stay theirs."""
    old, new = _keys(table_id, before), _keys(table_id, after)
    renamed = {
        old[id]: new[id]
        for id in old.keys() & new.keys()
        if old[id] not in new.values() and new[id] not in old.values()
    }
    if not renamed:
        return
    for device, holds in list(tables.sitting_at(table_id).values_list("id", "holds")):
        if renamed.keys() & holds.split():
            now = " ".join(renamed.get(key, key) for key in holds.split())
            Device.objects.filter(id=device, holds=holds).update(holds=now)
    tables.look_again(Table.objects.filter(id=table_id))


def _keys(table_id: str, sheet: Sheet) -> dict[int, str]:
    names = distinct_names(player for player in _people(sheet) if player.name)
    return {p.id: person(names[p.id]) if p.name else f"{table_id}:{p.id}" for p in _people(sheet)}
