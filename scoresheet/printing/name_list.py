"""Reads a list of names as people paste it: from a message, a document or a spreadsheet."""

import re

from django.core.exceptions import ValidationError
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from rules.errors import Illegal
from rules.players import MAX_NAME, Player, clean_name, distinct_names, isolated

MOST_NAMES = 50
_CELL = re.compile(r' ?"([^"]*)"\s*(?=[,;]|$)|([^,;\t\uff0c、\uff1b،]+)')
# Word pastes its bullets as characters for private use.
_MARKER = re.compile(
    r"^[\s\u200b\u2060\ufeff]*+(?:"
    r"[-–—*+>•·∙◦‣▪■●○☐☑✓✔\uf0a7\uf0b7]+(?:\s*\[[ xX]?\])?"
    r"|[(#]?\d{1,3}(?:[.):]+(?!\d)|\s+[-–]\s|\t)|#\d{1,3}|[a-z]\)"
    r")[\s\u2060]*"
)
_BARE_NUMBER = re.compile(r"^\s*\d{1,3}[\s,;]+(?=[^\d\s])")
_LEAST_ROWS = 3  # of a table; fewer may as well be a few names on each line


def read(text: str) -> tuple[str, ...]:
    """The names in order. A second Ada is "Ada (2)", as on a sheet."""
    names = list(filter(None, map(_cleaned, _entries(text))))
    if len(names) > MOST_NAMES:
        problem = _(
            "The list has %(count)s names, and %(most)s is the most at a time. "
            "Print “%(name)s” and any after it separately."
        )
        words = {"count": len(names), "most": MOST_NAMES, "name": isolated(names[MOST_NAMES])}
        raise ValidationError(problem % words)
    return tuple(distinct_names(Player(n, name) for n, name in enumerate(names)).values())


def _entries(text: str) -> list[str]:
    lines = [line for line in text.splitlines() if _cells(line)]
    if len(lines) > 1 and all(map(_BARE_NUMBER.match, lines)):
        lines = [_BARE_NUMBER.sub("", line) for line in lines]
    rows = list(map(_cells, lines))
    pairs = sum(len(row) == 2 for row in rows)
    if pairs >= max(_LEAST_ROWS, len(rows) * 0.75) and max(map(len, rows)) == 2:
        # A register: "Lovelace, Ada", or a column each for the first name and the last.
        glues = (" " if "\t" in _MARKER.sub("", line).strip() else ", " for line in lines)
        return [glue.join(row) for glue, row in zip(glues, rows, strict=True)]
    return [cell for row in rows for cell in row]


def _cells(line: str) -> list[str]:
    found = _CELL.findall(_MARKER.sub("", line))
    cells = (_MARKER.sub("", quoted or plain).strip() for quoted, plain in found)
    return list(filter(None, cells))


def _cleaned(entry: str) -> str:
    try:
        return clean_name(entry)
    except Illegal:
        problem = _(
            "“%(name)s” is too long: a name can have up to %(most)s characters. "
            "Shorten it, or put each name on its own line."
        )
        start = isolated(Truncator(entry).chars(MAX_NAME + 10))
        raise ValidationError(problem % {"name": start, "most": MAX_NAME}) from None
