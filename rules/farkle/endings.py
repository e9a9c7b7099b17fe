"""Who still plays once a Farkle total has reached the target."""

from collections.abc import Mapping
from typing import NamedTuple

LAST_ROUND = "last_round"
ROUND = "round"
AT_ONCE = "at_once"


def allows_last_turn(ending: str, rounds_played: int, closing_round: int) -> bool:
    """For anyone but the player who reached the target, which happened in `closing_round`."""
    return ending == LAST_ROUND or (ending == ROUND and rounds_played < closing_round)


class Ending(NamedTuple):
    """What decides who has a turn left now. A turn that is written keeps that of its own time."""

    rule: str = LAST_ROUND
    put_off: Mapping[int, int] = {}  # by player: the rounds that a latecomer does not make up
