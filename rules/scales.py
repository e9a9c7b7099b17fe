"""Which totals compare. Wins add up across a game; points and records only on one scale."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import NamedTuple, Self

from .text import Text, _, joined, ngettext, pgettext

_ORDERS = {
    "any": pgettext("how a column is filled", "any order"),
    "down": pgettext("how a column is filled", "top to bottom"),
    "up": pgettext("how a column is filled", "bottom to top"),
}


class ColumnRule(NamedTuple):
    order: str
    times: int
    first_roll: bool
    announced: bool

    @property
    def key(self) -> str:
        return f"{self.order}-{self.times}-{self.first_roll:d}-{self.announced:d}"

    @classmethod
    def from_key(cls, key: str) -> Self:
        order, times, first_roll, announced = key.split("-")
        return cls(order, int(times), first_roll == "1", announced == "1")

    @property
    def in_words(self) -> Text:
        words: list[object] = [_ORDERS[self.order]]
        if self.first_roll:
            words.append(pgettext("how a column is filled", "first roll"))
        if self.announced:
            words.append(pgettext("how a column is filled", "announced"))
        if self.times > 1:
            words.append(f"×{self.times}")
        return joined(", ", words)


class BonusRule(NamedTuple):
    at: int = 0
    points: int = 0
    excess: bool = False

    @property
    def in_words(self) -> Text:
        if self.excess:
            return _("bonus of %(points)s or more at %(at)s", points=self.points, at=self.at)
        if self.points:
            return _("bonus of %(points)s at %(at)s", points=self.points, at=self.at)
        return _("no upper bonus")


NO_BONUS = BonusRule()


@dataclass(frozen=True)
class Scale:
    """A box game has the first three, and Farkle the last."""

    boxes: int = 0
    columns: tuple[ColumnRule, ...] = ()  # sorted, as their places change no total
    bonus: BonusRule = NO_BONUS
    target: int = 0

    @property
    def key(self) -> str:
        """As it is stored, so its spelling must not change."""
        if self.target:
            return str(self.target)
        columns = ".".join(column.key for column in self.columns)
        return f"{self.boxes}_{columns}_{self.bonus.at}_{self.bonus.points}_{self.bonus.excess:d}"

    @classmethod
    def from_key(cls, key: str) -> Self:
        if key.isdigit():
            return cls(target=int(key))
        boxes, columns, at, points, excess = key.split("_")
        bonus = BonusRule(int(at), int(points), excess == "1")
        return cls(int(boxes), tuple(map(ColumnRule.from_key, columns.split("."))), bonus)

    def name_among(self, scales: Collection["Scale"]) -> str:
        """What tells it from the others: "3 columns". Empty if there are none."""
        return str(joined(", ", self._differences(scales)))

    def _differences(self, scales: Collection["Scale"]) -> Iterator[Text]:
        other_columns = {scale.columns for scale in scales} - {self.columns}
        if any(len(columns) == len(self.columns) for columns in other_columns):
            yield joined(" / ", (column.in_words for column in self.columns))
        elif other_columns:
            yield ngettext("%(count)s column", "%(count)s columns", len(self.columns))
        if any(scale.boxes != self.boxes for scale in scales):
            yield ngettext("%(count)s box", "%(count)s boxes", self.boxes)
        if any(scale.bonus != self.bonus for scale in scales):
            yield self.bonus.in_words
        if any(scale.target != self.target for scale in scales):
            yield _("played to %(target)s", target=self.target)


def with_scale(game: object, scale_name: str) -> str:
    """A game's name, with that of its scale if it needs one."""
    return f"{game} ({scale_name})" if scale_name else str(game)
