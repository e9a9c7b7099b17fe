import re

import pytest

from scoresheet import VERSION
from tests.server import ROOT


@pytest.mark.parametrize("arguments", [["--version"], ["serve", "--version"]])
def test_the_version_is_scoresheets_own(run, arguments):
    assert run(*arguments).stdout == f"{VERSION}\n"


def test_the_changelog_has_this_version():
    assert VERSION in re.findall(r"^## (\S+)", (ROOT / "CHANGELOG.md").read_text("utf-8"), re.M)
