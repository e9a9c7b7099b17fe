"""The files of an import, unpacked within its limits."""

import zipfile
import zlib
from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath
from typing import Any

from django.core.files import File
from django.utils.translation import gettext as _

from rules import game_file
from rules.box.declaration import Declaration
from rules.document import Document
from rules.errors import Refusal
from rules.game_file import sheet_file

from ..frame.refusals import in_file
from ..hosting.limits import IMPORT_BYTES, IMPORT_FILES, IMPORT_UNPACKED, import_too_large
from . import archives
from .spreadsheets import cells, formats

_ENOUGH = game_file.MAX_BYTES + game_file.ENDING_BYTES + 1  # to read a file, or see it is too large


class Refused(Exception):
    def __init__(self, text: str, code: str = "unreadable") -> None:
        super().__init__(text)
        self.code = code


def unpack(uploads: Sequence["File[Any]"]) -> list[tuple[str, bytes]]:
    """The name and content of each file, those in ZIP files too."""
    if not uploads:
        raise Refused(_("Choose a file first."))
    if sum(upload.size or 0 for upload in uploads) > IMPORT_BYTES:
        raise Refused(import_too_large(), "too_large")
    return _within_limits(uploads)


def spreadsheet_among(files: list[tuple[str, bytes]]) -> tuple[str, bytes] | None:
    found = next((file for file in files if formats.is_spreadsheet(*file)), None)
    if found and len(files) > 1:
        text = _("%(file)s is not a game file. Import a spreadsheet by itself.")
        raise Refused(text % {"file": found[0]})
    return found


def _within_limits(uploads: Sequence["File[Any]"]) -> list[tuple[str, bytes]]:
    files, size = [], 0
    for upload in uploads:
        for name, content in _files(upload):
            _refuse_workbook(name, content)
            files.append((name, content))
            size += len(content)
            if len(files) > IMPORT_FILES or size > IMPORT_UNPACKED:
                raise Refused(_("An import can hold 10,000 games, and 100 MB once unpacked."))
    return files


def _files(upload: "File[Any]") -> Iterator[tuple[str, bytes]]:
    name = upload.name or ""
    is_zip = upload.read(4).startswith(formats.ZIP_STARTS)
    upload.seek(0)
    _refuse_workbook(name)
    if not is_zip:
        yield name, upload.read(_enough(name))
        return
    try:
        with zipfile.ZipFile(upload) as archive:
            members = [member for member in archive.infolist() if _is_content(member)]
            _refuse_workbook(name, members=archive.namelist())
            if formats.is_workbook(name, archive.namelist()):
                upload.seek(0)
                yield name, upload.read(cells.MAX_BYTES + 1)
                return
            if not members:
                raise Refused(_("%(file)s has no game files in it.") % {"file": name})
            if sum(member.compress_size for member in members) > (upload.size or 0):
                raise zipfile.BadZipFile  # its members overlap, and would be read over and over
            for member in members:
                inner = f"{name}/{member.filename}"
                yield inner, archives.start_of(archive, member, _enough(inner))
    except (archives.UnknownMethod, ImportError):
        text = _("%(file)s is packed in a way that Scoresheet cannot read. Unpack it first.")
        raise Refused(text % {"file": name}) from None
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError):
        text = _("%(file)s is a damaged or encrypted ZIP file.")
        raise Refused(text % {"file": name}) from None


def read_game_or_sheet(content: bytes) -> Document | Declaration:
    """Another app's file is named as that, whatever else is wrong with it."""
    try:
        return sheet_file.read_game_or_sheet(content)
    except Refusal as refusal:
        text = content.replace(b"\0", b"")
        is_unread = refusal.code == "too_large" or (
            text != content and not formats.is_json(content)
        )
        if not is_unread or not text.strip() or b'"scoresheet"' in text:
            raise
        raise formats.of_another_app() from None


def _enough(name: str) -> int:
    return cells.MAX_BYTES + 1 if formats.is_spreadsheet(name, b"") else _ENOUGH


def _refuse_workbook(name: str, start: bytes = b"", members: Sequence[str] = ()) -> None:
    try:
        formats.refuse_other_workbook(name, start, members)
    except Refusal as refusal:
        raise Refused(in_file(name, refusal), refusal.code) from None


def _is_content(member: zipfile.ZipInfo) -> bool:
    """Whether this is a file, and not litter from macOS or Windows."""
    path = PurePosixPath(member.filename)
    litter = path.name.startswith(".") or path.name.lower() in ("thumbs.db", "desktop.ini")
    return not (member.is_dir() or litter)
