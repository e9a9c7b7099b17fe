"""Writes the static site."""

import base64
import hashlib
import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from rules.registry import DEFAULT_GAME, GAMES

from ..coach import building
from ..printing import pdf
from . import addresses, bundle, pads, rehearsal, runtime
from .runtime import BuildError

_SCRIPTS = Path(__file__).with_name("scripts")
_HTMX = "django_htmx/htmx-2.min.js"  # of the many files that django-htmx has
_FIRST = "first/"  # no device keeps these, and they follow from the other files
_PADS_A_LINE = 50
_MARK = "// Scoresheet's service worker\n"


def write(folder: Path, say: Callable[[str], None]) -> None:
    def solved(done: int, count: int) -> None:
        text = _("Working out best play: solution %(done)s of %(count)s")
        say(text % {"done": done, "count": count})

    runtime.check_tools()
    _check_target(folder)
    files = collect()
    solutions = building.build_all(solved)
    ready_made = _pads(say)
    pads.publish(folder, ready_made)
    publish(folder, files, has_pads=bool(ready_made))
    publish_solutions(folder, solutions)


def _pads(say: Callable[[str], None]) -> dict[str, bytes]:
    def printed(done: int, count: int) -> None:
        if done % _PADS_A_LINE == 0 or done == count:
            text = _("Making the blank sheets and score cards: %(done)s of %(count)s")
            say(text % {"done": done, "count": count})

    try:
        return pads.make(printed)
    except pdf.Unavailable as problem:
        text = _("The ready-made PDFs were left out, so Print uses the browser’s own printing.")
        say(f"{text} {problem}")
        return {}


def publish_solutions(folder: Path, files: list[Path]) -> None:
    """A device that is still on an earlier build looks for them at this address too."""
    (folder / "tables").mkdir(parents=True, exist_ok=True)
    for old in folder.glob("tables/*.table"):
        old.unlink()
    for file in files:
        shutil.copyfile(file, folder / "tables" / file.name)


def collect() -> dict[str, bytes]:
    """The files of a build, as `static/NAME` and `device/NAME`."""
    with tempfile.TemporaryDirectory() as scratch:
        pyodide = Path(scratch)
        runtime.fetch(pyodide)
        with ThreadPoolExecutor() as pool:
            sheets = pool.submit(_first_sheets, pyodide / "first")
            device = bundle.build(pyodide, pyodide / "sources") | sheets.result()
        device |= {name: (pyodide / name).read_bytes() for name in runtime.PROGRAM}
        lock = json.loads((pyodide / runtime.LOCK).read_bytes()) | {"packages": {}}
    device[runtime.LOCK] = json.dumps(lock).encode()
    device |= {file.name: file.read_bytes() for file in _SCRIPTS.glob("*.js")}
    files = {f"static/{name}": file.read_bytes() for name, file in _static_files().items()}
    return files | {f"device/{name}": content for name, content in device.items()}


def _first_sheets(folder: Path) -> dict[str, bytes]:
    folder.mkdir()
    environment = os.environ | {
        "DJANGO_SETTINGS_MODULE": "scoresheet.device.settings",
        "SCORESHEET_BUILD": "build-of-the-site",
        "SCORESHEET_DATA": str(folder),
        "SCORESHEET_LANGUAGE": "en",
        "SCORESHEET_ROOT": rehearsal.ROOT,
    }
    command = [sys.executable, "-m", "scoresheet.device.first_sheets", str(folder)]
    subprocess.run(command, cwd=Path(__file__).parents[2], env=environment, check=True)
    return {f"{_FIRST}{file.name}": file.read_bytes() for file in folder.glob("*.pack")}


def _static_files() -> dict[str, Path]:
    folder = Path(settings.ASSETS, "static")
    ours = {file.relative_to(folder).as_posix(): file for file in folder.rglob("[!.]*.*")}
    return ours | {_HTMX: Path(str(finders.find(_HTMX)))}


def publish(folder: Path, files: dict[str, bytes], *, has_pads: bool = False) -> None:
    """Write a build into the folder, and remove earlier ones.

    Each build has addresses of its own, and the service worker that names them comes last.
    """
    digests = sorted((name, _digest(content)) for name, content in _kept(files))
    build = hashlib.sha256(repr((digests, has_pads)).encode()).hexdigest()[:12]
    site = {name.replace("/", f"/{build}/", 1): content for name, content in files.items()}
    start_page = partial(_start_page, has_pads=has_pads)
    worker = site.pop(f"device/{build}/sw.js").decode()
    site[f"device/{build}/start.html"] = start_page("%ROOT%", build)
    listed = {name: _digest(content) for name, content in _kept(site)}
    site["index.html"] = start_page("./", build, DEFAULT_GAME.key)
    site |= {f"{key}/index.html": start_page("../", build, key) for key in GAMES}
    for address in addresses.fixed():
        site[f"{address}index.html"] = start_page("../" * address.count("/"), build)
    site["404.html"] = start_page("", build)
    constants = {
        "BUILD": build,
        "FILES": listed,
        "PARTS": _parts(list(listed), build),
        "FOLDERS": ["", "index.html", "static", "device", *addresses.folders()],
        "HAS_PADS": has_pads,
    }
    head = "".join(f"const {name} = {json.dumps(value)};\n" for name, value in constants.items())
    site["sw.js"] = f"{_MARK}{head}{worker}".encode()
    # Git must not change line ends in files that the service worker knows by their hashes.
    site |= {f"{part}/.gitattributes": b"* -text\n" for part in ("static", "device")}
    for name, content in site.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    for old in [*folder.glob("static/*"), *folder.glob("device/*")]:
        if old.name != build and old.is_dir():
            shutil.rmtree(old)


def _kept(files: dict[str, bytes]) -> list[tuple[str, bytes]]:
    return [(name, content) for name, content in files.items() if f"/{_FIRST}" not in name]


def _parts(names: list[str], build: str) -> dict[str, list[str]]:
    """What a first visit downloads, in turn: Python can start while the app is on its way."""
    device = f"device/{build}/"
    python = [device + name for name in (*runtime.PROGRAM, bundle.LIBRARY, runtime.LOCK)]
    scripts = [name for name in names if name.endswith((".js", ".css"))]
    languages = {code: [f"{device}{code}.pack"] for code, _name in settings.LANGUAGES[1:]}
    app = [device + bundle.APP]
    return {"python": python, "scripts": scripts, "app": app, **languages, "all": names}


def _check_target(folder: Path) -> None:
    """Refuse a folder that holds other files. Hidden ones, such as .git, are no obstacle."""
    worker = folder / "sw.js"
    is_site = worker.exists() and worker.read_bytes().startswith(_MARK.encode())
    if not is_site and any(not file.name.startswith(".") for file in folder.glob("*")):
        raise BuildError(
            f"{folder} has other files in it. Name an empty folder, or an earlier site."
        )
    folder.mkdir(parents=True, exist_ok=True)


def _start_page(root: str, build: str, game: str = "", *, has_pads: bool) -> bytes:
    """With a `game`, it leads to that game's first sheet at once. With no `root`, it finds that."""
    script = Path(__file__).with_name("find-root.js").read_text("utf-8")
    context = {"root": root, "build": build, "game": game, "languages": settings.LANGUAGES}
    context |= {"find_root": script, "find_root_digest": _digest(script.encode())}
    return render_to_string("device/start.html", context | {"has_pads": has_pads}).encode()


def _digest(content: bytes) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(content).digest()).decode()
