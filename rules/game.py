"""What every game declares about itself."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from .dice import Roll
from .errors import Illegal
from .moves import Move
from .options import Option, Options, Preset, Value
from .players import Setup
from .text import Text, _

if TYPE_CHECKING:
    from .box.declaration import Declaration
    from .scales import Scale
    from .sheet import Sheet

TOTAL_LIMIT = 10_000_000  # where the rules set none
TOO_MANY_POSITIONS = _("it has too many positions to work out")


def marked_as_own(name: str) -> str:
    """An own sheet's name, for where another game has it too."""
    return str(_("%(name)s (own sheet)", name=name))


@dataclass(frozen=True)
class Example:
    name: Text | str
    explanation: Text | None
    dice: Roll
    counted: Roll
    points: int


@dataclass(frozen=True)
class Section:
    """A part of a game's rules page."""

    title: Text
    paragraphs: tuple[Text, ...] = ()
    examples: tuple[Example, ...] = ()


@dataclass(frozen=True, eq=False, kw_only=True)
class Game(ABC):
    key: str
    name: Text | str
    summary: Text
    options: tuple[Option, ...]
    tips: tuple[Text, ...]
    presets: tuple[Preset, ...] = ()
    offered_as: Text | None = None  # in a choice of games, if not by its name
    also_called: tuple[Text | str, ...] = ()
    languages: tuple[str, ...] = ()  # where it is the usual game
    own_sheet: "Declaration | None" = None  # what the game file must declare, for a table's own
    has_coach: bool = True  # false where no choice of options has one; see `why_no_coach`

    @property
    def kind(self) -> str:
        """The name under which its games are stored and ranked."""
        return self.key

    def choose(self, chosen: Mapping[str, object]) -> Options:
        """Check a table's choices, and give the others their defaults."""
        return Options(self.options, chosen)

    def start(self, setup: Setup) -> "Sheet":
        return self._empty_sheet(self.settle(setup))

    def settle(self, setup: Setup) -> Setup:
        setup = replace(setup, options=self.choose(setup.options))
        if setup.needs_coach and (refusal := self.why_no_coach(setup.options)):
            raise refusal
        return setup

    def why_no_coach(self, options: Mapping[str, Value]) -> Illegal | None:
        """None where these options have a coach, and so a computer player."""
        return None if self.has_coach else self.no_coach()

    def no_coach(self, reason: Text = TOO_MANY_POSITIONS) -> Illegal:
        words = {"game": self.name, "reason": reason}
        if self.has_coach and self.options:  # other options have one
            text = _(
                "With these rules, %(game)s has no coach and no computer player: %(reason)s.",
                **words,
            )
        else:
            text = _("%(game)s has no coach and no computer player: %(reason)s.", **words)
        return Illegal("no_coach", text)

    def next_setup(self, setup: Setup) -> Setup:
        """The table of an earlier game, sitting down to this one."""
        setup = setup.with_everyone_in()
        if setup.needs_coach and self.why_no_coach(setup.options):
            return setup.without_coach()
        return setup

    def fitted(self, setup: Setup) -> Setup:
        """For a game under way: where its new options have no coach, people take all the seats."""
        if setup.needs_coach and self.why_no_coach(setup.options):
            people = tuple(replace(player, computer="") for player in setup.players)
            return replace(setup, players=people, coach=False)
        return setup

    def preset(self, options: Mapping[str, Value]) -> Preset | None:
        """The preset that these options amount to."""
        return next((p for p in self.presets if self.values_of(p).items() <= options.items()), None)

    def values_of(self, preset: Preset) -> dict[str, Value]:
        """What choosing a preset sets."""
        values = self.choose(preset.chosen)
        return {key: value for key, value in values.items() if key not in preset.leaves}

    @property
    def highest_total(self) -> int:
        """The most that a player can end with, under any of the game's options."""
        return TOTAL_LIMIT

    @property
    def lowest_total(self) -> int:
        return -TOTAL_LIMIT

    @property
    def likely_totals(self) -> range:
        """Other figures are seldom the totals of one whole game."""
        return range(1000, TOTAL_LIMIT)

    @property
    def everyone_scores(self) -> bool:
        """Whether a total of 0 can only mean that someone did not play."""
        return False

    def highest_total_on(self, scale: "Scale") -> int:
        return self.highest_total

    @abstractmethod
    def scale(self, options: Mapping[str, Value]) -> "Scale":
        """Which totals compare with those under these options."""

    @property
    @abstractmethod
    def scale_options(self) -> tuple[Option, ...]:
        """The options that change the scale. A game with only one scale has none."""

    @abstractmethod
    def options_on(self, scale: "Scale") -> Mapping[str, Value]:
        """The values of those options that give this scale."""

    @property
    def scales(self) -> tuple["Scale", ...]:
        """Every scale of the game, unless they are too many to choose from."""
        return ()

    def version_for(self, move: Move) -> int:
        """The lowest version of the game file that holds this move in this game."""
        return move.version

    def reference(self, options: Mapping[str, Value]) -> tuple[tuple[Text, object], ...]:
        """What scores how much, for a game whose sheet does not say so itself."""
        return ()

    @abstractmethod
    def in_short(self, options: Mapping[str, Value]) -> tuple[Text, ...]:
        """The rules that a printed sheet does not show, in sentences that a child can read."""

    def house_rules(self, options: Mapping[str, Value]) -> tuple[Text, ...]:
        """A sentence for each rule that is not the usual one."""
        chosen = self.choose(options)
        return tuple(filter(None, (o.sentence(chosen[o.key]) for o in self.options)))

    @abstractmethod
    def _empty_sheet(self, setup: Setup) -> "Sheet": ...

    @abstractmethod
    def guide(self, options: Mapping[str, Value]) -> tuple[Section, ...]:
        """How to play, under these options."""
