"""The rules of a box game. The fields mirror the game file's "sheet"; all else is derived."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from ..dice import FACES, Roll
from ..errors import Illegal, quoted
from ..moves import Spot
from ..text import Text, _
from .names import column_names, name_of
from .values import Values, values_of
from .ways import Outcome, outcome

Name = Text | str  # translated in the games that ship, and a family's own words otherwise

ROLLS_A_TURN = 3
SUMS = ("all", "matching")
ORDERS = ("any", "down", "up")


@dataclass(frozen=True)
class Way:
    """One way to score in a box. All its conditions must hold, and what it pays is added up."""

    alike: tuple[int, ...] = ()  # groups of different faces, of at least these sizes
    run: int = 0  # that many faces in a row
    faces: Roll = ()  # these dice are among the roll
    total: int = 0  # the dice add up to this
    points: int = 0
    sum: str = ""  # one of SUMS, or no dice
    first_roll: int = 0  # that many more on the first roll
    wins: bool = False  # on the first roll, at once


@dataclass(frozen=True)
class DeclaredBox:
    """An upper box has a `face`. Any other scores the best of its `ways` that a roll meets."""

    key: str
    name: Name = ""  # without one, it is called by its face or its key
    face: int = 0
    ways: tuple[Way, ...] = ()
    after: str = ""  # it can only be scratched until that box has scored

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        """Kept, because the coach's positions are sets of boxes."""
        return hash((self.key, self.face, self.ways))

    @cached_property
    def fixed(self) -> int:
        """Its points, if every way pays the same and none adds up dice."""
        points = {way.points for way in self.ways}
        adds_up = any(way.sum for way in self.ways)
        return points.pop() if len(points) == 1 and not adds_up else 0

    def score(self, roll: Roll, first_roll: bool = False) -> int:
        found = self.outcome(roll)
        return found.first_roll_points if first_roll else found.points

    def wins(self, roll: Roll) -> bool:
        """Whether this roll wins the game here, if it is the first of a turn."""
        return self.outcome(roll).wins

    def counted(self, roll: Roll) -> Roll:
        """The dice that count. Where the whole roll does, they stay in its order."""
        return self._work_out(roll).counted

    def outcome(self, roll: Roll) -> Outcome:
        known = self._outcomes
        if roll not in known:
            ordered = tuple(sorted(roll))
            if ordered not in known:
                known[ordered] = self._work_out(ordered)
            known[roll] = known[ordered]
        return known[roll]

    def _work_out(self, roll: Roll) -> Outcome:
        if not self.face:
            return outcome(self.ways, roll)
        counted = (self.face,) * roll.count(self.face)
        return Outcome(sum(counted), counted, sum(counted))

    @cached_property
    def _outcomes(self) -> dict[Roll, Outcome]:
        return {}


@dataclass(frozen=True)
class Bonus:
    at: int
    points: int
    excess: bool = False  # each point above `at` counts once more


_NO_BONUS = Bonus(at=0, points=0)


@dataclass(frozen=True)
class Spread:
    """Two boxes that count only as their difference, perhaps multiplied by a third."""

    high: str
    low: str
    times: str = ""

    @property
    def boxes(self) -> tuple[str, ...]:
        return (self.high, self.low, self.times) if self.times else (self.high, self.low)


@dataclass(frozen=True)
class Column:
    name: Name = ""  # without one, it is called by its rule
    times: int = 1
    order: str = "any"  # one of ORDERS
    first_roll: bool = False  # dice score here only on the first roll
    announced: bool = False  # its boxes are named aloud, which no sheet can check

    @property
    def is_plain(self) -> bool:
        """Whether it has no name and no rule, however often it counts."""
        return self == Column(times=self.times)


@dataclass(frozen=True)
class Declaration:
    """What is derived from the fields is sound only once they have passed `checks.check`."""

    name: Name
    dice: int = 5
    rolls: int = ROLLS_A_TURN
    boxes: tuple[DeclaredBox, ...] = ()
    bonus: Bonus | None = None
    spread: Spread | None = None
    columns: tuple[Column, ...] = (Column(),)
    alike_box: str = ""  # the box for five alike, which opens the way to extras and the Joker
    extra_points: int = 0
    joker: str = "off"
    saves_rolls: bool = False

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        """Kept, because a large declaration is looked up in a cache on every request."""
        return hash((self.name, self.boxes, self.bonus, self.spread, self.columns))

    def in_plain_words(self) -> "Declaration":
        """The same rules as a file holds them, with each name in the reader's present language."""
        return replace(
            self,
            name=str(self.name),
            boxes=tuple(replace(box, name=str(box.name)) for box in self.boxes),
            columns=tuple(replace(column, name=str(column.name)) for column in self.columns),
        )

    @cached_property
    def box(self) -> dict[str, DeclaredBox]:
        return {box.key: box for box in self.boxes}

    @cached_property
    def box_names(self) -> dict[str, Name]:
        return {box.key: name_of(box, self.dice) for box in self.boxes}

    @cached_property
    def values(self) -> dict[str, Values]:
        """What can be written in each box, by its key."""
        return {box.key: values_of(box, self.dice) for box in self.boxes}

    @cached_property
    def upper(self) -> tuple[DeclaredBox, ...]:
        return tuple(box for box in self.boxes if box.face)

    @cached_property
    def lower(self) -> tuple[DeclaredBox, ...]:
        return tuple(box for box in self.boxes if not box.face)

    def box_for_face(self, face: int) -> DeclaredBox | None:
        return next((box for box in self.upper if box.face == face), None)

    @cached_property
    def column_numbers(self) -> range:
        return range(1, len(self.columns) + 1)

    def column(self, number: int) -> Column:
        return self.columns[number - 1]

    @property
    def forced_order(self) -> bool:
        return self.columns == (Column(order="down"),)

    @cached_property
    def spots(self) -> tuple[Spot, ...]:
        return tuple(Spot(box.key, column) for box in self.boxes for column in self.column_numbers)

    @cached_property
    def sequences(self) -> dict[int, tuple[Spot, ...]]:
        """For each column that has an order, the spots in the order in which they are filled."""
        sequences = {}
        for number, column in enumerate(self.columns, 1):
            if column.order != "any":
                boxes = self.boxes if column.order == "down" else self.boxes[::-1]
                sequences[number] = tuple(Spot(box.key, number) for box in boxes)
        return sequences

    @cached_property
    def heeds_first_roll(self) -> bool:
        """Whether it can matter that the dice came in one throw."""
        in_a_column = any(column.first_roll for column in self.columns)
        return in_a_column or any(values.first_roll for values in self.values.values())

    @cached_property
    def can_be_won_outright(self) -> bool:
        return any(way.wins for box in self.boxes for way in box.ways)

    @cached_property
    def upper_bonus(self) -> Bonus:
        """The bonus, or else one that pays nothing."""
        return self.bonus or _NO_BONUS

    @property
    def has_bonus(self) -> bool:
        return bool(self.upper_bonus.points or self.upper_bonus.excess)

    def bonus_for(self, upper: int) -> int:
        """The bonus that this sum of the upper boxes earns."""
        bonus = self.upper_bonus
        if upper < bonus.at:
            return 0
        return bonus.points + (upper - bonus.at if bonus.excess else 0)

    def spread_for(self, written: Mapping[str, int]) -> int:
        """What the spread counts, given one column's points by box.

        A scratch in its low box forfeits it. Otherwise a scratch would beat every roll there.
        """
        spread = self.spread
        if spread is None or not all(written.get(key) for key in spread.boxes):
            return 0
        return max(0, written[spread.high] - written[spread.low]) * written.get(spread.times, 1)

    def lower_sum(self, written: Mapping[str, int]) -> int:
        """One column's lower boxes, with the spread in place of its two."""
        apart = (self.spread.high, self.spread.low) if self.spread else ()
        plain = sum(written.get(box.key, 0) for box in self.lower if box.key not in apart)
        return plain + self.spread_for(written)

    @cached_property
    def alike_rolls(self) -> tuple[Roll, ...]:
        return tuple((face,) * self.dice for face in FACES)

    @cached_property
    def alike_spots(self) -> tuple[Spot, ...]:
        return tuple(spot for spot in self.spots if spot.box == self.alike_box)

    @cached_property
    def alike_box_is_usual(self) -> bool:
        """Whether the box for five alike can be spoken of as "the 50"."""
        return bool(self.alike_box) and self.values[self.alike_box].usual == (50,)

    @property
    def extras_only_in_own_box(self) -> bool:
        """Whether five alike earns the extra or is a Joker, but never both."""
        return self.joker == "either"

    @cached_property
    def most_extras(self) -> int:
        return len(self.spots) - len(self.alike_spots) if self.alike_box else 0

    @cached_property
    def best_game(self) -> int:
        """The highest total that a game can reach, without extras."""
        return sum(self._best_column(n) * self.column(n).times for n in self.column_numbers)

    def best_values(self, column: int) -> dict[str, int]:
        """What a column holds in the best game, by box. A box that cannot score is left out."""
        first_roll = self.column(column).first_roll
        return {
            box.key: self.values[box.key].legal(first_roll)[0 if self._is_low(box) else -1]
            for box in self.boxes
            if self._can_score(Spot(box.key, column))
        }

    def _best_column(self, column: int) -> int:
        written = self.best_values(column)
        upper = sum(written.get(box.key, 0) for box in self.upper)
        return upper + self.bonus_for(upper) + self.lower_sum(written)

    def _is_low(self, box: DeclaredBox) -> bool:
        return self.spread is not None and self.spread.low == box.key

    def _can_score(self, spot: Spot) -> bool:
        """False for a box that an ordered column reaches before the one that it waits for."""
        if not (after := self.box[spot.box].after):
            return True
        awaited = Spot(after, spot.column)
        sequence = self.sequences.get(spot.column)
        in_time = not sequence or sequence.index(awaited) < sequence.index(spot)
        return in_time and self._can_score(awaited)

    @property
    def best_game_with_extras(self) -> int:
        extras = sum(self.most_extras_in(n) * self.column(n).times for n in self.column_numbers)
        return self.best_game + extras * self.extra_points

    def most_extras_in(self, column: int) -> int:
        """One for each box that can take a roll which earns one."""
        boxes = [box for box in self.boxes if box.key != self.alike_box]
        if self.alike_box and (sequence := self.sequences.get(column)):
            later = sequence[sequence.index(Spot(self.alike_box, column)) :]
            boxes = [box for box in boxes if Spot(box.key, column) in later]
        return sum(bool(box.face) or not self.extras_only_in_own_box for box in boxes)

    @cached_property
    def _column_names(self) -> tuple[Name, ...]:
        return column_names(self.columns)

    @cached_property
    def has_named_columns(self) -> bool:
        """False where there is one column, or they differ only in how often they count."""
        by_times = tuple(f"×{column.times}" for column in self.columns)
        return len(by_times) > 1 and self._column_names != by_times

    def column_name(self, column: int) -> Name:
        """Down, Free ×2, or only ×2 where the columns differ in nothing else."""
        return self._column_names[column - 1]

    def in_column(self, name: Name, column: int) -> Name:
        """The name to show: Threes, or with several columns Threes ×2 or Threes (Down)."""
        if len(self.columns) == 1:
            return name
        if self.has_named_columns:
            return _("%(name)s (%(column)s)", name=name, column=self.column_name(column))
        return _("%(name)s ×%(times)s", name=name, times=self.column(column).times)

    def spot_name(self, spot: Spot) -> Name:
        return self.in_column(self.box_names[spot.box], spot.column)

    def check_column(self, column: int) -> None:
        if column not in self.column_numbers:
            raise Illegal("unknown_column", _("This game has no column %(n)s.", n=column))

    def check_spot(self, spot: Spot) -> None:
        if spot.box not in self.box:
            raise Illegal("unknown_box", _("This game has no box %(key)s.", key=quoted(spot.box)))
        self.check_column(spot.column)


def lower_box(key: str, *ways: Way, name: Name = "", after: str = "") -> DeclaredBox:
    return DeclaredBox(key, name, ways=ways, after=after)


UPPER = tuple(
    DeclaredBox(key, face=face)
    for face, key in enumerate(("ones", "twos", "threes", "fours", "fives", "sixes"), 1)
)
ANY_ROLL = Way(sum="all")
CHANCE = lower_box("chance", ANY_ROLL)
