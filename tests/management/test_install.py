"""The app as users get it: outside the checkout, in an environment of its own."""

import re
import shutil
import subprocess
import sys
import tomllib

import pytest

from tests import pdfs
from tests.remote import Remote
from tests.server import ROOT, Server


def call(*command, cwd=None):
    subprocess.run([*map(str, command)], check=True, cwd=cwd)


@pytest.fixture
def clone(tmp_path):
    """The working tree as a repository, so that uncommitted work is tested too."""
    source = tmp_path / "source"
    shutil.copytree(ROOT, source, ignore=shutil.ignore_patterns(".*", "__pycache__", "dist"))
    call("git", "init", "-q", source)
    call("git", "add", ".", cwd=source)
    call("git", "-c", "user.name=t", "-c", "user.email=t@example.org", "commit", "-qm.", cwd=source)
    return source


def check_it_serves_and_prints(command, tmp_path, env=None):
    with Server(tmp_path / "data", command=command, env=env) as server:
        browser = Remote(server.url)
        assert browser.play({"player": 1, "box": "chance", "points": 27}).status == 200
        assets = re.findall(r'"(/static/.*?)"', browser.request("/").body.decode())
        assert {browser.request(path).status for path in assets} == {200}
        assert "Total 27 0" in pdfs.pages(browser.request(browser.url + "sheet.pdf").body)[0]


@pytest.mark.parametrize("origin", ["wheel", "git"])
@pytest.mark.slow
def test_installed_outside_the_checkout(clone, tmp_path, origin):
    package = f"git+{clone.as_uri()}"
    if origin == "wheel":
        call(sys.executable, "-m", "build", "-q", "-o", tmp_path / "dist", clone)
        [package] = (tmp_path / "dist").glob("dice_scoresheet-*.whl")
    call(sys.executable, "-m", "venv", tmp_path / "env")
    call(tmp_path / "env/bin/pip", "install", "-q", "--no-compile", package)
    shutil.rmtree(clone)
    check_it_serves_and_prints([str(tmp_path / "env/bin/scoresheet")], tmp_path)


@pytest.mark.slow
def test_the_readmes_command_sets_up_a_fresh_clone(clone, tmp_path):
    call(sys.executable, "-m", "venv", "--without-pip", tmp_path / "bare")
    command = [str(tmp_path / "bare/bin/python"), str(clone / "manage.py")]
    check_it_serves_and_prints(command, tmp_path)


def test_the_locks_cover_the_declared_dependencies_and_agree():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    app, dev = (
        set(re.findall(r"^([\w-]+)==(\S+)", (ROOT / name).read_text(), re.M))
        for name in ("requirements.lock", "requirements-dev.lock")
    )
    assert app <= dev
    for declared, lock in [
        (project["dependencies"], app),
        (project["optional-dependencies"]["dev"], dev),
    ]:
        assert {re.match(r"[\w-]+", line)[0] for line in declared} <= dict(lock).keys()
