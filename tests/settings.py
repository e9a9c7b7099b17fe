"""The app's own settings, pointed away from the user's data."""

import atexit
import os
import shutil
import tempfile

from tests.server import environment

_folder = tempfile.mkdtemp(prefix="scoresheet-tests-")
atexit.register(shutil.rmtree, _folder, ignore_errors=True)
os.environ.update(environment(_folder))

from scoresheet.settings import *  # noqa: E402, F403
