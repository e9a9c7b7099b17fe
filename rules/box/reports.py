"""A box game put into words and figures: a card for `score --json`, and a move for people."""

from collections import Counter
from collections.abc import Iterator
from typing import TYPE_CHECKING

from ..moves import BoxMove, CountExtra, CountSavedRolls, PlayerMove, Spot, TransferBox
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
    if sheet.card(move.to_player).earned_extra(move.to_spot):
        bonus = sheet.declaration.extra_points
        return _(
            "%(name)s: %(points)s in %(box)s, and %(bonus)s extra, moved from %(old)s",
            bonus=bonus,
            **words,
        )
    return _("%(name)s: %(points)s in %(box)s, moved from %(old)s", **words)


def of_losses(name: str, before: Card, after: Card) -> Iterator[Text]:
    """What stops counting, besides the entry that was changed and the extra that it earned."""
    for spot in after.set_aside:
        if points := before.points(spot):
            words = {"name": name, "points": points, "box": before.declaration.spot_name(spot)}
            yield _("%(name)s’s %(points)s in %(box)s stops counting.", **words)
    kept = Counter(after.counted_extras)
    lost = 0
    for extra in before.counted_extras:
        if kept[extra]:
            kept[extra] -= 1
        elif extra in after.extras[len(after.counted_extras) :] or _stays(
            extra.spot, before, after
        ):
            lost += before.declaration.extra_points * before.declaration.column(extra.column).times
    if lost and not after.holds_the_fifty:
        spot = next(s for s in before.declaration.alike_spots if not after.points(s))
        words = {
            "name": name,
            "points": before.points(spot),
            "box": before.declaration.spot_name(spot),
        }
        yield _(
            "Without the %(points)s in %(box)s, %(name)s also loses the bonus of %(lost)s.",
            lost=lost,
            **words,
        )
    elif lost:
        yield _(
            "%(name)s loses the bonus of %(lost)s for an extra 5 of a kind.", name=name, lost=lost
        )


def _stays(spot: Spot | None, before: Card, after: Card) -> bool:
    """Whether the same roll is still in this box."""
    if spot is None or spot not in after.entries:
        return False
    old, new = before.entries[spot], after.entries[spot]
    return (old.dice, old.dice or old.points) == (new.dice, new.dice or new.points)
