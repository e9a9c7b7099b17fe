"""The Python that goes to the device, in packs: what a first game needs, and what can follow."""

import gzip
import importlib.util
import io
import json
import re
import struct
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from django.conf import settings

from . import later, runtime

_PACKAGES = (
    *("rules", "scoresheet", "django", "django_htmx", "asgiref", "sqlparse"),
    *("charset_normalizer", "openpyxl", "et_xmlfile"),  # for importing a spreadsheet
)
LIBRARY, APP, REST = "library.pack", "app.pack", "rest.pack"  # and one for each language
_LANGUAGES = "|".join([*(f"{code}/" for code, _name in settings.LANGUAGES), "en_GB/"])
_USED = re.compile(r".*\.py|django/forms/templates/.*|(django/conf|scoresheet)/locale/.*\.mo")
_UNUSED = re.compile(
    rf"django/contrib/(?!__init__|messages/|sessions/)|django/conf/(locale/(?!__init__|{_LANGUAGES})|\w+_template)"
    r"|django/db/backends/(mysql|oracle|postgresql)|django/test/"
    r"|django/core/management/commands/(?!__init__)|django/core/cache/backends/(db|memcached|redis)"
    r"|django/db/migrations/(autodetector|optimizer|questioner|serializer|writer)"
    r"|django/utils/(archive|feedgenerator)"
    r"|scoresheet/(management|checkout|coach/building|coach/box/solver)"
    r"|scoresheet/device/(bundle|first_sheets|pads|runtime|site)"
    r"|charset_normalizer/(cli/|__main__)"
)
_UNUSED_LIBRARY = re.compile(
    r"(_pyrepl|_pyio|_pydatetime|_pydecimal|unittest|xmlrpc|xml/dom|xml/sax|wsgiref|pydoc|pdb|bdb|doctest|mailbox"
    r"|imaplib|ftplib|poplib|smtplib|optparse|pickletools|configparser|tomllib|plistlib|profile"
    r"|cProfile|pstats|trace|ctypes|dbm|wave|http/server|http/cookiejar)\b"
    r"|encodings/(?!__init__|aliases|ascii|cp437|cp1252|idna|latin_1|punycode|\w*unicode_escape|utf_)"
)
_FOR_STARTING = ("pyodide/", "_pyodide/", "encodings/")  # a browser may start with more than Node
_CATALOGUE = re.compile(r".*/locale/([a-z]+)/LC_MESSAGES/.*")
# The smallest time zone file: Django needs UTC, and Pyodide has no zones.
_UTC = struct.pack(">4s16x6l lBB4s", b"TZif", 0, 0, 0, 0, 1, 4, 0, 0, 0, b"UTC")


def build(pyodide: Path, scratch: Path) -> dict[str, bytes]:
    """A .pack is gzipped whole, and unzipped once by the service worker, not at each start."""
    with zipfile.ZipFile(pyodide / runtime.LIBRARY) as archive:
        used = [name for name in archive.namelist() if not _UNUSED_LIBRARY.match(name)]
        archive.extractall(scratch / "library", used)
    for name, file in _app_files():
        target = scratch / "app" / name
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_bytes(file.read_bytes())
    (scratch / "app/zoneinfo").mkdir()
    (scratch / "app/zoneinfo/UTC").write_bytes(_UTC)
    imported = runtime.compile_sources(pyodide, scratch)
    packs: dict[str, dict[str, bytes]] = defaultdict(dict)
    for name, content in _contents(scratch / "library").items():
        is_needed = _module(name) in imported or name.startswith(_FOR_STARTING)
        packs[LIBRARY if is_needed else REST][name] = content
    for name, content in _contents(scratch / "app").items():
        packs[_pack_for(name, imported)][name] = content
    modules = [_module(name) for name in packs[REST]]
    index = {"packs": sorted(packs.keys() - {LIBRARY, APP}), "modules": modules}
    packs[APP][later.INDEX] = json.dumps(index).encode()
    return {name: (_zip if name == LIBRARY else _pack)(files) for name, files in packs.items()}


def _pack_for(name: str, imported: set[str]) -> str:
    if (catalogue := _CATALOGUE.fullmatch(name)) and catalogue[1] != "en":
        return f"{catalogue[1]}.pack"
    is_code = name.endswith(".pyc") and "/locale/" not in name
    return REST if is_code and _module(name) not in imported else APP


def _module(name: str) -> str:
    return name.removesuffix(".pyc").removesuffix("/__init__").replace("/", ".")


def _app_files() -> Iterator[tuple[str, Path]]:
    for file in Path(settings.ASSETS, "templates").rglob("*.*"):
        yield file.relative_to(settings.ASSETS).as_posix(), file
    for package in _PACKAGES:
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
