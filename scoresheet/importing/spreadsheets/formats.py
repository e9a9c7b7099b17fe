"""Telling spreadsheets from game files."""

from collections.abc import Collection

from rules.errors import Malformed
from rules.text import _

from . import cells, workbooks
from .cells import Tab

ZIP_STARTS = (b"PK\3\4", b"PK\5\6", b"PK\7\x08")  # "PK" alone can be a player
_TEXT = (".csv", ".tsv", ".tab", ".txt")
_WORKBOOKS = (".xlsx", ".xlsm")
_OTHER_WORKBOOKS = (".xlsb", ".xls", ".ods", ".numbers")
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"  # also a workbook with a password
_WORKBOOK_PART = "xl/workbook.xml"
_OTHER_PARTS = {"xl/workbook.bin", "content.xml", "Index/Document.iwa"}


def is_spreadsheet(name: str, content: bytes) -> bool:
    """A game file is one whatever it is called: mail programs add ".txt"."""
    is_named_so = name.lower().endswith(_TEXT + _WORKBOOKS) and not is_json(content)
    return is_named_so or (content.startswith(ZIP_STARTS) and _WORKBOOK_PART.encode() in content)


def is_json(content: bytes) -> bool:
    return content[:100].lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith(b"{")


def is_workbook(name: str, members: Collection[str] = ()) -> bool:
    return name.lower().endswith(_WORKBOOKS) or _WORKBOOK_PART in members


def tabs_of(content: bytes) -> list[Tab]:
    return workbooks.read(content) if content.startswith(ZIP_STARTS) else [cells.from_csv(content)]


def of_another_app() -> Malformed:
    why = _(
        "Scoresheet cannot read this kind of file. It reads its own game files, and spreadsheets "
        "as .xlsx or CSV."
    )
    return Malformed("not_a_game_file", why)


def refuse_other_workbook(name: str, start: bytes = b"", members: Collection[str] = ()) -> None:
    """Refuse a spreadsheet program's own file, also one that was only renamed."""
    if (
        name.lower().endswith(_OTHER_WORKBOOKS)
        or start.startswith(_OLD_EXCEL)
        or not _OTHER_PARTS.isdisjoint(members)
    ):
        why = _(
            "This kind of workbook cannot be read. Open it in your spreadsheet program and save "
            "it as .xlsx, without a password."
        )
        raise Malformed("workbook", why)
