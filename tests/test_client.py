"""Runs the unit tests of the outbox, the copies and the transport, which are in tests/client/."""

import subprocess

import pytest

from tests.server import MOST_SECONDS, ROOT


@pytest.mark.slow
@pytest.mark.parametrize("module", ["outbox", "copies", "transport"])
def test_a_script_under_node(module):
    command = ["node", "--test", ROOT / "tests" / "client" / f"{module}.test.mjs"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=MOST_SECONDS)
    assert done.returncode == 0, done.stdout + done.stderr
