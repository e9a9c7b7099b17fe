"""The limits of a declaration, and what makes one unplayable."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from ..dice import FACES, all_alike
from ..errors import Malformed, Refusal, quoted
from ..players import isolated
from ..text import Text, _, one_of
from . import examples, joker
from .declaration import ORDERS, SUMS, Column, Declaration, DeclaredBox, Way
from .names import name_of
from .values import values_of

MAX_DICE = 6
MAX_ROLLS = 10
MAX_BOXES = 30
MAX_WAYS = 12
MAX_COLUMNS = 6
MAX_POINTS = 1000
MAX_TIMES = 10
KEY = re.compile(r"[A-Za-z0-9][A-Za-z0-9_-]{0,39}")  # safe in an id and in a query string
RESERVED_KEYS = ("extras", "saved_rolls")  # rows of the sheet that are not boxes


def check(declaration: Declaration) -> None:
    """Refuse a declaration that cannot be played, naming the part and the fault."""
    if not declaration.name:
        raise fault(_("The sheet needs a name."))
    _check_range("dice", declaration.dice, 1, MAX_DICE)
    _check_range("rolls", declaration.rolls, 1, MAX_ROLLS)
    check_count("boxes", len(declaration.boxes), MAX_BOXES)
    check_count("columns", len(declaration.columns), MAX_COLUMNS)
    for box in declaration.boxes:
        with naming(box_label(box)):
            _check_box(box, declaration.dice)
            _check_place(box, declaration)
    for number, column in enumerate(declaration.columns, 1):
        with naming(column_label(number)):
            _check_column(column)
    with naming(BONUS_LABEL):
        _check_bonus(declaration)
    with naming(SPREAD_LABEL):
        _check_spread(declaration)
    with naming(_("Extras and the Joker")):
        _check_five_alike_again(declaration)
    if declaration.saves_rolls and declaration.rolls == 1:
        raise fault(_("With one roll a turn, there are no rolls to save."))


def fault(text: Text) -> Malformed:
    return Malformed("bad_sheet", text)


@contextmanager
def naming(part: Text) -> Iterator[None]:
    """Say in which part of the sheet a refusal arose."""
    try:
        yield
    except Refusal as refusal:
        raise fault(_("%(part)s: %(fault)s", part=part, fault=refusal.text)) from None


BONUS_LABEL = _("The upper bonus")
SPREAD_LABEL = _("The difference")


def box_label(box: DeclaredBox) -> Text:
    name = box.name or (name_of(box) if box.face in (0, *FACES) else box.key)
    if name == box.key:
        return _("The box %(key)s", key=quoted(box.key))
    return _("The box “%(name)s” (%(key)s)", name=isolated(str(name)), key=quoted(box.key)[1:-1])


def column_label(number: int) -> Text:
    return _("Column %(number)s", number=number)


def check_count(key: str, count: int, most: int) -> None:
    if not 1 <= count <= most:
        words = {"key": quoted(key), "most": most, "count": count}
        raise fault(_("The list of %(key)s can hold 1 to %(most)s; not %(count)s.", **words))


def _check_range(key: str, value: int, low: int, high: int) -> None:
    if not low <= value <= high:
        raise _wrong(key, _("%(low)s to %(high)s", low=low, high=high), value)


def _check_choice(key: str, value: str, choices: tuple[str, ...]) -> None:
    if value not in choices:
        raise _wrong(key, one_of(map(quoted, choices)), value)


def _wrong(key: str, wanted: Text | str, value: object) -> Malformed:
    words = {"key": quoted(key), "wanted": wanted, "value": quoted(value)}
    return fault(_("%(key)s must be %(wanted)s; not %(value)s.", **words))


def _check_box(box: DeclaredBox, dice: int) -> None:
    if not KEY.fullmatch(box.key):
        raise fault(_("A key is up to 40 ASCII letters and digits, with _ or - between them."))
    if box.key in RESERVED_KEYS:
        raise fault(_("That key is kept for another row of the sheet."))
    if bool(box.face) == bool(box.ways):
        raise fault(_('It needs either a "face" or "ways" to score.'))
    if box.face:
        _check_range("face", box.face, 1, len(FACES))
        return
    check_count("ways", len(box.ways), MAX_WAYS)
    for way in box.ways:
        _check_way(way)
    if not any(way.points or way.sum for way in box.ways):
        raise fault(_("It pays nothing. Give it points, or let it add up the dice."))
    if not examples.of_box(box, dice):
        raise fault(_("No roll can meet it. The number of dice is %(dice)s.", dice=dice))


def _check_way(way: Way) -> None:
    for key, numbers in (("alike", way.alike), ("faces", way.faces)):
        if numbers:
            check_count(key, len(numbers), MAX_DICE)
        for number in numbers:
            _check_range(key, number, 1, MAX_DICE)
    if way.run:
        _check_range("run", way.run, 1, MAX_DICE)
    if way.total:
        _check_range("total", way.total, 1, MAX_DICE * max(FACES))
    _check_range("points", way.points, 0, MAX_POINTS)
    _check_range("first_roll", way.first_roll, 0, MAX_POINTS)
    if way.sum:
        _check_choice("sum", way.sum, SUMS)
    if way.sum == "matching" and sum(map(bool, (way.alike, way.run, way.faces))) != 1:
        raise fault(
            _("To add up the matching dice, a way needs just one of: alike, a run, given faces.")
        )


def _check_place(box: DeclaredBox, declaration: Declaration) -> None:
    if sum(other.key == box.key for other in declaration.boxes) > 1:
        raise fault(_("Another box has the same key."))
    waits_for = {other.key: other.after for other in declaration.boxes}
    if box.after:
        _find(box.after, declaration)
    key = box.after
    for _step in declaration.boxes:
        if key == box.key:
            raise fault(_("It can never score, because it waits for itself."))
        key = waits_for.get(key, "")


def _find(key: str, declaration: Declaration) -> DeclaredBox:
    for box in declaration.boxes:
        if box.key == key:
            return box
    raise fault(_("This game has no box %(key)s.", key=quoted(key)))


def _check_column(column: Column) -> None:
    _check_range("times", column.times, 1, MAX_TIMES)
    _check_choice("order", column.order, ORDERS)


def _check_bonus(declaration: Declaration) -> None:
    if bonus := declaration.bonus:
        _check_range("at", bonus.at, 0, MAX_POINTS)
        _check_range("points", bonus.points, 0, MAX_POINTS)
        if not any(box.face for box in declaration.boxes):
            raise fault(_("The sheet has no upper box to earn it in."))


def _check_spread(declaration: Declaration) -> None:
    if spread := declaration.spread:
        high, low, *_times = (_find(key, declaration) for key in spread.boxes)
        if len(set(spread.boxes)) < len(spread.boxes):
            raise fault(_("Its boxes must be different ones."))
        if high.face or low.face:
            raise fault(_("It cannot be taken between upper boxes, which count for themselves."))


def _check_five_alike_again(declaration: Declaration) -> None:
    _check_range("extra_points", declaration.extra_points, 0, MAX_POINTS)
    _check_choice("joker", declaration.joker, tuple(str(rule.value) for rule in joker.RULES))
    if not declaration.alike_box:
        if declaration.extra_points or declaration.joker != joker.OFF.value:
            raise fault(_("They need a box for five alike."))
        return
    box = _find(declaration.alike_box, declaration)
    if declaration.dice != 5:
        raise fault(_("They need a game with five dice."))
    outcomes = values_of(box, declaration.dice).outcomes
    if any(bool(found.points) != all_alike(roll) for roll, found in outcomes.items()):
        text = _("“%(box)s” must score for any five alike, and for nothing else.", box=name_of(box))
        raise fault(text)
