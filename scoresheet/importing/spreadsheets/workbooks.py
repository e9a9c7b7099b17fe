"""An .xlsx file as tabs of cells. Dates and numbers are written so that they can only mean one."""

import io
import warnings
import zipfile
from collections.abc import Iterable
from datetime import date

from rules.errors import Malformed, Refusal
from rules.text import _

from . import cells
from .cells import Tab

MAX_BYTES = 5 * 1024 * 1024
MAX_UNPACKED = 30 * 1024 * 1024
MAX_TABS = 250
_MOST_LOOKED_AT = 2 * cells.MAX_CELLS  # with the empty ones, which a file can have without end


def read(content: bytes) -> list[Tab]:
    try:
        _check_size(content)
        with warnings.catch_warnings(action="ignore"):  # of styles and charts that it leaves out
            return _tabs(content)
    except Refusal:
        raise
    except Exception:  # openpyxl has no error of its own for a damaged file
        why = _("The workbook is damaged. Open it in your spreadsheet program and save it again.")
        raise Malformed("workbook", why) from None


def _check_size(content: bytes) -> None:
    if len(content) > MAX_BYTES:
        raise _too_large()
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        parts = archive.infolist()
    # Only with these two methods does `zipfile` stop at the size that a part states.
    if any(part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for part in parts):
        raise zipfile.BadZipFile
    if sum(part.file_size for part in parts) > MAX_UNPACKED:
        raise _too_large()


def _too_large() -> Malformed:
    why = _("A workbook can be up to 5 MB, or 30 MB once unpacked, and have 250 tabs.")
    return Malformed("too_large", why)


def _tabs(content: bytes) -> list[Tab]:
    import openpyxl  # only now, as it is slow to import

    book = openpyxl.load_workbook(
        io.BytesIO(content), read_only=True, data_only=True, keep_links=False
    )
    if len(book.worksheets) > MAX_TABS:
        raise _too_large()
    tabs, room, looked_at = [], cells.MAX_CELLS, 0

    def texts(row: tuple[object, ...]) -> Iterable[str]:
        nonlocal looked_at
        looked_at += len(row) + 1
        if looked_at > _MOST_LOOKED_AT:
            raise cells.too_large()
        return map(_text, row)

    for sheet in book.worksheets:
        sheet.reset_dimensions()  # some programs state them wrongly
        rows = cells.trimmed(map(texts, sheet.iter_rows(values_only=True)), room)
        room -= sum(map(len, rows))
        tabs.append(Tab(sheet.title, rows, sheet.sheet_state != "visible"))
    return tabs


def _text(value: object) -> str:
    if isinstance(value, date):
        return value.isoformat()[:10]
    if isinstance(value, float):  # three decimals would read as thousands
        return f"{value:.2f}".removesuffix(".00")
    return "" if value is None else str(value)
