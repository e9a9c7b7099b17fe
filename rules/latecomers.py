"""Players who sit down, or come back, when the others have had some turns."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

from .players import Setup

if TYPE_CHECKING:
    from .sheet import Sheet


@dataclass(frozen=True)
class Latecomer:
    joined_after: int  # the rounds that the others had played
    put_off: int = 0  # missed turns that wait until the others have finished


def rounds_played(sheet: "Sheet") -> int:
    """The rounds that everyone has played, except those who are still catching up."""
    playing = [player.id for player in sheet.setup.order_of_play]
    return min(max(sheet.pace(player), _joined_after(sheet, player)) for player in playing)


def missed_turns(sheet: "Sheet", player: int) -> int:
    """How many turns the player is behind for having come late, or would be on sitting down now."""
    if all(seated.id != player for seated in sheet.setup.order_of_play):
        return max(0, rounds_played(sheet) - sheet.turns(player))
    if late := sheet.latecomers.get(player):
        return max(0, late.joined_after - sheet.pace(player)) + late.put_off
    return 0


def can_catch_up(sheet: "Sheet") -> bool:
    """Not in a game that was cut short, nor once a last round leaves everyone a single turn."""
    if sheet.ended or sheet.won_outright:
        return False
    return sheet.rounds is not None or not (sheet.is_last_round or sheet.finished)


def turns_to_catch_up(sheet: "Sheet", player: int) -> int:
    """Of a player who is catching up now."""
    late = sheet.latecomers[player]
    turns = sheet.turns(player)
    return sheet.rounds - turns if late.put_off and sheet.rounds else late.joined_after - turns


def under(sheet: "Sheet", setup: Setup) -> Mapping[int, Latecomer]:
    """The sheet's latecomers, once its set-up has changed to this one."""
    found = {}
    for player in setup.order_of_play:
        if missed := missed_turns(sheet, player.id):
            joined_after = sheet.turns(player.id) + missed
            found[player.id] = Latecomer(joined_after, missed if player.finishes_last else 0)
    return found


def _joined_after(sheet: "Sheet", player: int) -> int:
    late = sheet.latecomers.get(player)
    return late.joined_after if late else 0
