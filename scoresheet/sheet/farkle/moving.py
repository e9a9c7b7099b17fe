"""To whom a turn that stands in the wrong column may go."""

from urllib.parse import parse_qsl, urlencode

from rules.farkle.sheet import FarkleSheet

from ..display import Destination, Destinations
from ..grid import Cell


def destinations(sheet: FarkleSheet, cell: Cell) -> Destinations | None:
    if not cell.was:
        return None
    address = dict(parse_qsl(cell.address))
    names = sheet.names()
    players = [
        Destination(
            name=names[move.to_player],
            points=int(cell.was),
            fields=urlencode({"to_player": move.to_player, "to_turn": move.to_turn}),
        )
        for move in sheet.transfers(int(address["player"]), int(address["turn"]))
    ]
    return Destinations(other_players=players, other_boxes=[])
