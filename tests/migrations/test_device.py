"""Today's device code, on the database and the cookies that each released one stored.

This runs it under CPython. tests/device/ upgrades a whole site, with one game.
"""

import json
import os
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import urlencode

import pytest

from tests import release
from tests.migrations import history
from tests.migrations.browser import Browser
from tests.remote import Reply
from tests.server import ROOT, environment

pytestmark = pytest.mark.slow

WORKER = Path(__file__).with_name("device_worker.py")
SITE = "https://dice.example"


class Device(Browser):
    def __init__(self, folder):
        self.folder, self.cookies = folder, {}

    @contextmanager
    def running(self, source):
        self.is_released = source != ROOT
        env = {
            **os.environ,
            **environment(self.folder),
            "PYTHONPATH": str(source),
            "DJANGO_SETTINGS_MODULE": "scoresheet.device.settings",
            "SCORESHEET_ROOT": "/",
            "SCORESHEET_BUILD": source.name,
        }
        command = [sys.executable, "-P", WORKER, self.folder / "stored.sqlite3"]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        with subprocess.Popen(command, env=env, **pipes) as self.worker:
            yield

    def request(self, path, fields=None, headers=None):
        sent = {"Content-Type": "application/x-www-form-urlencoded", **(headers or {})}
        description = {
            "root": "/",
            "method": "GET" if fields is None else "POST",
            "url": SITE + path,
            "headers": {name.lower(): value for name, value in sent.items()},
            "cookies": self.cookies,
        }
        body = urlencode(fields).encode() if isinstance(fields, dict) else fields or b""
        print(json.dumps([description, body.hex()]), file=self.worker.stdin, flush=True)
        head, content = json.loads(self.worker.stdout.readline())
        self.cookies = head["cookies"]
        return Reply(head["status"], head["headers"], bytes.fromhex(content))


def test_a_device_opens_its_released_database_where_it_left_off(source_of, commit, tmp_path):
    me, games, has_tables = Device(tmp_path), SimpleNamespace(), commit != release.VERSION_1
    with me.running(source_of(commit)):
        history.alone(me, games, has_tables)
        current = me.resume(games.unfinished if has_tables else games.imported)
        before = history.Seen.by(me)
    with me.running(ROOT):
        assert (me.look(), me.news) == (current, [])
        assert history.Seen.by(me) == before
        assert me.own_sheets() == (["Sunday dice"] if has_tables else [])
        assert me.standings() == {"Gus": (2, 2, 36), "Hal": (2, 0, 23)}
        me.send(me.deleted()["Player 1 500 Player 2 0"])
        assert "Player 1 500 Player 2 0" in me.past()
        me.resume(games.alone_second)
        me.start()
        assert me.so_far(me.play_out(5, 30)) == ["Gus 2 41", "Hal 1 53"]
