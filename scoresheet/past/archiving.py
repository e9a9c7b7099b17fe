"""A book as ZIP files, each of which one import can take."""

import io
import zipfile
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from rules import game_file
from rules.game_file import sheet_file

from ..book import own_sheets
from ..hosting import limits
from . import exporting, listing

_ROOM = 2 * game_file.MAX_BYTES  # for one more file, however large
_LISTING = 200  # bytes that a file takes in the list at an archive's end


class File(NamedTuple):
    name: str
    text: str
    edition: str = ""  # of its game


class Part(NamedTuple):
    start: int  # how many files the parts before it hold
    content: bytes
    is_last: bool


def parts(book: str, start: int = 0) -> Iterator[Part]:
    files = islice(_files(book), start, None)
    waiting = next(files, None)
    while True:
        content = io.BytesIO()
        with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
            editions: set[str] = set()
            unpacked = 0
            while waiting and _has_room(len(archive.filelist), content.tell(), unpacked, editions):
                archive.writestr(waiting.name, waiting.text)
                unpacked += archive.filelist[-1].file_size
                editions.add(waiting.edition)
                waiting = next(files, None)
        yield Part(start, content.getvalue(), is_last=waiting is None)
        if waiting is None:
            return
        start += len(archive.filelist)


def _has_room(files: int, packed: int, unpacked: int, editions: set[str]) -> bool:
    return (
        files < limits.IMPORT_FILES
        and packed + files * _LISTING + _ROOM <= limits.IMPORT_BYTES
        and unpacked + _ROOM <= limits.IMPORT_UNPACKED
        and len(editions) < limits.IMPORT_EDITIONS
    )


def _files(book: str) -> Iterator[File]:
    """The own sheets, and then the games from the oldest, so that an import keeps their order."""
    for entry in own_sheets.listed(book).values():
        # Two names can have one slug, but not one kind.
        name = exporting.sheet_file_name(entry.name).replace(".", f"-{entry.kind[-6:]}.", 1)
        yield File(name, sheet_file.write(entry.declaration))
    games = listing.newest_first(listing.of_book(book)).reverse()
    for game_id, kind, summary, text in games.values_list(
        "id", "kind", "summary", "text"
    ).iterator():
        yield File(exporting.file_name(kind, summary, game_id), text, summary.get("edition", kind))
