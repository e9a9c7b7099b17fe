"""What Scoresheet's commands share."""

import io
from pathlib import Path
from typing import Any

import segno
from django.core.management.base import BaseCommand, CommandError

from rules import game_file
from rules.box.declaration import Declaration
from rules.document import Document
from rules.errors import Malformed
from rules.game_file import sheet_file
from rules.text import _

from .. import VERSION

_ENOUGH = game_file.MAX_BYTES + game_file.ENDING_BYTES + 1  # to read a file, or see it is too large


class Command(BaseCommand):
    requires_system_checks: list[str] = []
    suppressed_base_arguments = {
        "--version",
        "--verbosity",
        "--settings",
        "--pythonpath",
        "--traceback",
        "--no-color",
        "--force-color",
    }

    def get_version(self) -> str:
        return VERSION

    def execute(self, *args: Any, **options: Any) -> str | None:
        try:
            return super().execute(*args, **options)
        except CommandError as error:
            raise SystemExit(str(error)) from None  # without Django's "CommandError:"


def read_game(path: Path) -> Document:
    return game_file.read(start_of(path, _ENOUGH))


def read_game_or_sheet(path: Path) -> Document | Declaration:
    return sheet_file.read_game_or_sheet(start_of(path, _ENOUGH))


def start_of(path: Path, size: int) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(size)
    except OSError as error:
        text = _("The file cannot be read: %(cause)s.", cause=error.strerror)
        raise Malformed("unreadable", text) from None


def qr_code(link: str) -> str:
    code = io.StringIO()
    segno.make(link, micro=False).terminal(code, compact=True, border=2)
    return code.getvalue()


def cannot_write(file: Path, error: Exception) -> CommandError:
    cause = getattr(error, "strerror", error)
    return CommandError(_("Cannot write %(file)s: %(cause)s.", file=file, cause=cause))
