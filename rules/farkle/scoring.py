"""What dice score in Farkle, under one set of options."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from heapq import heappop, heappush

from ..dice import FACES, Roll, distinct_rolls, orders, parts_of
from ..errors import Illegal
from ..options import Value
from ..text import Text, _, ngettext, one_of

DICE = 6  # unless the table plays with five
MAX_TURN = 100_000
SINGLES = {1: 100, 5: 50}
_STEP = SINGLES[5]
FLAT = {4: 1000, 5: 2000, 6: 3000}

_ALIKE = {
    1: _("a %(face)s"),
    2: _("two %(face)ss"),
    3: _("three %(face)ss"),
    4: _("four %(face)ss"),
    5: _("five %(face)ss"),
    6: _("six %(face)ss"),
}
# The patterns of all six dice, by option: their names, and how many dice show each face.
WHOLE_ROLLS = {
    "straight": (_("a straight"), [1, 1, 1, 1, 1, 1]),
    "three_pairs": (_("three pairs"), [2, 2, 2]),
    "four_and_pair": (_("four alike and a pair"), [2, 4]),
    "two_triples": (_("two triples"), [3, 3]),
}
SHORT_STRAIGHTS = ((1, 2, 3, 4, 5), (2, 3, 4, 5, 6))
# For each pattern of six, the roll whose dice are worth least by themselves.
_LEAST_WHOLE_ROLLS = {
    "straight": (1, 2, 3, 4, 5, 6),
    "three_pairs": (2, 2, 3, 3, 4, 4),
    "four_and_pair": (2, 2, 2, 2, 3, 3),
    "two_triples": (2, 2, 2, 3, 3, 3),
}


@dataclass(frozen=True)
class Part:
    name: Text
    points: int


@dataclass(frozen=True)
class Reading:
    """The best way to score dice that were set aside together."""

    parts: tuple[Part, ...]
    idle: Roll = ()  # dice that score nothing

    @cached_property
    def points(self) -> int:
        return sum(part.points for part in self.parts)

    def __str__(self) -> str:
        return ", ".join(f"{part.name} {part.points}" for part in self.parts)

    @property
    def fault(self) -> Illegal | None:
        if not self.idle:
            return None
        text = ngettext(
            "The %(faces)s does not score. Every die set aside must score.",
            "The %(faces)s do not score. Every die set aside must score.",
            len(self.idle),
            faces="-".join(map(str, self.idle)),
        )
        return Illegal("idle_die", text)


@dataclass(frozen=True)
class Scoring:
    options: Mapping[str, Value]

    @cached_property
    def dice(self) -> int:
        return int(self.options["dice"])

    @property
    def short_straight(self) -> int:
        return int(self.options["short_straight"])

    @property
    def whole_rolls(self) -> list[str]:
        """The keys of the patterns of six that are in play."""
        return [key for key in WHOLE_ROLLS if self.options[key] and self.dice == DICE]

    def alike(self, face: int, count: int) -> int:
        """The points for three or more alike as one group; 0 if no such group scores."""
        triple = 100 * face if face > 1 else int(self.options["three_ones"]) or 3 * SINGLES[1]
        if count == 3:
            return triple
        more: dict[str, int] = {
            "flat": FLAT[count],
            "double": triple * 2 ** (count - 3),
            "add": triple * (count - 2),
        }
        return more.get(str(self.options["more_alike"]), 0)

    def read(self, dice: Roll) -> Reading:
        ordered = tuple(sorted(dice))
        if ordered not in self._readings:
            self._readings[ordered] = self._read(ordered)
        return self._readings[ordered]

    def _read(self, dice: Roll) -> Reading:
        counts = Counter(dice)
        by_face = [self._read_face(face, count) for face, count in counts.items()]
        parts = sorted((p for reading in by_face for p in reading.parts), key=lambda p: -p.points)
        readings = [Reading(tuple(parts), tuple(d for reading in by_face for d in reading.idle))]
        for key, (name, shape) in WHOLE_ROLLS.items():
            if self.options[key] and sorted(counts.values()) == shape:
                readings.append(Reading((Part(name, int(self.options[key])),)))
        for run in SHORT_STRAIGHTS:
            if self.short_straight and counts.keys() >= set(run):
                rest = self.read(tuple((counts - Counter(run)).elements()))
                straight = Part(_("a short straight"), self.short_straight)
                readings.append(Reading((straight, *rest.parts), rest.idle))
        return max(readings, key=_merit)

    def choices(self, roll: Roll) -> dict[Roll, int]:
        """What may be set aside from a roll, with its points. Nothing is a farkle."""
        return {part: points for part in parts_of(roll) if (points := self._points.get(part))}

    def farkle_chance(self, dice: int) -> Fraction:
        return self._farkle_chances[dice]

    def check_turn(self, points: int) -> None:
        check_range(points)
        if not self.is_possible(points):
            below = range(points - 1, 0, -1)
            above = range(points + 1, MAX_TURN + 1)
            nearest = (next(filter(self.is_possible, side), None) for side in (below, above))
            text = _(
                "No dice score %(points)s at this table. Did you mean %(near)s?",
                points=points,
                near=one_of(near for near in nearest if near),
            )
            raise Illegal("illegal_value", text)

    def is_possible(self, points: int) -> bool:
        """A turn can always go on with one more 5, so only each remainder's least score matters."""
        return points % _STEP == 0 or points >= self._least.get(points % _STEP, MAX_TURN + 1)

    def _read_face(self, face: int, count: int) -> Reading:
        groups = tuple(self.alike(face, size) for size in range(3, count + 1))
        return _best_of_face(face, count, groups)

    @cached_property
    def _points(self) -> dict[Roll, int]:
        """The points of each group of dice that can be set aside together."""
        rolls = (roll for n in range(1, self.dice + 1) for roll in distinct_rolls(n))
        return {roll: r.points for roll in rolls if not (r := self.read(roll)).idle}

    @cached_property
    def _farkle_chances(self) -> dict[int, Fraction]:
        return {
            dice: Fraction(
                sum(orders(roll) for roll in distinct_rolls(dice) if not self.choices(roll)),
                len(FACES) ** dice,
            )
            for dice in range(1, self.dice + 1)
        }

    @cached_property
    def _readings(self) -> dict[Roll, Reading]:
        return {}

    @cached_property
    def _least(self) -> dict[int, int]:
        """The least score that a turn can reach, for each remainder after dividing by 50.

        Only 1s and the patterns can leave a remainder. Other dice are cheapest as single 5s.
        """
        ones = {count: self._read_face(1, count).points for count in range(3, self.dice + 1)}
        groups = [(0, 0), *ones.items()]  # how many dice, and their points
        if self.dice == DICE:
            groups.append((DICE, 2 * ones[3]))
        if self.short_straight:
            groups.append((len(SHORT_STRAIGHTS[0]), self.short_straight))
        last_dice = [points for _count, points in groups]
        all_dice = [points + (self.dice - count) * _STEP for count, points in groups]
        for key in self.whole_rolls:
            if int(self.options[key]) % _STEP:
                all_dice.append(self.read(_LEAST_WHOLE_ROLLS[key]).points)
        odd = {points for points in all_dice if points % _STEP}
        least: dict[int, int] = {}
        ahead = sorted(last_dice)
        while ahead:
            points = heappop(ahead)
            if points % _STEP not in least:
                least[points % _STEP] = points
                for hot in odd:
                    if (points + hot) % _STEP not in least:
                        heappush(ahead, points + hot)
        return least


def check_range(points: int) -> None:
    if not 0 <= points <= MAX_TURN:
        text = _("A turn scores 0 to %(most)s; not %(points)s.", most=MAX_TURN, points=points)
        raise Illegal("illegal_value", text)


@lru_cache(maxsize=64)
def scoring(options: Mapping[str, Value]) -> Scoring:
    return Scoring(options)


@lru_cache(maxsize=1024)
def _best_of_face(face: int, count: int, groups: tuple[int, ...]) -> Reading:
    """The best reading of dice that are all alike. `groups` has the points for 3, 4 ... of them."""
    readings = []
    for size in range(count, 2, -1):
        if points := groups[size - 3]:
            left = count - size
            rest = _best_of_face(face, left, groups[: max(0, left - 2)])
            readings.append(Reading((Part(_named(face, size), points), *rest.parts), rest.idle))
    if count and face in SINGLES:
        readings.append(Reading((Part(_named(face, count), count * SINGLES[face]),)))
    else:
        readings.append(Reading((), (face,) * count))
    return max(readings, key=_merit)


def _merit(reading: Reading) -> tuple[bool, int]:
    return not reading.idle, reading.points


def _named(face: int, count: int) -> Text:
    return Text(_ALIKE[count].message, (("face", face),))
