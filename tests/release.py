"""The released commits, taken from Git."""

import subprocess
import sys

from tests.server import ROOT, Server

COMMITS = VERSION_1, VERSION_2 = "1782029", "277f52b"  # of the stored formats
COMMAND = [sys.executable, "-P", "-m", "scoresheet"]  # -P, or the working folder's would run


def check_out(folder, commit=VERSION_1):
    folder.mkdir()
    archive = subprocess.check_output(["git", "archive", commit], cwd=ROOT)
    subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
    return folder


def server(source, data):
    """`source` is the folder of `check_out`."""
    return Server(data, command=COMMAND, env={"PYTHONPATH": str(source)})
