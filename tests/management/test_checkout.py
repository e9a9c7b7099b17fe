"""How `manage.py` sets a checkout up. Nothing is installed here; test_install.py does that."""

import os
import signal
import subprocess
import sys
from types import SimpleNamespace

import pytest

from scoresheet import checkout


@pytest.fixture
def venv(tmp_path, monkeypatch):
    """A `.venv` that once had all the packages."""
    folder = tmp_path / ".venv"
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", folder], check=True)
    (folder / "empty.lock").touch()
    (tmp_path / "empty.lock").touch()
    monkeypatch.setattr(checkout, "ROOT", tmp_path)
    monkeypatch.setattr(checkout, "VENV", folder)
    return folder


@pytest.mark.slow
@pytest.mark.parametrize("lost", ["python", "packages"])
def test_after_an_upgrade_of_python_the_environment_is_made_again(venv, monkeypatch, lost):
    if lost == "python":
        for link in venv.glob("bin/python*"):
            link.unlink()
            link.symlink_to(venv / "gone")
    started = []
    monkeypatch.setattr(checkout, "_become", started.append)
    checkout._enter_environment("empty.lock", "no_such_module")
    assert checkout._has_pip(started[0][0])


def test_ctrl_c_while_setting_up_is_no_traceback(monkeypatch):
    def interrupt(*arguments):
        raise KeyboardInterrupt

    monkeypatch.setattr(checkout, "_enter_environment", interrupt)
    with pytest.raises(SystemExit, match="130"):
        checkout.main([])


def test_on_windows_ctrl_c_is_left_to_the_command(monkeypatch):
    monkeypatch.setattr(checkout, "os", SimpleNamespace(name="nt"))
    interrupt = f"import os; os.kill({os.getpid()}, {int(signal.SIGINT)}); raise SystemExit(7)"
    before = signal.getsignal(signal.SIGINT)
    try:
        with pytest.raises(SystemExit, match="7"):
            checkout._become([sys.executable, "-c", interrupt])
    finally:
        signal.signal(signal.SIGINT, before)
