"""The rules page of a box game, told from its declaration."""

from collections.abc import Iterable, Iterator

from ..game import Example, Section
from ..text import Text, _
from . import examples, extras, joker, saved_rolls, wording
from .declaration import ROLLS_A_TURN, Column, Declaration, DeclaredBox
from .values import Values

_TRIPLE = (Column(times=1), Column(times=2), Column(times=3))


def sections(declaration: Declaration, *, is_own: bool) -> tuple[Section, ...]:
    starting = _("Everyone rolls all the dice once. The highest sum starts, and play goes left.")
    columns = _("Three columns") if declaration.columns == _TRIPLE else _("Columns")
    lower = _("The lower boxes") if declaration.upper else _("The boxes")
    possible = (
        _section(_("A turn"), _turn(declaration)),
        _section(_("Who starts"), [starting]),
        _section(columns, _columns(declaration)),
        _section(saved_rolls.NAME, _saved_rolls(declaration)),
        _section(
            _("The upper boxes"),
            _waiting(declaration, declaration.upper),
            _examples(declaration, declaration.upper),
        ),
        _section(_("The upper bonus"), _upper_bonus(declaration)),
        _section(
            lower,
            _waiting(declaration, declaration.lower),
            _examples(declaration, declaration.lower),
        ),
        _section(_("The difference"), _spread(declaration)),
        _section(_("First roll"), _first_roll(declaration)),
        _section(extras.NAME, _extras(declaration)),
        _section(_("The Joker"), _own_joker(declaration) if is_own else _joker(declaration)),
        _section(_("Winning"), _winning(declaration)),
    )
    return tuple(section for section in possible if section.paragraphs or section.examples)


def _section(title: Text, paragraphs: Iterable[Text], shown: Iterable[Example] = ()) -> Section:
    return Section(title, tuple(paragraphs), tuple(shown))


def _examples(declaration: Declaration, boxes: Iterable[DeclaredBox]) -> Iterator[Example]:
    for box in boxes:
        name = declaration.box_names[box.key]
        roll = examples.of_box(box, declaration.dice)
        yield Example(name, wording.how_to_score(box), roll, box.counted(roll), box.score(roll))


def _turn(declaration: Declaration) -> Iterator[Text]:
    if declaration.rolls == 1:
        yield _("Roll once. There is no second roll.")
    elif declaration.dice == 1:
        yield _(
            "Roll the die, up to %(rolls)s times. The last roll counts.", rolls=declaration.rolls
        )
    elif declaration.rolls == ROLLS_A_TURN:
        yield _(
            "Roll %(dice)s dice. Keep any that you like and roll the others again, up to three "
            "rolls in all. You may stop early, and you may roll a die that you kept before.",
            dice=declaration.dice,
        )
    else:
        yield _(
            "Roll %(dice)s dice. Keep any that you like and roll the others again, up to %(rolls)s "
            "rolls in all. You may stop early, and you may roll a die that you kept before.",
            dice=declaration.dice,
            rolls=declaration.rolls,
        )
    yield _(
        "Then fill one empty box. If the dice fit none that you want, scratch a box: it scores 0. "
        "Each box is used once, so everyone has %(turns)s turns.",
        turns=len(declaration.spots),
    )
    if declaration.forced_order:
        yield _("This table fills the boxes in order, from top to bottom.")


def _columns(declaration: Declaration) -> Iterator[Text]:
    if declaration.columns == _TRIPLE and declaration.has_bonus:
        yield _(
            "A roll may go in any empty box of any of your columns. Write its plain value. "
            "Each column earns its own upper bonus; then the first column counts once, "
            "the second twice and the third three times."
        )
    elif declaration.columns != (Column(),) and not declaration.forced_order:
        if len(declaration.columns) > 1:
            yield _("Each turn fills one box in one of your columns. Each is added up by itself.")
        for number in declaration.column_numbers:
            yield from _column(declaration, number)
    if declaration.alike_box and declaration.columns == _TRIPLE and declaration.alike_box_is_usual:
        yield _(
            "Where the rules below speak of a box being filled or holding 50, that means "
            "in all three columns. An extra is multiplied with the column that takes the roll."
        )
    elif declaration.alike_box and len(declaration.columns) > 1:
        yield _(
            "Where the rules below speak of a box being filled or having scored, that means "
            "in all your columns. An extra counts with the column that takes the roll."
        )


def _column(declaration: Declaration, number: int) -> Iterator[Text]:
    rule = declaration.column(number)
    name = declaration.column_name(number)
    if rule.order == "down":
        yield _("%(column)s: fill or scratch its boxes from top to bottom.", column=name)
    elif rule.order == "up":
        yield _("%(column)s: fill or scratch its boxes from bottom to top.", column=name)
    elif not (rule.first_roll or rule.announced):
        yield _("%(column)s: fill its boxes in any order.", column=name)
    if rule.first_roll:
        yield _("%(column)s: only a first roll scores here. Any other is a scratch.", column=name)
    if rule.announced:
        yield _(
            "%(column)s: name the box aloud after your first roll. The turn must then go in that "
            "box, even as a scratch. The sheet cannot hear you, so it takes this on trust.",
            column=name,
        )
    if rule.times > 1:
        yield _(
            "%(column)s: write plain values. Its total counts %(times)s times.",
            column=name,
            times=rule.times,
        )


def _saved_rolls(declaration: Declaration) -> Iterator[Text]:
    if declaration.saves_rolls:
        yield _(
            "Rolls that you do not use are saved, and you can spend them on any later "
            "turn. Count them in the Saved rolls row. They score nothing at the end."
        )


def _waiting(declaration: Declaration, boxes: Iterable[DeclaredBox]) -> Iterator[Text]:
    for box in boxes:
        if box.after:
            yield _(
                "%(box)s can only be scratched until %(other)s has scored.",
                box=declaration.box_names[box.key],
                other=declaration.box_names[box.after],
            )


def _upper_bonus(declaration: Declaration) -> Iterator[Text]:
    if not (declaration.has_bonus and declaration.upper):
        return
    bonus = declaration.upper_bonus
    words = {"at": bonus.at, "points": bonus.points}
    each, left_over = divmod(bonus.at, sum(box.face for box in declaration.upper))
    if each > 1 and not left_over:
        yield _(
            "Reach %(at)s in the upper boxes and you get %(points)s more. "
            "That takes %(each)s dice of each face, on average.",
            each=each,
            **words,
        )
    else:
        yield _("Reach %(at)s in the upper boxes and you get %(points)s more.", **words)
    if bonus.excess:
        yield _(
            "Each point above %(at)s is added to the bonus too: %(upper)s earns %(bonus)s.",
            at=bonus.at,
            upper=bonus.at + 3,
            bonus=declaration.bonus_for(bonus.at + 3),
        )


def _spread(declaration: Declaration) -> Iterator[Text]:
    if (spread := declaration.spread) is None:
        return
    names = {"high": declaration.box_names[spread.high], "low": declaration.box_names[spread.low]}
    shown = {
        spread.high: _value_near(declaration.values[spread.high], 0.8),
        spread.low: _value_near(declaration.values[spread.low], 0.2),
    }
    figures = {"most": shown[spread.high], "least": shown[spread.low]}
    yield _(
        "%(high)s and %(low)s do not count for themselves. What counts is %(high)s less %(low)s, "
        "and never less than 0.",
        **names,
    )
    if spread.times:
        shown[spread.times] = _value_near(declaration.values[spread.times], 0.5)
        yield _(
            "That is multiplied by %(times)s: %(most)s in %(high)s, %(least)s in %(low)s and "
            "%(factor)s in %(times)s make %(points)s.",
            times=declaration.box_names[spread.times],
            factor=shown[spread.times],
            points=declaration.spread_for(shown),
            **names,
            **figures,
        )
    else:
        yield _(
            "So %(most)s in %(high)s and %(least)s in %(low)s make %(points)s.",
            points=declaration.spread_for(shown),
            **names,
            **figures,
        )
    yield _("It is 0 until all these boxes are filled, and if any of them is scratched.")


def _value_near(values: Values, share: float) -> int:
    return values.usual[int(share * len(values.usual))]


def _first_roll(declaration: Declaration) -> Iterator[Text]:
    if declaration.heeds_first_roll:
        yield _(
            "A first roll is one that you write down as it fell, without rolling again. With real "
            "dice the sheet takes your word for it. With the dice on the screen it knows."
        )


def _extras(declaration: Declaration) -> Iterator[Text]:
    if not declaration.alike_box:
        return
    if not declaration.extra_points:
        yield _("This table has switched the bonus for a further five alike off.")
    elif not declaration.alike_box_is_usual:
        box = declaration.box_names[declaration.alike_box]
        yield _(
            "Once %(box)s has scored, a further five alike earns %(points)s more. "
            "The roll still has to fill a box.",
            box=box,
            points=declaration.extra_points,
        )
        if declaration.extras_only_in_own_box:
            yield _("It earns that only in its own upper box, and not as a Joker.")
    elif declaration.extras_only_in_own_box:
        yield _(
            "While your 5 of a kind box holds 50, a further five alike earns %(points)s more if "
            "it goes in its own upper box. As a Joker it earns no bonus. If you scratched the "
            "5 of a kind box, there is no bonus either.",
            points=declaration.extra_points,
        )
    else:
        yield _(
            "While your 5 of a kind box holds 50, every further five alike earns %(points)s more. "
            "The roll still has to fill a box. If you scratched the box, there is no bonus.",
            points=declaration.extra_points,
        )


def _joker(declaration: Declaration) -> Iterator[Text]:
    if declaration.alike_box_is_usual:
        yield _(
            "Five alike can be a Joker once your 5 of a kind box is filled, with 50 or with 0. "
            "A Joker counts as a full house or a straight, at full value, and as the sum of the "
            "dice in the other lower boxes. Where it may go depends on the table’s Joker rule."
        )
    elif declaration.alike_box:
        yield _(
            "Five alike can be a Joker once %(box)s is filled or scratched. A Joker fits every "
            "lower box. Where it may go depends on the table’s Joker rule.",
            box=declaration.box_names[declaration.alike_box],
        )


def _own_joker(declaration: Declaration) -> Iterator[Text]:
    """An own sheet has no house rules under which its Joker rule would be explained."""
    rule = next(rule for rule in joker.RULES if rule.value == declaration.joker)
    if rule is not joker.OFF and rule.help:
        yield from (*_joker(declaration), rule.help)


def _winning(declaration: Declaration) -> Iterator[Text]:
    yield _("When every box is filled, the highest total wins. Equal totals share the win.")
    for box in declaration.boxes:
        if any(way.wins for way in box.ways):
            yield _(
                "A first roll can win at once in %(box)s, whatever the totals.",
                box=declaration.box_names[box.key],
            )
    if declaration.extra_points:
        yield _(
            "The highest score is %(best)s without extras, and %(most)s with all of them.",
            best=declaration.best_game,
            most=declaration.best_game_with_extras,
        )
    else:
        yield _("The highest score is %(best)s.", best=declaration.best_game)
