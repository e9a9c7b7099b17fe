"""Builds solutions, one at a time however many processes share the data folder.

The server leaves it to a process of low priority, so that scoring never waits for a build.
"""

import atexit
import contextlib
import errno
import json
import os
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from itertools import accumulate
from pathlib import Path

from django.utils.translation import gettext as _
from filelock import FileLock

from rules.box.game import BoxGame
from rules.game_file.sheet_format import read_sheet, write_sheet
from rules.games import own
from rules.registry import GAMES

from ..hosting import limits
from . import solutions
from .box.fingerprints import LAYOUT
from .solutions import NotReady, RuleSet

RETRY_SECONDS = 30
MOST_SECONDS = 300  # of processor time, for one solution
MOST_SOLUTIONS, MOST_BYTES = 200, 200_000_000  # in the folder

_lock = threading.Lock()
_builder: "subprocess.Popen[str] | None" = None
_fault, _retry_at = "", 0.0
_builds = limits.Rate("SOLUTIONS_PER_HOUR")


def order(rules: RuleSet) -> NotReady:
    global _builder, _fault, _retry_at
    with _lock:
        if _builder and _builder.poll() is not None:
            ended, _builder = _builder, None
            said = ended.communicate()[1].strip().splitlines()
            if ended.returncode:
                _fault = said[-1] if said else str(ended.returncode)
                _retry_at = time.monotonic() + RETRY_SECONDS
        if time.monotonic() < _retry_at:
            return NotReady(fault=_failure(_fault))
        if not _builder and (seconds := _builds.wait("")):
            text = _("The server has built too many of the coach’s solutions.")
            return NotReady(fault=f"{text} {limits.try_again(seconds)}")
        _builder = _builder or _start(rules)
    try:
        return NotReady(int(_progress_file(rules).read_text()))
    except (OSError, ValueError):
        return NotReady()


@atexit.register
def _stop() -> None:
    """A build ends with the server. The next one that needs the solution starts it again."""
    if _builder:
        _builder.kill()
        _builder.wait()


def _failure(cause: object) -> str:
    return _("The coach’s solution could not be made (%(cause)s).") % {"cause": cause}


def build(rules: RuleSet, report: Callable[[int], None] = lambda percent: None) -> None:
    with _turn_to_build():
        if solutions.read(rules) is None:  # or another process has just built it
            _solve_and_store(rules, report)
            _tidy()


def build_all(report: Callable[[int, int], None]) -> list[Path]:
    """For the static site, on every core."""
    wanted = {rules.file: rules for rules in solutions.every_rule_set()}
    with _turn_to_build():
        missing = [_spelled(rules) for rules in wanted.values() if solutions.read(rules) is None]
        with ProcessPoolExecutor(min(4, os.cpu_count() or 1)) as pool:
            for done, _solution in enumerate(pool.map(_solve_spelled, missing), 1):
                report(done, len(missing))
    return list(wanted)


def _solve_spelled(rules: tuple[str, str]) -> None:
    _solve_and_store(_rule_set(*rules))


def _turn_to_build() -> FileLock:
    solutions.folder().mkdir(mode=0o700, parents=True, exist_ok=True)
    return FileLock(solutions.folder() / "lock")


def _solve_and_store(rules: RuleSet, report: Callable[[int], None] = lambda percent: None) -> None:
    from .box.solver import solve  # NumPy stays out of the server's memory

    said = -1
    deadline = time.process_time() + MOST_SECONDS

    def note(share: float) -> None:
        nonlocal said
        if time.process_time() > deadline:
            raise OSError(errno.ETIMEDOUT, f"over {MOST_SECONDS} s")
        if (percent := int(100 * share)) > said:
            _progress_file(rules).write_text(str(said := percent))
            report(percent)

    try:
        solutions.write(rules, solve(rules.declaration, note))
    finally:
        _progress_file(rules).unlink(missing_ok=True)


def _rule_set(game: str, spelled: str) -> RuleSet:
    """From plain values, which can go to another process: the options, or else the own sheet."""
    if game not in GAMES:
        found = own.game_of(read_sheet(json.loads(spelled)))
        return RuleSet(found, found.choose({}))
    shipped = GAMES[game]
    assert isinstance(shipped, BoxGame)
    return RuleSet(shipped, shipped.choose(json.loads(spelled)))


def _spelled(rules: RuleSet) -> tuple[str, str]:
    if rules.game.key in GAMES:
        return rules.game.key, json.dumps(dict(rules.options))
    return rules.game.key, json.dumps(write_sheet(rules.declaration))


def _progress_file(rules: RuleSet) -> Path:
    return rules.file.with_suffix(".progress")


def _start(rules: RuleSet) -> "subprocess.Popen[str]":
    return subprocess.Popen(
        [sys.executable, "-m", __name__, *_spelled(rules)],
        cwd=Path(__file__).resolve().parents[2],
        env={**os.environ, "SCORESHEET_DATA": str(solutions.folder().parent)},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
    )


def _tidy() -> None:
    """Keep the newest solutions that fit in the folder, and nothing else."""
    folder = solutions.folder()
    found = {file: file.stat() for file in folder.glob(f"{LAYOUT}-*.table")}
    newest = sorted(found, key=lambda file: -found[file].st_mtime_ns)[:MOST_SOLUTIONS]
    sizes = accumulate(found[file].st_size for file in newest)
    kept = {file for file, size in zip(newest, sizes, strict=True) if size <= MOST_BYTES}
    for file in set(folder.iterdir()) - kept - {folder / "lock"}:
        with contextlib.suppress(OSError):
            file.unlink()


if __name__ == "__main__":
    if hasattr(os, "nice"):
        os.nice(19)
    try:
        build(_rule_set(*sys.argv[1:]))
    except OSError as error:
        sys.exit(error.strerror)
