"""What a Farkle table can choose, and the presets."""

from ..options import Amount, Choice, OneOf, Preset, Switch, Value
from ..text import Text, _
from .endings import AT_ONCE, LAST_ROUND, ROUND
from .scoring import DICE, FLAT, MAX_TURN

MORE_ALIKE = OneOf(
    "more_alike",
    _("Four, five or six alike"),
    _("What more than three alike score. Six alike needs six dice."),
    "flat",
    (
        Choice("flat", " / ".join(map(str, FLAT.values()))),
        Choice("double", _("Doubled"), _("The triple’s value, doubled for each further die.")),
        Choice("add", _("Added"), _("The triple’s value again for each further die.")),
        Choice("none", _("Nothing more"), _("Only triples and single dice score.")),
    ),
)


ENDING = OneOf(
    "ending",
    _("Ending"),
    _("What happens when someone reaches the target."),
    LAST_ROUND,
    (
        Choice(LAST_ROUND, _("One more turn"), _("Everyone else has one last turn.")),
        Choice(ROUND, _("Finish the round"), _("Only those yet to play in that round still do.")),
        Choice(AT_ONCE, _("Stop at once"), _("The first to reach it wins.")),
    ),
    version=2,
)

_WITHOUT = _("Enter 0 to play without this combination.")


def _pattern_of_six(key: str, name: Text, default: int) -> Amount:
    return Amount(key, name, _("Needs six dice. Enter 0 to play without it."), default, 0, MAX_TURN)


OPTIONS = (
    Amount(
        "target",
        _("Target"),
        _("The total that you play to."),
        10_000,
        50,
        1_000_000,
        in_view=True,
    ),
    OneOf(
        "dice",
        _("Number of dice"),
        _("With five, you have hot dice at five, and no combination of six can come up."),
        DICE,
        (Choice(DICE, str(DICE)), Choice(5, "5")),
        version=2,
    ),
    Amount("opening", _("Opening"), _("The least that a first bank may be."), 500, 0, MAX_TURN),
    Amount(
        "least_turn",
        _("Least turn"),
        _("The least that any turn may bank. Enter 0 to allow any."),
        0,
        0,
        MAX_TURN,
        version=2,
    ),
    Amount(
        "three_farkles", _("Three farkles"), _("The penalty for three in a row."), 0, 0, MAX_TURN
    ),
    Amount("three_ones", _("Three 1s"), _WITHOUT, 300, 0, MAX_TURN),
    Amount("short_straight", _("Straight, 1 to 5 or 2 to 6"), _WITHOUT, 0, 0, MAX_TURN, version=2),
    _pattern_of_six("straight", _("Straight, 1 to 6"), 1500),
    _pattern_of_six("three_pairs", _("Three pairs"), 1500),
    _pattern_of_six("four_and_pair", _("Four alike and a pair"), 1500),
    _pattern_of_six("two_triples", _("Two triples"), 2500),
    MORE_ALIKE,
    Switch(
        "exact_target",
        _("Exact target"),
        _("A turn that would take you past the target counts 0."),
        False,
        version=2,
    ),
    ENDING,
)
FURTHER = frozenset({"dice", "short_straight", "least_turn", "exact_target", "ending"})
# The presets do not differ in these, so choosing one leaves them as they are.
_LEFT = FURTHER | {"target", "three_farkles"}

_PLAIN: dict[str, Value] = {"three_ones": 1000, "four_and_pair": 0, "two_triples": 0, "opening": 0}
_CLASSIC: dict[str, Value] = _PLAIN | {"more_alike": "none", "straight": 0, "three_pairs": 0}
_DOUBLING: dict[str, Value] = _PLAIN | {"more_alike": "double", "three_pairs": 750}
PRESETS = (
    Preset("boxed", _("Standard"), {}, leaves=_LEFT),
    Preset("classic", _("Classic"), _CLASSIC, leaves=_LEFT),
    Preset("doubling", _("Doubling"), _DOUBLING, leaves=_LEFT),
)
