"""One player's part of the sheet in a box game: the entries, and the sums that follow."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache

from ..dice import Roll
from ..moves import Spot
from .declaration import Declaration


@dataclass(frozen=True)
class Entry:
    points: int
    dice: Roll | None = None
    first_roll: bool = False
    wins: bool = False  # the game, outright
    turn: float = 0  # when it happened, among the entries of all the players
    as_written: bool = False  # it earns no extra by itself, and is not asked about
    extras_were_off: bool = False  # a bonus that is switched on later counts from then on
    was_asked: bool = False  # its picker offered "Another 5 of a kind", which was not chosen


@dataclass(frozen=True)
class Extra:
    column: int
    spot: Spot | None = None  # the entry whose roll earned it; None if it was counted by hand
    turn: int = field(default=0, compare=False)  # the boxes that were filled when it was counted


@dataclass(frozen=True)
class Sums:
    """The sums of one column."""

    upper_subtotal: int
    short_of_bonus: int
    bonus_in_reach: bool
    upper_bonus: int
    upper_total: int
    extras: int  # on the card, whether they count at present or not
    counted_extras: int
    extra_bonus: int
    lower_total: int
    total: int
    multiplied: int
    spread: int = 0  # a part of the lower total


@dataclass(frozen=True, eq=False)
class Card:
    declaration: Declaration
    entries: Mapping[Spot, Entry] = field(default_factory=dict)  # in the order of writing
    extras: tuple[Extra, ...] = ()
    saved_rolls: int = 0
    saved_before: int = 0  # that tally when the latest box was filled
    # Entries whose box or column a change of rules took away. They come back with it.
    set_aside: Mapping[Spot, Entry] = field(default_factory=dict)

    def points(self, spot: Spot) -> int | None:
        entry = self.entries.get(spot)
        return entry.points if entry else None

    @cached_property
    def in_order(self) -> list[tuple[Spot, Entry]]:
        """The entries as they happened, which a move from another card can make another order."""
        return sorted(self.entries.items(), key=lambda item: item[1].turn)

    def before(self, turn: float) -> "Card":
        """The boxes as they were when that turn was played."""
        return Card(self.declaration, {s: e for s, e in self.entries.items() if e.turn < turn})

    def when_writing(self, spot: Spot) -> "Card":
        """What an entry here is judged by. A correction keeps the turn of what it corrects."""
        return self.before(self.entries[spot].turn) if spot in self.entries else self

    @cached_property
    def open_spots(self) -> tuple[Spot, ...]:
        """Where the next entry may go."""
        empty = tuple(spot for spot in self.declaration.spots if spot not in self.entries)
        if not self.declaration.sequences:
            return empty
        return tuple(spot for spot in empty if self._next_spots.get(spot.column, spot) == spot)

    @cached_property
    def _next_spots(self) -> dict[int, Spot | None]:
        return {
            column: next((spot for spot in sequence if spot not in self.entries), None)
            for column, sequence in self.declaration.sequences.items()
        }

    def waits_for(self, spot: Spot) -> Spot | None:
        """The spot that its column's order wants filled before this empty one."""
        first = self._next_spots.get(spot.column)
        return None if spot in self.entries or first == spot else first

    def only_scratch(self, spot: Spot) -> bool:
        """Whether the box waits for another, which has not scored in this column."""
        after = self.declaration.box[spot.box].after
        return bool(after) and not self.points(Spot(after, spot.column))

    @cached_property
    def wins(self) -> bool:
        """Whether an entry has won the game outright."""
        return any(entry.wins for entry in self.entries.values())

    def on(self, declaration: Declaration) -> "Card":
        """This card after a change of rules."""
        if declaration.spots == self.declaration.spots:
            return replace(self, declaration=declaration)
        written = {**self.set_aside, **self.entries}
        spots = set(declaration.spots)
        entries = {spot: entry for spot, entry in written.items() if spot in spots}
        set_aside = {spot: entry for spot, entry in written.items() if spot not in spots}
        return replace(self, declaration=declaration, entries=entries, set_aside=set_aside)

    @cached_property
    def holds_the_fifty(self) -> bool:
        spots = self.declaration.alike_spots
        return bool(spots) and all(self.points(spot) for spot in spots)

    @property
    def room_for_extras(self) -> int:
        """How many extras fit.

        Each takes a turn: one for each other box, and the turn being written down.
        """
        others = sum(spot.box != self.declaration.alike_box for spot in self.entries)
        return min(others + 1, self.declaration.most_extras)

    @cached_property
    def counted_extras(self) -> tuple[Extra, ...]:
        """The extras that count now.

        The others stay on the card, and count again when the reason goes away.
        """
        if self.extras and self.declaration.extra_points and self.holds_the_fifty:
            return self.extras[: self.room_for_extras]
        return ()

    def earned_extra(self, spot: Spot) -> bool:
        return any(extra.spot == spot for extra in self.extras)

    @cached_property
    def sums(self) -> dict[int, Sums]:
        return {column: self._add_up(column) for column in self.declaration.column_numbers}

    @property
    def total(self) -> int:
        return sum(sums.multiplied for sums in self.sums.values())

    def write(self, spot: Spot, entry: Entry) -> "Card":
        return replace(self, entries={**self.entries, spot: entry}, extras=self._extras_but(spot))

    def clear(self, spot: Spot) -> "Card":
        if spot not in self.entries:
            return self
        entries = {other: entry for other, entry in self.entries.items() if other != spot}
        return replace(self, entries=entries, extras=self._extras_but(spot))

    def _extras_but(self, spot: Spot) -> tuple[Extra, ...]:
        # A roll's bonus goes with its entry, or entering the roll elsewhere would pay it twice.
        return tuple(extra for extra in self.extras if extra.spot != spot)

    def _add_up(self, column: int) -> Sums:
        declaration = self.declaration
        written = {spot.box: e.points for spot, e in self.entries.items() if spot.column == column}
        upper = sum(written.get(box.key, 0) for box in declaration.upper)
        best_upper = sum(
            written.get(box.key, declaration.values[box.key].best) for box in declaration.upper
        )
        bonus = declaration.bonus_for(upper)
        counted = sum(extra.column == column for extra in self.counted_extras)
        extra_bonus = declaration.extra_points * counted
        lower = declaration.lower_sum(written) + extra_bonus
        total = upper + bonus + lower
        return Sums(
            upper_subtotal=upper,
            short_of_bonus=max(0, declaration.upper_bonus.at - upper),
            bonus_in_reach=best_upper >= declaration.upper_bonus.at,
            upper_bonus=bonus,
            upper_total=upper + bonus,
            extras=sum(extra.column == column for extra in self.extras),
            counted_extras=counted,
            extra_bonus=extra_bonus,
            lower_total=lower,
            total=total,
            multiplied=total * declaration.column(column).times,
            spread=declaration.spread_for(written),
        )


@lru_cache(maxsize=128)
def empty_card(declaration: Declaration) -> Card:
    return Card(declaration)
