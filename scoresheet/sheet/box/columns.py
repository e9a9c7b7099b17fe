"""What a player's columns are called, and what their rules are in words."""

from django.utils.translation import gettext as _

from rules.box.declaration import Declaration
from rules.box.sheet import BoxSheet

_ARROWS = {"down": "↓", "up": "↑"}


def heads(declaration: Declaration) -> tuple[str, ...]:
    if len(declaration.columns) == 1:
        return ("",)
    rules = zip(declaration.column_numbers, declaration.columns, strict=True)
    return tuple(f"{declaration.column_name(n)}{_ARROWS.get(rule.order, '')}" for n, rule in rules)


def caution(sheet: BoxSheet, column: int) -> str:
    """What a player must know before scoring there, because the sheet cannot check it."""
    rule = sheet.declaration.column(column)
    cautions = []
    if rule.announced:
        aloud = _("Name the box aloud after the first roll. The sheet takes that on trust.")
        cautions.append(aloud)
    if rule.first_roll:
        cautions.append(_("Only the first roll of a turn scores here."))
    return " ".join(cautions)
