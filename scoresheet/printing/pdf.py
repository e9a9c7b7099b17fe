"""Makes PDFs in a worker process that stays warm, and whose crash or hang harms nothing."""

import atexit
import base64
import contextlib
import json
import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from django.conf import settings
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from rules.players import isolated

from .layouts import Printout

TIME_LIMIT = 30.0
MOST_WAITING = 3  # fewer than the server has threads, so printing cannot starve scoring
_NAMED = 8  # of the characters that have no font
_BAD_ACCESS = (-signal.SIGSEGV, 0xC0000005)  # as exit codes; the second is Windows'


class Unavailable(Exception):
    """No PDF could be made. The message says why, and what to do."""


@dataclass(frozen=True)
class Pdf:
    content: bytes
    missing_glyphs: list[str]  # each is printed as "?"

    @property
    def lack(self) -> Unavailable:
        text = _("The server has no font for %(letters)s, so a PDF would show “?” instead.")
        return Unavailable(text % {"letters": isolated(" ".join(self.missing_glyphs[:_NAMED]))})


class Renderer:
    def __init__(self, command: list[str], time_limit: float = TIME_LIMIT) -> None:
        self._command = command
        self._time_limit = time_limit
        self._process: subprocess.Popen[str] | None = None
        self._turn = threading.Lock()
        self._places = threading.Semaphore(MOST_WAITING)

    def render(self, html: str, under: Sequence[int] = ()) -> Pdf:
        """A PDF of the HTML. For `under`, see `worker.lay_under`."""
        if not self._places.acquire(blocking=False):
            raise Unavailable(_("The server is busy making other PDFs. Try again in a moment."))
        try:
            with self._turn:
                reply = self._ask({"html": html, "under": under})
        finally:
            self._places.release()
        if "no_pango" in reply:
            raise Unavailable(_("PDFs need the Pango library. %(advice)s") % {"advice": _advice()})
        return Pdf(base64.b64decode(reply["pdf"]), reply["missing_glyphs"])

    def wake(self) -> None:
        """Start the worker now, so that it is warm by the time a PDF is asked for."""
        if self._turn.acquire(blocking=False):  # if not, it is at work
            try:
                with contextlib.suppress(Unavailable):  # asking for the PDF will say so
                    self._running()
            finally:
                self._turn.release()

    def stop(self) -> None:
        if process := self._process:
            self._process = None
            process.kill()
            with contextlib.suppress(OSError):
                process.communicate()

    def _ask(self, job: dict[str, object]) -> dict[str, Any]:
        process = self._running()
        assert process.stdin
        assert process.stdout
        started = time.monotonic()
        watchdog = threading.Timer(self._time_limit, process.kill)
        watchdog.start()
        try:
            print(json.dumps(job), file=process.stdin, flush=True)
            reply: dict[str, Any] = json.loads(process.stdout.readline())
        except (OSError, ValueError):
            code = process.wait()  # the watchdog is still on
            self.stop()
            raise Unavailable(self._why_it_ended(code, time.monotonic() - started)) from None
        finally:
            watchdog.cancel()
        if "pdf" not in reply:
            self.stop()
        return reply

    def _why_it_ended(self, code: int, seconds: float) -> str:
        if seconds >= self._time_limit:
            return _("The PDF took too long to make. Try again when the server is less busy.")
        if code in _BAD_ACCESS:
            text = _("The PDF maker crashed, as it does on a machine with no font. %(advice)s")
            return text % {"advice": _advice()}
        return _("The PDF maker stopped before it had finished. Try again.")

    def _running(self) -> subprocess.Popen[str]:
        if self._process is None or self._process.poll() is not None:
            self.stop()
            try:
                self._process = subprocess.Popen(
                    self._command,
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    stderr=subprocess.DEVNULL,
                    text=True,
                    env=_environment(),
                )
            except OSError as error:
                text = _("The PDF maker could not be started: %(cause)s.")
                raise Unavailable(text % {"cause": error.strerror}) from None
        return self._process


def _environment() -> dict[str, str]:
    """The worker's environment. macOS looks for Homebrew's Pango only where it is told to."""
    if sys.platform != "darwin":
        return dict(os.environ)
    variable = "DYLD_FALLBACK_LIBRARY_PATH"
    folders = [os.environ.get(variable), "/opt/homebrew/lib", "/usr/local/lib", "/usr/lib"]
    return {**os.environ, variable: ":".join(filter(None, folders))}


_WORKER = Path(__file__).with_name("worker.py")
_STYLESHEETS = [
    str(Path(settings.ASSETS, "static/css", name))
    for name in ("paper.css", "paper-pages.css", "paper-standings.css")
]
# -P keeps the worker's own folder, with its pdf.py, off the import path.
COMMAND = [sys.executable, "-P", str(_WORKER), *_STYLESHEETS]
renderer = Renderer(COMMAND)
atexit.register(renderer.stop)


def render(printout: Printout, other: Renderer | None = None) -> Pdf:
    """Where pages repeat, only their headings differ, so the rest is drawn once for them all."""
    under, bodies = [], []
    if len(printout.pages) > len(printout.bodies):
        under = [printout.bodies.index(page.body) for page in printout.pages]
        bodies = printout.pages[: len(printout.bodies)]
    html = render_to_string("printing/pdf.html", {"printout": printout, "bodies": bodies})
    return (other or renderer).render(html, under)


def _advice() -> str:
    if sys.platform == "darwin":
        return _("On the server, run: %(command)s") % {"command": "brew install pango"}
    if sys.platform == "win32":
        command = "pacman -S mingw-w64-ucrt-x86_64-pango"
        return _("On the server, install MSYS2 and run: %(command)s") % {"command": command}
    packages = "libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0 fonts-dejavu-core"
    return _("On Debian or Ubuntu, run: %(command)s") % {"command": f"sudo apt install {packages}"}
