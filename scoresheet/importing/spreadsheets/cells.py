"""A file's bytes as rows of cells, and a cell as a number."""

import csv
import io
import re
import unicodedata
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from rules.errors import Malformed
from rules.text import Text, _

MAX_BYTES = 5 * 1024 * 1024
MAX_GAMES = 10_000
MAX_ROWS = 125_000  # 10,000 games of twelve players, and some to spare
MAX_COLUMNS = 100

_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_SEPARATORS = "\t;|,"  # a tie goes to the first: commas are also found in numbers and dates
# Totals are whole, so a mark before three digits can only group thousands.
_WHOLE = re.compile(r"([+-]?(?:\d{1,9}|[1-9]\d{0,2}(?:[.,'’ ]\d{3}){1,2}))(?:[.,]0{1,2})?")
_DID_NOT_PLAY = re.compile(r"[-–—/x]*|n/?a|null|none|dnp", re.IGNORECASE)


@dataclass(frozen=True)
class Row:
    number: int  # as a spreadsheet shows it
    cells: tuple[str, ...]

    def __getitem__(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    def fault(self, code: str, why: Text) -> Malformed:
        return Malformed(code, _("Row %(row)s: %(why)s", row=self.number, why=why))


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


def rows(text: str) -> list[Row]:
    """The rows that have something in them."""
    separator = max(_SEPARATORS, key=lambda separator: _regular_rows(text, separator))
    lines = io.StringIO(text, newline="")
    found: list[Row] = []
    number = 0
    try:
        reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
        for number, cells in enumerate(reader, 1):
            if not "".join(cells).strip():
                continue
            if len(found) == MAX_ROWS or any(cells[MAX_COLUMNS:]):
                why = _("A CSV file can have up to 125,000 rows and 100 columns.")
                raise Malformed("too_large", why)
            row = Row(number, tuple(cell.strip().strip("\ufeff") for cell in cells[:MAX_COLUMNS]))
            if any(row.cells):
                found.append(row)
    except csv.Error:
        why = _("A cell has a quotation mark out of place, or is far too long.")
        raise Row(number + 1, ()).fault("not_csv", why) from None
    return found


def _regular_rows(text: str, separator: str) -> int:
    """How many of the first rows this separator cuts into the same number of cells."""
    widths: Counter[int] = Counter()
    reader = csv.reader(io.StringIO(text[:100_000], newline=""), delimiter=separator)
    with suppress(csv.Error):
        widths.update(len(cells) for cells in islice(reader, 200) if len(cells) > 1)
    return max(widths.values(), default=0)


def whole_number(cell: str) -> int | None:
    plain = unicodedata.normalize("NFKC", cell).replace("−", "-").removeprefix("'")
    found = _WHOLE.fullmatch(plain)
    return int(re.sub(r"[^\d-]", "", found[1])) if found else None


def is_figure(cell: str) -> bool:
    """Whether it starts as a number does, well written or not."""
    return re.match(r"['+\-−(~ ]*\d", cell) is not None


def is_blank(cell: str) -> bool:
    """Whether it is empty, or marks someone who did not play."""
    return _DID_NOT_PLAY.fullmatch(cell) is not None
