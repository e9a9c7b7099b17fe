"""A declared sheet as the game file spells it."""

from dataclasses import fields as declared_fields
from typing import Any

from ..box import checks
from ..box.declaration import Bonus, Column, Declaration, DeclaredBox, Spread, Way
from ..errors import quoted
from ..players import clean_name
from ..text import Text, _, one_of
from .fields import Fields


def read_sheet(data: object) -> Declaration:
    """Refuses a sheet that cannot be played, naming the part and the fault."""
    fields = Fields(data, _('"sheet"'))
    _check_keys(fields, Declaration)
    boxes = fields.items("boxes")
    columns = fields.items("columns", [{}])
    checks.check_count("boxes", len(boxes), checks.MAX_BOXES)
    checks.check_count("columns", len(columns), checks.MAX_COLUMNS)
    with checks.naming(_("The sheet")):
        name = clean_name(fields.text("name"))
    declaration = Declaration(
        name=name,
        dice=fields.number("dice", Declaration.dice),
        rolls=fields.number("rolls", Declaration.rolls),
        boxes=tuple(_read_box(box, number) for number, box in enumerate(boxes, 1)),
        bonus=_read_bonus(fields.value("bonus")) if "bonus" in fields else None,
        spread=_read_spread(fields.value("spread")) if "spread" in fields else None,
        columns=tuple(_read_column(column, number) for number, column in enumerate(columns, 1)),
        alike_box=fields.text("alike_box", ""),
        extra_points=fields.number("extra_points", 0),
        joker=fields.text("joker", Declaration.joker),
        saves_rolls=fields.flag("saves_rolls"),
    )
    checks.check(declaration)
    return declaration


def _check_keys(fields: Fields, part: type) -> None:
    """A misspelt condition must not be passed over: the box would take any roll."""
    known = [field.name for field in declared_fields(part)]
    for key in fields.data:
        if key not in known:
            keys = one_of(map(quoted, known))
            text = _("A key here can be %(keys)s; not %(key)s.", keys=keys, key=quoted(key))
            raise checks.fault(text)


def _fields(data: object, part: type, what: Text) -> Fields:
    fields = Fields(data, what)
    _check_keys(fields, part)
    return fields


def _read_box(data: object, number: int) -> DeclaredBox:
    with checks.naming(_("Box %(number)s", number=number)):
        fields = Fields(data, _("A box"))
        key = fields.text("key")
    with checks.naming(_("The box %(key)s", key=quoted(key))):
        name = clean_name(fields.text("name", ""))
    with checks.naming(checks.box_label(DeclaredBox(key, name))):
        _check_keys(fields, DeclaredBox)
        ways = fields.items("ways", [])
        if ways:
            checks.check_count("ways", len(ways), checks.MAX_WAYS)
        face = _above_zero(fields, "face")
        after = fields.text("after", "")
        return DeclaredBox(key, name, face, tuple(map(_read_way, ways)), after)


def _read_way(data: object) -> Way:
    fields = _fields(data, Way, _("A way to score"))
    return Way(
        alike=_some_numbers(fields, "alike"),
        run=_above_zero(fields, "run"),
        faces=_some_numbers(fields, "faces"),
        total=_above_zero(fields, "total"),
        points=fields.number("points", 0),
        sum=fields.text("sum", ""),
        first_roll=fields.number("first_roll", 0),
        wins=fields.flag("wins"),
    )


def _above_zero(fields: Fields, key: str) -> int:
    """0 stands for a condition that is absent, so a file may not give it."""
    number = fields.number(key, 0)
    if key in fields and number < 1:
        raise fields.wrong(key, _("1 or more"))
    return number


def _some_numbers(fields: Fields, key: str) -> tuple[int, ...]:
    if key not in fields:
        return ()
    checks.check_count(key, len(fields.items(key)), checks.MAX_DICE)
    return fields.numbers(key)


def _read_bonus(data: object) -> Bonus:
    with checks.naming(checks.BONUS_LABEL):
        fields = _fields(data, Bonus, _('"bonus"'))
        return Bonus(fields.number("at"), fields.number("points"), fields.flag("excess"))


def _read_spread(data: object) -> Spread:
    with checks.naming(checks.SPREAD_LABEL):
        fields = _fields(data, Spread, _('"spread"'))
        return Spread(fields.text("high"), fields.text("low"), fields.text("times", ""))


def _read_column(data: object, number: int) -> Column:
    with checks.naming(checks.column_label(number)):
        fields = _fields(data, Column, _("A column"))
        return Column(
            name=clean_name(fields.text("name", "")),
            times=fields.number("times", 1),
            order=fields.text("order", Column.order),
            first_roll=fields.flag("first_roll"),
            announced=fields.flag("announced"),
        )


def write_sheet(declaration: Declaration) -> dict[str, Any]:
    """Its name, dice and rolls, and whatever else differs from the defaults."""
    plain = declaration.in_plain_words()
    return {"name": plain.name, "dice": plain.dice, "rolls": plain.rolls} | _write_part(plain)


def _write_part(part: Any) -> dict[str, Any]:
    return {
        field.name: _write_value(value)
        for field in declared_fields(part)
        if (value := getattr(part, field.name)) != field.default
    }


def _write_value(value: object) -> object:
    if isinstance(value, tuple):
        return [*map(_write_value, value)]
    return value if isinstance(value, int | str) else _write_part(value)
