"""The Python that goes to the device, trimmed of what the app does not use."""

import gzip
import importlib.util
import io
import json
import re
import struct
import zipfile
from collections.abc import Iterator
from pathlib import Path

from django.conf import settings

from . import runtime

_PACKAGES = (
    *("rules", "scoresheet", "django", "django_htmx", "asgiref", "sqlparse"),
    "charset_normalizer",  # for importing a CSV file
)
WORKBOOKS = "workbooks.pack"  # what reads a workbook; it is not part of the first download
_FOR_WORKBOOKS = ("openpyxl", "et_xmlfile")
_LANGUAGES = "|".join([*(f"{code}/" for code, _name in settings.LANGUAGES), "en_GB/"])
_USED = re.compile(r".*\.py|django/forms/templates/.*|(django/conf|scoresheet)/locale/.*\.mo")
_UNUSED = re.compile(
    rf"django/contrib/(?!__init__|messages/|sessions/)|django/conf/(locale/(?!__init__|{_LANGUAGES})|\w+_template)"
    r"|django/db/backends/(mysql|oracle|postgresql)|django/test/"
    r"|django/core/management/commands/(?!__init__)|django/core/cache/backends/(db|memcached|redis)"
    r"|django/db/migrations/(autodetector|optimizer|questioner|serializer|writer)"
    r"|django/utils/(archive|feedgenerator)"
    r"|scoresheet/(management|checkout|coach/building|coach/box/solver)"
    r"|charset_normalizer/(cli/|__main__)"
)
_UNUSED_LIBRARY = re.compile(
    r"(_pyrepl|_pyio|_pydatetime|_pydecimal|unittest|xmlrpc|xml|wsgiref|pydoc|pdb|bdb|doctest|mailbox"
    r"|imaplib|ftplib|poplib|smtplib|optparse|pickletools|configparser|tomllib|plistlib|profile"
    r"|cProfile|pstats|trace|ctypes|dbm|wave|http/server|http/cookiejar)\b"
    r"|encodings/(?!__init__|aliases|ascii|cp437|cp1252|idna|latin_1|punycode|\w*unicode_escape|utf_)"
)
# The smallest time zone file: Django needs UTC, and Pyodide has no zones.
_UTC = struct.pack(">4s16x6l lBB4s", b"TZif", 0, 0, 0, 0, 1, 4, 0, 0, 0, b"UTC")


def build(pyodide: Path, scratch: Path) -> dict[str, bytes]:
    """The standard library, the app and the reader of workbooks, as .pack files.

    A .pack is gzipped whole, and unzipped once by the service worker, not at each start.
    """
    with zipfile.ZipFile(pyodide / runtime.LIBRARY) as library:
        used = [name for name in library.namelist() if not _UNUSED_LIBRARY.match(name)]
        library.extractall(scratch / "library", used)
        xml = [name for name in library.namelist() if re.match("xml/(?!dom|sax)", name)]
        library.extractall(scratch / "workbooks", xml)
    for folder, files in (("app", _app_files()), ("workbooks", _files_of(_FOR_WORKBOOKS))):
        for name, file in files:
            target = scratch / folder / name
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_bytes(file.read_bytes())
    (scratch / "app/zoneinfo").mkdir()
    (scratch / "app/zoneinfo/UTC").write_bytes(_UTC)
    runtime.compile_sources(pyodide, scratch)
    return {
        "library.pack": _zip(_contents(scratch / "library")),
        "app.pack": _pack(_contents(scratch / "app")),
        WORKBOOKS: _pack(_contents(scratch / "workbooks")),
    }


def _app_files() -> Iterator[tuple[str, Path]]:
    yield from _files_of(_PACKAGES)
    for file in Path(settings.ASSETS, "templates").rglob("*.*"):
        yield file.relative_to(settings.ASSETS).as_posix(), file


def _files_of(packages: tuple[str, ...]) -> Iterator[tuple[str, Path]]:
    for package in packages:
        spec = importlib.util.find_spec(package)
        assert spec
        assert spec.origin
        folder = Path(spec.origin).parent
        for file in folder.rglob("*.*"):
            name = file.relative_to(folder.parent).as_posix()
            if _USED.fullmatch(name) and not _UNUSED.match(name):
                yield name, file


def _contents(folder: Path) -> dict[str, bytes]:
    files = (file for file in sorted(folder.rglob("*")) if file.is_file())
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in files}


def _zip(files: dict[str, bytes]) -> bytes:
    """A gzipped ZIP with fixed dates, so that the same sources give the same build."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, data in files.items():
            archive.writestr(zipfile.ZipInfo(name), data)
    return gzip.compress(content.getvalue(), mtime=0)


def _pack(files: dict[str, bytes]) -> bytes:
    """A line of names and sizes, then the files: the browser unpacks it far faster than a ZIP."""
    index = json.dumps([(name, len(data)) for name, data in files.items()]).encode()
    return gzip.compress(b"".join([index, b"\n", *files.values()]), mtime=0)
