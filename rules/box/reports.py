"""A box game put into words and figures: a card for `score --json`, and a move for people."""

from typing import TYPE_CHECKING

from ..moves import BoxMove, CountExtra, CountSavedRolls, PlayerMove, TransferBox
from ..text import Text, _
from .card import Card

if TYPE_CHECKING:
    from .sheet import BoxSheet


def of_card(card: Card) -> dict[str, object]:
    columns = [_of_column(card, column) for column in card.declaration.column_numbers]
    report: dict[str, object] = {"columns": columns} if len(columns) > 1 else columns[0]
    report["total"] = card.total
    if card.declaration.saves_rolls:
        report["saved_rolls"] = card.saved_rolls
    return report


def _of_column(card: Card, column: int) -> dict[str, object]:
    declaration = card.declaration
    sums = card.sums[column]
    report: dict[str, object] = {}
    if declaration.has_named_columns:
        report["name"] = str(declaration.column_name(column))
    written = (spot for spot in declaration.spots if spot.column == column and spot in card.entries)
    report["boxes"] = {spot.box: card.entries[spot].points for spot in written}
    report |= {"upper_bonus": sums.upper_bonus, "extra_bonus": sums.extra_bonus}
    if declaration.spread:
        report["spread"] = sums.spread
    return report | {"total": sums.total}


def of_move(sheet: "BoxSheet", move: PlayerMove) -> Text:
    """The move that led to this sheet, in a few words."""
    if isinstance(move, TransferBox):
        return _of_transfer(sheet, move)
    name = sheet.names()[move.player]
    card = sheet.card(move.player)
    if isinstance(move, CountSavedRolls):
        return _("%(name)s: saved rolls now %(n)s", name=name, n=card.saved_rolls)
    if not isinstance(move, BoxMove):
        if isinstance(move, CountExtra) and move.extra > 0:
            return _("%(name)s: an extra 5 of a kind", name=name)
        return _("%(name)s: one extra 5 of a kind fewer", name=name)
    points = card.points(move.spot)
    words = {"name": name, "box": sheet.declaration.spot_name(move.spot), "points": points}
    if points is None:
        return _("%(name)s: %(box)s cleared", **words)
    if card.earned_extra(move.spot):
        bonus = sheet.declaration.extra_points
        return _("%(name)s: %(points)s in %(box)s, and %(bonus)s extra", bonus=bonus, **words)
    if points == 0:
        return _("%(name)s: %(box)s scratched", **words)
    return _("%(name)s: %(points)s in %(box)s", **words)


def _of_transfer(sheet: "BoxSheet", move: TransferBox) -> Text:
    names = sheet.names()
    is_own = move.to_player == move.player
    words = {
        "name": names[move.to_player],
        "points": sheet.card(move.to_player).points(move.to_spot),
        "box": sheet.declaration.spot_name(move.to_spot),
        "old": sheet.declaration.spot_name(move.spot) if is_own else names[move.player],
    }
    return _("%(name)s: %(points)s in %(box)s, moved from %(old)s", **words)
