"""Where a score that stands in the wrong box may go."""

from urllib.parse import parse_qsl, urlencode

from rules.box.sheet import BoxSheet
from rules.moves import Spot, TransferBox

from ..display import Destination, Destinations
from ..grid import Cell


def destinations(sheet: BoxSheet, cell: Cell) -> Destinations | None:
    address = dict(parse_qsl(cell.address))
    if "box" not in address or not cell.was:
        return None
    player = int(address["player"])
    spot = Spot(address["box"], int(address["column"]))
    moves = sheet.transfers(player, spot)
    own = [_destination(sheet, move) for move in moves if move.to_player == player]
    return Destinations(
        other_players=[_destination(sheet, move) for move in moves if move.to_player != player],
        other_boxes=sorted(own, key=lambda place: not place.points),
        dice=sheet.card(player).entries[spot].dice or (),
    )


def _destination(sheet: BoxSheet, move: TransferBox) -> Destination:
    if move.to_player == move.player:
        name = str(sheet.declaration.spot_name(move.to_spot))
    elif len(sheet.declaration.columns) > 1:
        name = f"{sheet.names()[move.to_player]} {sheet.declaration.column_name(move.to_column)}"
    else:
        name = sheet.names()[move.to_player]
    card = sheet.apply(move).card(move.to_player)
    extra = sheet.declaration.extra_points if card.earned_extra(move.to_spot) else 0
    fields = {"to_player": move.to_player, "to_box": move.to_box, "to_column": move.to_column}
    return Destination(name, card.entries[move.to_spot].points, urlencode(fields), extra)
