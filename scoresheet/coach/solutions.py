"""The finished solutions, in the data folder. Each is a checksum, then a float a position."""

import os
import sys
import zlib
from array import array
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import product
from pathlib import Path

from django.conf import settings
from django.utils.module_loading import import_string
from django.utils.translation import gettext_lazy

from rules.box.declaration import Declaration
from rules.box.game import BoxGame
from rules.box.sheet import BoxSheet
from rules.options import Options
from rules.registry import GAMES

from ..hosting import data_folder
from .box.fingerprints import fingerprint
from .box.positions import positions

NOT_SHIPPED = gettext_lazy(
    "On this device there is no coach and no best play for this sheet: only a server can work "
    "them out for new rules. The gentle computer can play it."
)
_CHECKSUM = 4  # bytes


@dataclass(frozen=True)
class RuleSet:
    game: BoxGame
    options: Options

    @classmethod
    def of(cls, sheet: BoxSheet) -> "RuleSet":
        return cls(sheet.game, sheet.game.choose(sheet.setup.options))

    @property
    def declaration(self) -> Declaration:
        return self.game.cached_declare(self.options)

    @property
    def file(self) -> Path:
        return folder() / f"{fingerprint(self.declaration)}.table"


class NotReady(Exception):
    """The solution is on its way, or else `fault` says why not."""

    def __init__(self, percent: int = 0, fault: str = "") -> None:
        super().__init__(fault)
        self.percent, self.fault = percent, fault


def folder() -> Path:
    return data_folder.path() / "coach"


def every_rule_set() -> Iterator[RuleSet]:
    """Those of the games that ship, where they have a coach."""
    for game in GAMES.values():
        if isinstance(game, BoxGame) and game.has_coach:
            for chosen in product(*([(o.key, v) for v in o.alternatives] for o in game.options)):
                if not game.why_no_coach(options := game.choose(dict(chosen))):
                    yield RuleSet(game, options)


def ships(rules: RuleSet) -> bool:
    """Whether the static site has this solution."""
    return rules.game in GAMES.values() or fingerprint(rules.declaration) in _shipped()


@cache
def _shipped() -> frozenset[str]:
    return frozenset(fingerprint(rules.declaration) for rules in every_rule_set())


def get(rules: RuleSet) -> "array[float]":
    """Never waits: a solution that is missing or damaged is ordered, and `NotReady` raised."""
    if (values := read(rules)) is None:
        raise import_string(settings.SOLUTION_SUPPLIER)(rules)
    return values


def read(rules: RuleSet) -> "array[float] | None":
    try:
        status = rules.file.stat()
        return _read(
            rules.file, len(positions(rules.declaration)), status.st_mtime_ns, status.st_size
        )
    except OSError:
        return None


@lru_cache(maxsize=8)
def _read(file: Path, count: int, _changed: int, size: int) -> "array[float] | None":
    values = array("f")
    if size != _CHECKSUM + count * values.itemsize:
        return None
    content = file.read_bytes()
    if content[:_CHECKSUM] != _checksum(file, content[_CHECKSUM:]):
        return None
    values.frombytes(content[_CHECKSUM:])
    if sys.byteorder == "big":
        values.byteswap()
    return values


def write(rules: RuleSet, floats: bytes) -> None:
    partial = rules.file.with_suffix(f".{os.getpid()}")
    try:
        partial.write_bytes(_checksum(rules.file, floats) + floats)
        partial.replace(rules.file)
    finally:
        partial.unlink(missing_ok=True)


def _checksum(file: Path, floats: bytes) -> bytes:
    """Of the name too, so that a solution of other rules cannot pass for this one."""
    return zlib.crc32(floats, zlib.crc32(file.name.encode())).to_bytes(_CHECKSUM)
