"""The note that a table can keep with a game."""

import unicodedata

from .errors import Illegal
from .text import _

MAX_NOTE = 500


def clean_note(raw: str) -> str:
    lines = raw.strip().splitlines()
    if len(note := "\n".join(" ".join(line.split()) for line in lines)) > MAX_NOTE:
        raise Illegal("long_note", _("A note can have up to %(most)s characters.", most=MAX_NOTE))
    return "".join(c for c in note if c == "\n" or unicodedata.category(c) not in ("Cc", "Cs"))
