"""A file as tabs of cells, and a cell as a number."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from rules.errors import Malformed
from rules.text import _

MAX_BYTES = 5 * 1024 * 1024
MAX_GAMES = 10_000
MAX_CELLS = 1_500_000  # an export of 10,000 games of twelve players, and some to spare
MAX_ACROSS = 100  # cells on a tab's shorter side

_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_SEPARATORS = "\t;|,"  # a tie goes to the first: commas are also found in numbers and dates
# Totals are whole, so a mark before three digits can only group thousands.
_NUMBER = re.compile(r"([+-]?(?:[1-9]\d{0,2}(?:[.,'’ ]\d{3}){1,2}|\d{1,9}))(?:[.,](\d{1,20}))?")
_DID_NOT_PLAY = re.compile(r"[-–—/x.?]*|n/?a|null|none|dnp", re.IGNORECASE)


class Tab(NamedTuple):
    """Its rows are equally long, and keep the places that they have in the file."""

    name: str
    rows: list[list[str]]
    is_hidden: bool = False


def too_large() -> Malformed:
    why = _("A spreadsheet can have 1,500,000 cells, and a tab either 100 columns or 100 rows.")
    return Malformed("too_large", why)


def trimmed(rows: Iterable[Iterable[str]], room: int = MAX_CELLS) -> list[list[str]]:
    """The rows, without the empty cells after the last row and column that hold something."""
    found: list[list[str]] = []
    width = height = 0
    for row in rows:
        cells = [cell.strip().strip("\ufeff") for cell in row]
        if any(cells):
            height = len(found) + 1
        if any(cells[width:]):
            width = max(at for at, cell in enumerate(cells, 1) if cell)
        found.append(cells[:width])
        if max(width * height, len(found)) > room or min(width, height) > MAX_ACROSS:
            raise too_large()
    return [cells + [""] * (width - len(cells)) for cells in found[:height]]


def from_csv(content: bytes) -> Tab:
    text = decode(content)
    separator = max(_SEPARATORS, key=lambda separator: _fit(text, separator))
    lines = io.StringIO(text, newline="")
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    try:
        return Tab("", trimmed(reader))
    except csv.Error:
        why = _(
            "By line %(line)s, a cell has a quotation mark out of place, or is far too long.",
            line=reader.line_num,
        )
        raise Malformed("not_csv", why) from None


def decode(content: bytes) -> str:
    from charset_normalizer import from_bytes  # only now: the device starts sooner without it

    if len(content) > MAX_BYTES:
        raise Malformed("too_large", _("A CSV file can be up to 5 MB, and this one is larger."))
    # The encoding must fit every byte, but the sample that is judged as prose is kept to nothing:
    # names and figures are not prose, and good UTF-8 would at times lose to Windows-1252.
    match = from_bytes(content, steps=1, chunk_size=1, cp_isolation=_ENCODINGS).best()
    if match is None or "\0" in str(match):
        raise Malformed("not_text", _("The file cannot be read as text. Save it as CSV, in UTF-8."))
    return str(match)


def _fit(text: str, separator: str) -> tuple[int, int]:
    """How many numbers this separator cuts out of the first rows, and how many rows it cuts."""
    rows: list[list[str]] = []
    reader = csv.reader(io.StringIO(text[:100_000], newline=""), delimiter=separator)
    with suppress(csv.Error):
        rows.extend(cells for cells in islice(reader, 200) if len(cells) > 1)
    return sum(number(cell.strip()) is not None for row in rows for cell in row), len(rows)


def number(cell: str) -> float | None:
    plain = unicodedata.normalize("NFKC", cell).replace("−", "-").removeprefix("'")
    if re.fullmatch(r"\d[.,]\d{1,15}[eE]\+?0?\d", plain):
        return round(float(plain.replace(",", ".")), 2)
    if not (found := _NUMBER.fullmatch(plain)):
        return None
    return float(re.sub(r"[^\d-]", "", found[1]) + "." + (found[2] or "0"))


def is_blank(cell: str) -> bool:
    """Whether it is empty, or marks someone who did not play."""
    return _DID_NOT_PLAY.fullmatch(cell) is not None


def letters(column: int) -> str:
    """A column as a spreadsheet names it: 0 is A, and 26 is AA."""
    before, last = divmod(column, 26)
    return (letters(before - 1) if before else "") + chr(ord("A") + last)
