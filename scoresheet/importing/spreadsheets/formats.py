"""Telling spreadsheets from game files."""

from collections.abc import Collection

from rules.errors import Malformed
from rules.text import _

_TEXT = (".csv", ".tsv", ".tab", ".txt")
_WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods", ".numbers")
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
_WORKBOOK_PARTS = {"xl/workbook.xml", "content.xml"}


def is_csv(name: str, content: bytes) -> bool:
    """A game file is one whatever it is called: mail programs add ".txt"."""
    is_json = content[:100].lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith(b"{")
    return name.lower().endswith(_TEXT) and not is_json


def refuse_workbook(name: str, start: bytes = b"", members: Collection[str] = ()) -> None:
    """Refuse a spreadsheet program's own file, also one that was only renamed."""
    if (
        name.lower().endswith(_WORKBOOKS)
        or start.startswith(_OLD_EXCEL)
        or not _WORKBOOK_PARTS.isdisjoint(members)
    ):
        why = _("This is a workbook. Open it in your spreadsheet program and save it as CSV.")
        raise Malformed("workbook", why)
