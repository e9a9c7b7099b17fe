"""Notices when a request needs something that the first download has left for later."""

import json
import sys
from collections.abc import Callable
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from typing import Any

from django.conf import settings
from django.utils.translation import trans_real

INDEX = "later.json"  # the packs that follow, and the modules in them


class NotYet(BaseException):
    """`scripts/worker.js` repeats the request once it has every pack. Django must not catch it."""


class _Finder:
    """Asked last. It also finds the later modules of a package that is in the library's ZIP."""

    def __init__(self, modules: set[str]) -> None:
        self.modules = modules

    def find_spec(self, name: str, *where: Any, **target: Any) -> ModuleSpec | None:
        if name not in self.modules:
            return None
        folder = Path(settings.ASSETS, *name.split(".")[:-1])
        if found := PathFinder.find_spec(name, [str(folder)]):
            return found
        raise NotYet(name)


def _only_with_its_catalogue(translation: Callable[[str], Any]) -> Callable[[str], Any]:
    """Without it Django would answer in English, and keep to that."""
    translated = dict(settings.LANGUAGES).keys() - {"en"}

    def checked(language: str) -> Any:
        code = language.partition("-")[0]
        if code in translated and not Path(settings.LOCALE_PATHS[0], code, "LC_MESSAGES").exists():
            raise NotYet(language)
        return translation(language)

    return checked


def watch() -> None:
    index = json.loads(Path(settings.ASSETS, INDEX).read_bytes())
    sys.meta_path.append(_Finder(set(index["modules"])))
    trans_real.translation = _only_with_its_catalogue(trans_real.translation)  # type: ignore[assignment]
