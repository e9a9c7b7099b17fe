"""Farkle's rules in sentences that a child can read."""

from collections.abc import Iterator, Mapping

from ..options import Value
from ..text import Text, _
from .endings import AT_ONCE, LAST_ROUND, ROUND
from .scoring import DICE, FLAT, SINGLES, Scoring

_WHOLE_ROLLS = {
    "straight": _("A straight from 1 to 6 scores %(points)s."),
    "three_pairs": _("Three pairs score %(points)s."),
    "four_and_pair": _("Four alike and a pair score %(points)s."),
    "two_triples": _("Two triples score %(points)s."),
}
_ENDINGS = {
    LAST_ROUND: _("When someone reaches %(target)s, everyone else has one last turn."),
    ROUND: _("When someone reaches %(target)s, you finish that round."),
    AT_ONCE: _("The first to reach %(target)s wins."),
}


def sentences(values: Scoring) -> Iterator[Text]:
    yield _(
        "Roll %(dice)s dice and keep at least one that scores. Then stop and write down your "
        "points, or roll the rest. If nothing scores, your turn is worth 0.",
        dice=values.dice,
    )
    yield from _scores(values)
    yield from _course(values.options)


def house_rules(values: Scoring, usual: Scoring) -> Iterator[Text]:
    """Those that the table of what scores does not show."""
    if values.dice != usual.dice:
        yield _("You play with %(dice)s dice.", dice=values.dice)
    if usual.options["opening"] and not values.options["opening"]:
        yield _("Your first score can be as small as any other.")
    usual_course = set(_course(usual.options))
    yield from (rule for rule in _course(values.options) if rule not in usual_course)


def _scores(values: Scoring) -> Iterator[Text]:
    yield _("A 1 scores %(one)s and a 5 scores %(five)s.", one=SINGLES[1], five=SINGLES[5])
    yield _("Three 1s score %(points)s.", points=values.alike(1, 3))
    yield _(
        "Three 2s score %(twos)s, three 3s score %(threes)s, and so on.",
        twos=values.alike(2, 3),
        threes=values.alike(3, 3),
    )
    yield from _more_alike(values)
    if values.short_straight:
        yield _("Five in a row scores %(points)s.", points=values.short_straight)
    for key in values.whole_rolls:
        yield _WHOLE_ROLLS[key].about(points=values.options[key])


def _more_alike(values: Scoring) -> Iterator[Text]:
    match values.options["more_alike"]:
        case "flat":
            yield _("Four alike score %(four)s and five %(five)s.", four=FLAT[4], five=FLAT[5])
            if values.dice == DICE:
                yield _("Six alike score %(points)s.", points=FLAT[DICE])
        case "double":
            yield _("Each further die of that number doubles the points.")
        case "add":
            yield _("Each further die of that number adds as much again as the first three.")


def _course(options: Mapping[str, Value]) -> Iterator[Text]:
    if points := options["opening"]:
        yield _("Your first score must be %(points)s or more.", points=points)
    if points := options["least_turn"]:
        yield _("You may stop only with %(points)s or more.", points=points)
    if points := options["three_farkles"]:
        yield _("Three farkles in a row cost you %(points)s.", points=points)
    if options["exact_target"]:
        yield _("You must land on %(target)s exactly.", target=options["target"])
    yield _ENDINGS[str(options["ending"])].about(target=options["target"])
