"""The app's own settings, pointed away from the user's data folder."""

import atexit
import os
import shutil
import tempfile

os.environ["SCORESHEET_DATA"] = tempfile.mkdtemp(prefix="scoresheet-tests-")
atexit.register(shutil.rmtree, os.environ["SCORESHEET_DATA"], ignore_errors=True)

from scoresheet.settings import *  # noqa: E402, F403
