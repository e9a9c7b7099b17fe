"""House rules: what a game lets a table choose, and what the table chose."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field

from .errors import Malformed, quoted
from .text import Text, _, one_of

Value = bool | int | str


@dataclass(frozen=True)
class Option(ABC):
    key: str
    name: Text
    help: Text
    default: Value
    version: int = field(default=1, kw_only=True)  # the first of the game file to have it
    in_view: bool = field(default=False, kw_only=True)  # most tables decide it; others are folded
    # The rule as a sentence, for any `%(value)s` but the default. None if the game words it itself.
    said: Text | None = field(default=None, kw_only=True)

    def sentence(self, value: Value) -> Text | None:
        if value == self.default or self.said is None:
            return None
        return self.said.about(value=value)

    def version_for(self, value: Value) -> int:
        """The lowest version of the game file that holds this value."""
        return 1 if value == self.default else self.version

    @property
    def alternatives(self) -> tuple[Value, ...]:
        """The values to try when looking for what the option makes possible."""
        return (self.default,)

    @abstractmethod
    def accepts(self, value: object) -> bool: ...

    @property
    @abstractmethod
    def allowed(self) -> Text | str:
        """What a game file may say, for the message that refuses anything else."""

    @abstractmethod
    def label(self, value: Value) -> Text | str: ...

    def change(self, old: Value, new: Value) -> Text:
        words = {"rule": self.name, "old": self.label(old), "new": self.label(new)}
        return _("“%(rule)s” from %(old)s to %(new)s", **words)


@dataclass(frozen=True)
class Switch(Option):
    @property
    def alternatives(self) -> tuple[Value, ...]:
        return (False, True)

    def accepts(self, value: object) -> bool:
        return isinstance(value, bool)

    @property
    def allowed(self) -> str:
        return one_of(["true", "false"])

    def label(self, value: Value) -> Text:
        return _("on") if value else _("off")


@dataclass(frozen=True)
class Choice:
    value: int | str
    name: Text | str
    help: Text | None = None
    version: int = 1  # the first of the game file to have it
    said: Text | None = None  # in place of its option's


@dataclass(frozen=True)
class OneOf(Option):
    choices: tuple[Choice, ...]

    @property
    def alternatives(self) -> tuple[Value, ...]:
        return tuple(choice.value for choice in self.choices)

    def sentence(self, value: Value) -> Text | None:
        return self._choice(value).said or super().sentence(value)

    def version_for(self, value: Value) -> int:
        return max(super().version_for(value), self._choice(value).version)

    def accepts(self, value: object) -> bool:
        return any(type(value) is type(c.value) and value == c.value for c in self.choices)

    @property
    def allowed(self) -> str:
        return one_of(quoted(choice.value) for choice in self.choices)

    def label(self, value: Value) -> Text | str:
        return self._choice(value).name

    def _choice(self, value: Value) -> Choice:
        return next(choice for choice in self.choices if choice.value == value)


@dataclass(frozen=True)
class Amount(Option):
    least: int
    most: int

    @property
    def alternatives(self) -> tuple[Value, ...]:
        return (self.least, self.most)

    def accepts(self, value: object) -> bool:
        return type(value) is int and self.least <= value <= self.most

    @property
    def allowed(self) -> Text:
        return _("%(low)s to %(high)s", low=self.least, high=self.most)

    def label(self, value: Value) -> str:
        return str(value)


@dataclass(frozen=True, eq=False)
class Preset:
    """A named set of options. Those that it leaves out have their defaults."""

    key: str
    name: Text
    chosen: Mapping[str, Value]
    leaves: frozenset[str] = frozenset()  # the options that it has no say in


def changes(
    offered: Iterable[Option], old: Mapping[str, Value], new: Mapping[str, Value]
) -> list[Text]:
    """Each option to which `new` gives another value, in words."""
    changed = (o for o in offered if o.key in new and new[o.key] != old[o.key])
    return [option.change(old[option.key], new[option.key]) for option in changed]


class Options(Mapping[str, Value]):
    """A value for every option of a game. Hashable, so what follows from it can be cached."""

    def __init__(self, offered: Iterable[Option], chosen: Mapping[str, object]) -> None:
        self._values: dict[str, Value] = {}
        for option in offered:
            value = chosen.get(option.key, option.default)
            if isinstance(value, float) and value.is_integer():  # the same number in JSON
                value = int(value)
            if not (isinstance(value, bool | int | str) and option.accepts(value)):
                text = _(
                    "The option %(key)s can be %(allowed)s; not %(value)s.",
                    key=quoted(option.key),
                    allowed=option.allowed,
                    value=quoted(value),
                )
                raise Malformed("bad_option", text)
            self._values[option.key] = value

    def __getitem__(self, key: str) -> Value:
        return self._values[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)

    def __hash__(self) -> int:
        return hash(tuple(self._values.items()))

    def __repr__(self) -> str:
        return f"Options({self._values})"
