"""Which form edits which part of a sheet."""

from .box import BoxPart
from .columns import ColumnsPart
from .house_rules import BonusPart, DicePart, ExtrasPart, NamePart, SpreadPart
from .order import OrderPart
from .part import Part

PARTS: dict[str, type[Part]] = {
    part.key: part
    for part in (
        NamePart,
        BoxPart,
        OrderPart,
        BonusPart,
        ColumnsPart,
        SpreadPart,
        DicePart,
        ExtrasPart,
    )
}
