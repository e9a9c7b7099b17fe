"""Whatever stops whichever command is said in a line, never as a traceback."""

import errno
import sqlite3
import sys
from importlib import import_module

import pytest
from django.core.management import get_commands
from django.db import OperationalError

from rules.errors import Illegal
from rules.text import _
from scoresheet import cli
from scoresheet.hosting import damage
from tests import games

# FILE is where each takes a path.
ARGUMENTS = {
    "advise": "FILE --dice 1,2,3,4,6 --rolls-left 0",
    "backup": "FILE",
    "books": "",
    "games": "",
    "pdf": "FILE -o FILE",
    "prune": "--days 1",
    "restore": "FILE",
    "score": "FILE",
    "serve": "",
    "site": "FILE",
    "translate": "",
}


@pytest.fixture
def refusal(monkeypatch, capsys):
    """Runs a command in this process, and returns all that it said of its failure."""

    def run(name, file="game.json"):
        arguments = [str(file) if word == "FILE" else word for word in ARGUMENTS[name].split()]
        monkeypatch.setattr(sys, "argv", ["scoresheet", name, *arguments])
        monkeypatch.setattr("django.db.connections.close_all", lambda: None)
        monkeypatch.setenv("DJANGO_SETTINGS_MODULE", "tests.settings")  # which main() changes
        with pytest.raises(SystemExit) as stopped:
            cli.main()
        assert stopped.value.code
        return capsys.readouterr().err if stopped.value.code == 1 else stopped.value.code

    return run


def busy():
    error = OperationalError("database is locked")
    error.__cause__ = sqlite3.OperationalError()
    error.__cause__.sqlite_errorcode = sqlite3.SQLITE_BUSY
    return error


def test_every_command_is_listed_here():
    assert {name for name, app in get_commands().items() if app == "scoresheet"} == set(ARGUMENTS)


@pytest.mark.parametrize("name", ARGUMENTS)
def test_what_escapes_a_command_is_named(refusal, monkeypatch, name):
    command = import_module(f"scoresheet.management.commands.{name}").Command
    for error, cause in [
        (Illegal("no", _("Not today.")), "Not today."),
        (damage.Damaged(), "restore FILE"),
        (busy(), "is busy"),
        (OSError(errno.ENOSPC, "No space left on device"), "No space left"),
        (OSError(errno.EACCES, "Permission denied", "address"), "address: Permission denied"),
    ]:

        def fail(*arguments, error=error, **options):
            raise error

        monkeypatch.setattr(command, "handle", fail)
        [line] = refusal(name).splitlines()
        assert cause in line


@pytest.mark.parametrize("name", ["advise", "pdf", "restore", "score"])
def test_any_wrong_file_gets_one_line(refusal, tmp_path, file, name):
    (tmp_path / "empty").touch()
    (tmp_path / "noise").write_bytes(bytes(range(256)) * 9)
    (tmp_path / "loop").symlink_to(tmp_path / "loop")
    file(games.data(games.box("ones", 99)), "illegal")
    for wrong in ["absent", ".", "empty", "noise", "loop", "illegal", "empty/below", "x" * 300]:
        assert len(refusal(name, tmp_path / wrong).splitlines()) == 1, wrong
