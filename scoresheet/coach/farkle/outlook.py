"""Best play in one turn of Farkle. It is small enough to work out on the spot."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial
from itertools import starmap
from math import ceil, gcd, inf
from typing import NamedTuple

from rules.dice import FACES, Roll, distinct_rolls, orders
from rules.errors import Illegal
from rules.farkle.account import Entry
from rules.farkle.scoring import MAX_TURN, SINGLES, Scoring
from rules.farkle.sheet import FarkleSheet
from rules.farkle.turn import Turn, dice_after

STEP = gcd(
    *SINGLES.values()
)  # odd values of house rules are rounded down to this when looking ahead

Way = tuple[int, int]  # to go on from a roll: the steps gained, and the dice left


class Outcomes(NamedTuple):
    """Of rolling some dice. Rolls that offer the same ways are one outcome."""

    farkle: float
    ways: list[Way]
    scoring: list[tuple[float, list[int]]]  # a chance, and the places in `ways` that it offers


class Play(NamedTuple):
    keep: Roll
    banks: bool
    turn: Turn  # with those dice set aside
    value: float  # the turn's average points; in a chase, the chance of passing the leader
    wins: bool = False  # on the spot
    is_void: bool = False  # past an exact target


@dataclass(frozen=True)
class Outlook:
    scoring: Scoring
    least: int = 0  # that is worth banking
    penalty: int = 0  # for a farkle now
    is_chase: bool = False  # only reaching `least` counts
    room: int | None = None  # to an exact target
    reserve: int = 0  # the least that a bank must leave of that room, if it leaves any
    winning: float = inf  # the least bank that wins on the spot

    @property
    def expected(self) -> float:
        """Before the turn's first roll."""
        return self.rolling_on(0, self.scoring.dice)

    def plays(self, turn: Turn, roll: Roll) -> list[Play]:
        """Best first. There is none after a farkle."""
        plays = [play for keep in self.scoring.choices(roll) for play in self.after(turn, keep)]
        return sorted(plays, key=_merit, reverse=True)

    def after(self, earlier: Turn, keep: Roll) -> list[Play]:
        try:
            turn = earlier.set_aside(keep)
        except Illegal:  # past the most that a turn may score
            return []
        if self.room is not None and turn.points > self.room and turn.points >= self.least:
            return [self.played(turn, keep, banks=True)]
        plays = [self.played(turn, keep, banks=False)]
        if turn.points >= self.least and not self.strands(turn.points):
            plays.append(self.played(turn, keep, banks=True))
        return sorted(plays, key=_merit, reverse=True)

    def played(self, turn: Turn, keep: Roll, *, banks: bool) -> Play:
        """What a play that has led to this turn is worth, even one that is never advised."""
        if not banks:
            return Play(keep, False, turn, self.rolling_on(turn.points, turn.dice_left))
        if self.room is not None and turn.points > self.room:
            return Play(keep, True, turn, 0, is_void=True)
        return Play(keep, True, turn, self._banking(turn.points), turn.points >= self.winning)

    def rolling_on(self, points: int, dice: int) -> float:
        is_exact = self.room is not None
        if self.is_chase:
            return _chase(self.scoring, is_exact).chance(ceil((self.least - points) / STEP), dice)
        steps, odd = divmod(points, STEP)
        if self.room is not None and self.room <= MAX_TURN:
            solution = _solution_within(
                self.scoring, self.least, self.penalty, self.room, self.reserve
            )
            worth = partial(_worth_within, solution, steps)
            return _roll(self.scoring, dice, worth, -self.penalty, is_exact=True)
        solution = _points_solution(self.scoring, self.least, self.penalty)
        return _roll(self.scoring, dice, partial(_worth, solution, steps), -self.penalty) + odd

    def strands(self, points: int) -> bool:
        """Whether a bank puts an exact target out of reach, or of all but odd house values."""
        if self.room is None or points == self.room:
            return False
        return self.room - points < self.reserve or (self.room % STEP == 0 and points % STEP > 0)

    def _banking(self, points: int) -> float:
        if self.is_chase:
            return 1 if points >= self.least else 0
        return points or -self.penalty


def outlook_for(sheet: FarkleSheet, player: int) -> Outlook:
    least = sheet.least_bank(player)
    room = sheet.room(player)
    rivals = [sheet.total(other.id) for other in sheet.players if other.id != player]
    behind = max(rivals, default=0) - sheet.total(player)
    if sheet.is_last_round and room is None and 0 <= behind < MAX_TURN:
        return Outlook(sheet.scoring, max(behind + 1, least), is_chase=True)
    if sheet.is_last_round and room == behind and max(1, least) <= behind <= MAX_TURN:
        return Outlook(sheet.scoring, behind, is_chase=True, room=room)
    farkle = Entry(0, least, int(sheet.setup.options["three_farkles"]))
    return Outlook(
        sheet.scoring,
        least,
        sheet.score(player).line(farkle).penalty,
        room=room,
        reserve=sheet.least_turn,
        winning=sheet.to_target(player) if sheet.wins_on_reaching_target(player) else inf,
    )


def _merit(play: Play) -> tuple[bool, float, bool, int]:
    return play.wins, round(play.value, 9), play.banks, play.turn.points


def _roll(
    scoring: Scoring,
    dice: int,
    worth: Callable[[int, int], float],
    farkle: float,
    *,
    is_exact: bool = False,
) -> float:
    outcomes = _outcomes(scoring, dice, is_exact)
    at = list(starmap(worth, outcomes.ways)).__getitem__
    gains = [chance * max(map(at, offered)) for chance, offered in outcomes.scoring]
    return sum(gains) + outcomes.farkle * farkle


@lru_cache(maxsize=96)
def _outcomes(scoring: Scoring, dice: int, is_exact: bool) -> Outcomes:
    counts: Counter[frozenset[Way]] = Counter()
    for roll in distinct_rolls(dice):
        offered = sorted(
            (max(1, points // STEP), dice_after(dice, keep, scoring.dice))
            for keep, points in scoring.choices(roll).items()
        )
        if not is_exact:  # then, with as many dice left, more points are always better
            offered = [*{left: (gain, left) for gain, left in offered}.values()]
        counts[frozenset(offered)] += orders(roll)
    ways = sorted(frozenset().union(*counts))
    rolls = len(FACES) ** dice
    offers = [
        (count / rolls, [*map(ways.index, offer)]) for offer, count in counts.items() if offer
    ]
    return Outcomes(counts[frozenset()] / rolls, ways, offers)


@lru_cache(maxsize=64)
def _points_solution(scoring: Scoring, least: int, penalty: int) -> list[dict[int, float]]:
    """By steps at stake and dice left: the better of banking and rolling on. Past its end, bank."""
    counts = range(1, scoring.dice + 1)
    # From here on, not even one more roll gains as much as it risks.
    hopeless = max(
        _roll(scoring, dice, lambda gain, left: gain * STEP, 0) / float(scoring.farkle_chance(dice))
        for dice in counts
    )
    top = ceil(min(max(hopeless, least), MAX_TURN) / STEP)
    solution: list[dict[int, float]] = [{} for _steps in range(top + 1)]
    rolling = dict.fromkeys(counts, inf)
    for steps in range(top, -1, -1):
        bank = steps * STEP if steps * STEP >= least else -inf
        for dice in counts:
            if rolling[dice] > bank:  # with less at stake, rolling on is never worth more
                rolling[dice] = _roll(scoring, dice, partial(_worth, solution, steps), -penalty)
            solution[steps][dice] = max(bank, rolling[dice])
    return solution


def _worth(solution: list[dict[int, float]], steps: int, gain: int, left: int) -> float:
    return solution[steps + gain][left] if steps + gain < len(solution) else (steps + gain) * STEP


@lru_cache(maxsize=32)
def _solution_within(
    scoring: Scoring, least: int, penalty: int, room: int, reserve: int
) -> list[dict[int, float]]:
    """As `_points_solution`, with only so much room to an exact target. Past its end, nothing."""
    free = _points_solution(scoring, least, penalty)
    top = room // STEP
    solution: list[dict[int, float]] = [{} for _steps in range(top + 1)]
    for steps in range(top, -1, -1):
        points = steps * STEP
        worth = partial(_worth_within, solution, steps)
        may_bank = points >= least and (steps == top or room - points >= reserve)
        bank = points if may_bank else -inf
        for dice in range(1, scoring.dice + 1):
            solution[steps][dice] = bank
            if _worth(free, steps, 0, dice) > bank:  # a limit never makes rolling on worth more
                solution[steps][dice] = max(
                    bank, _roll(scoring, dice, worth, -penalty, is_exact=True)
                )
    return solution


def _worth_within(solution: list[dict[int, float]], steps: int, gain: int, left: int) -> float:
    return solution[steps + gain][left] if steps + gain < len(solution) else 0


@dataclass(frozen=True)
class _Chase:
    scoring: Scoring
    is_exact: bool

    @cached_property
    def _chances(self) -> dict[int, dict[int, float]]:
        return {}

    def chance(self, short: int, dice: int) -> float:
        """Of gaining this many steps, or more if that counts, rolling these dice first."""
        short = max(0, short)
        known = self._chances
        for steps in range(len(known), short + 1):

            def worth(gain: int, left: int, steps: int = steps) -> float:
                if gain < steps:
                    return known[steps - gain][left]
                return 1 if gain == steps or not self.is_exact else 0

            known[steps] = {
                n: _roll(self.scoring, n, worth, 0, is_exact=self.is_exact)
                for n in range(1, self.scoring.dice + 1)
            }
        return known[short][dice]


_chase = lru_cache(maxsize=16)(_Chase)
