"""The `scoresheet` command."""

import io
import os
import sys

from . import VERSION

# Commands that need neither the database nor the secret.
_WITHOUT_DATA = {
    "score",
    "pdf",
    "site",
    "advise",
    "translate",
    "help",
    "--help",
    "-h",
}

_HELP = """usage: scoresheet [COMMAND]

  serve    serve the sheet and open a browser (the default)
  score    check game files and show each sheet
  pdf      write a blank or a filled sheet as a PDF
  advise   give the best play for a roll
  site     write a static site that runs wholly in the browser
  books    list the score books, or give a link that adds a device to one
  games    list the stored games, each with a link that gives a copy of it
  backup   write all the server's data to a file
  restore  go back to a backup's games; who may open them stays as it is
  prune    remove games that nobody has changed for a time

COMMAND --help gives a command's options; `help` lists Django's commands too.
--version gives Scoresheet's version."""


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "scoresheet.settings"
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a name that the terminal's encoding lacks

    from django.core.management import execute_from_command_line

    from .hosting import data_folder

    arguments = sys.argv[1:]
    if arguments in (["--help"], ["-h"]):
        print(_HELP)
        return
    if arguments[:1] in (["--version"], ["version"]):
        print(VERSION)
        return
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in _WITHOUT_DATA):
        arguments = ["serve", *arguments]
    try:
        if arguments[0] not in _WITHOUT_DATA:
            data_folder.create()
        execute_from_command_line([sys.argv[0], *arguments])
    except BrokenPipeError:  # as in `scoresheet score … | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    except KeyboardInterrupt:
        sys.exit(130)
    except Exception as error:
        if cause := _cause(error):
            sys.exit(cause)
        raise


def _cause(error: Exception) -> str | None:
    """One line for whatever stops any command, or None if it is a fault of Scoresheet's own."""
    from rules.errors import Refusal

    from .hosting import backups, data_folder, faults, versions

    if isinstance(error, Refusal | data_folder.Unusable | backups.Refused | versions.Later):
        return str(error)
    if isinstance(error, OSError):
        cause = error.strerror or error
        return f"{error.filename}: {cause}." if error.filename else f"{cause}."
    return faults.name(error)
