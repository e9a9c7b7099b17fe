"""Figures as the reader's language writes them, with its separators."""

from django.template.defaultfilters import floatformat
from django.utils.translation import gettext as _

NONE = "–"


def whole(number: float | None) -> str:
    return NONE if number is None else floatformat(number, "0g")


def tenths(number: float | None) -> str:
    return NONE if number is None else floatformat(number, "1g")


def percent(share: float | None) -> str:
    return NONE if share is None else _("%(percent)s%%") % {"percent": whole(share)}
