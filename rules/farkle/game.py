"""Farkle: the game, its reference and its rules page."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from ..dice import Roll
from ..game import Example, Game, Section
from ..options import Option, Value
from ..players import Setup
from ..scales import Scale
from ..text import Text, _, ngettext
from . import in_short
from .endings import AT_ONCE, ROUND, Ending
from .history import History
from .options import OPTIONS, PRESETS
from .scoring import DICE, FLAT, SHORT_STRAIGHTS, SINGLES, Scoring, scoring
from .sheet import FarkleSheet
from .targets import Target

_NAMES = {option.key: option.name for option in OPTIONS}
_WHOLE_ROLL_EXAMPLES = {
    "straight": (1, 2, 3, 4, 5, 6),
    "three_pairs": (2, 2, 4, 4, 6, 6),
    "four_and_pair": (3, 3, 3, 3, 6, 6),
    "two_triples": (2, 2, 2, 4, 4, 4),
}


@dataclass(frozen=True, eq=False, kw_only=True)
class Farkle(Game):
    def _empty_sheet(self, setup: Setup) -> FarkleSheet:
        history = History(
            seated=frozenset(player.id for player in setup.players),
            target=Target(int(setup.options["target"])),
            ending=Ending(str(setup.options["ending"])),
        )
        return FarkleSheet(game=self, setup=setup, history=history)

    def scale(self, options: Mapping[str, Value]) -> Scale:
        return Scale(target=int(self.choose(options)["target"]))

    @property
    def scale_options(self) -> tuple[Option, ...]:
        return tuple(option for option in self.options if option.key == "target")

    def options_on(self, scale: Scale) -> Mapping[str, Value]:
        return {"target": scale.target}

    def reference(self, options: Mapping[str, Value]) -> tuple[tuple[Text, object], ...]:
        return tuple(_reference(scoring(self.choose(options))))

    def in_short(self, options: Mapping[str, Value]) -> tuple[Text, ...]:
        return tuple(in_short.sentences(scoring(self.choose(options))))

    def house_rules(self, options: Mapping[str, Value]) -> tuple[Text, ...]:
        return tuple(in_short.house_rules(scoring(self.choose(options)), scoring(self.choose({}))))

    def guide(self, options: Mapping[str, Value]) -> tuple[Section, ...]:
        values = scoring(self.choose(options))
        return (
            Section(_("A turn"), tuple(_turn(values.dice))),
            Section(_("Who starts"), (_("Everyone rolls one die. The highest starts."),)),
            Section(_("What scores"), (_ONE_ROLL,), tuple(_examples(values))),
            Section(_("The risk"), tuple(_risks(values))),
            Section(_("Opening and winning"), tuple(_course(values.options))),
        )


_ONE_ROLL = _("A combination must come from a single roll. The dice score their best reading.")


def _reference(values: Scoring) -> Iterator[tuple[Text, object]]:
    options = values.options
    more_alike = [count for count in FLAT if count <= values.dice]
    for face, points in SINGLES.items():
        yield _("Each %(face)s", face=face), points
    yield _NAMES["three_ones"], values.alike(1, 3)
    yield _("Three of another face"), _("face × %(points)s", points=values.alike(2, 3) // 2)
    if options["more_alike"] == "flat":
        yield from ((_("%(n)s alike", n=count), FLAT[count]) for count in more_alike)
    elif values.alike(2, 4):
        for count in more_alike:
            times = values.alike(2, count) // values.alike(2, 3)
            yield _("%(n)s alike", n=count), _("triple × %(times)s", times=times)
    if values.short_straight:
        yield _NAMES["short_straight"], values.short_straight
    yield from ((_NAMES[key], options[key]) for key in values.whole_rolls)


def _examples(values: Scoring) -> Iterator[Example]:
    rolls: list[tuple[Text, Roll]] = [
        (_("A single 1"), (1,)),
        (_("A single 5"), (5,)),
        (_NAMES["three_ones"], (1, 1, 1)),
        (_("Three of another face"), (4, 4, 4)),
        *(
            (_("%(n)s alike", n=n), (3,) * n)
            for n in FLAT
            if n <= values.dice and values.alike(3, n)
        ),
        *((_NAMES["short_straight"], roll) for roll in SHORT_STRAIGHTS if values.short_straight),
        *((_NAMES[key], _WHOLE_ROLL_EXAMPLES[key]) for key in values.whole_rolls),
    ]
    for name, roll in rolls:
        yield Example(name, None, roll, roll, values.read(roll).points)


def _turn(dice: int) -> Iterator[Text]:
    if dice != DICE:
        yield _(
            "Roll five dice and set aside at least one that scores. Then choose: bank the points "
            "of this turn, or roll the other dice for more."
        )
        yield _(
            "A roll in which nothing scores is a farkle: the turn ends and scores 0. Once all five "
            "dice are set aside you have hot dice, and may roll all five again and keep adding."
        )
        return
    yield _(
        "Roll six dice and set aside at least one that scores. Then choose: bank the points of "
        "this turn, or roll the other dice for more."
    )
    yield _(
        "A roll in which nothing scores is a farkle: the turn ends and scores 0. Once all six dice "
        "are set aside you have hot dice, and may roll all six again and keep adding."
    )


def _risks(values: Scoring) -> Iterator[Text]:
    for dice in range(1, values.dice + 1):
        yield ngettext(
            "With %(count)s die, %(percent)s rolls in 100 are a farkle.",
            "With %(count)s dice, %(percent)s in 100.",
            dice,
            percent=round(100 * values.farkle_chance(dice)),
        )


def _course(options: Mapping[str, Value]) -> Iterator[Text]:
    if points := options["opening"]:
        yield _("To get on the board, your first bank must be at least %(points)s.", points=points)
    if points := options["least_turn"]:
        yield _("No turn may bank less than %(points)s. Until then, roll on.", points=points)
    if points := options["three_farkles"]:
        yield _(
            "Three farkles in a row cost %(points)s, and the count starts again.", points=points
        )
    if options["exact_target"]:
        yield _(
            "You must reach %(target)s exactly. A turn that would take you past it counts 0, but "
            "is no farkle.",
            target=options["target"],
        )
    if options["exact_target"] and (points := options["least_turn"]):
        yield _("Leave yourself at least %(points)s to go, or you cannot finish.", points=points)
    yield _ending(options["ending"], options["target"])


def _ending(ending: Value, target: Value) -> Text:
    if ending == AT_ONCE:
        return _("The first to reach %(target)s wins, and the game stops.", target=target)
    if ending == ROUND:
        return _(
            "When someone reaches %(target)s, those who have not yet played in that round still "
            "do. Then the highest total wins. Equal totals share the win.",
            target=target,
        )
    return _(
        "When someone reaches %(target)s, every other player has one last turn. Then the highest "
        "total wins. Equal totals share the win.",
        target=target,
    )


FARKLE = Farkle(
    key="farkle",
    name=_("Farkle"),
    summary=_("Six dice, or five: push your luck to the target"),
    also_called=("Zilch", _("10,000")),
    languages=("en",),
    options=OPTIONS,
    presets=PRESETS,
    tips=(
        _("You need not set aside everything that scores. Five dice are far safer than three."),
        _("With one or two dice left, bank unless the turn is worth very little."),
        _("In the last round only passing the leader matters, so roll until you do."),
    ),
)
