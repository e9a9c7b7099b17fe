"""What SIGTERM lets finish, and what it leaves behind."""

import os
import shutil
import socket
import sqlite3
import subprocess
from contextlib import closing
from urllib.parse import urlencode

import pytest

from tests import games
from tests.remote import Remote
from tests.server import Server
from tests.waiting import until


def is_refused(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) != 0


@pytest.mark.slow
def test_a_score_under_way_is_saved_and_answered(tmp_path):
    with Server(tmp_path / "data", env={"DATABASE_URL": ""}) as server:
        phone = Remote(server.url, keep_alive=True)
        phone.play(games.box("ones", 3))
        assert phone.request(phone.url + "sheet.pdf").body.startswith(b"%PDF")
        [worker] = subprocess.check_output(["pgrep", "-P", str(server.process.pid)]).split()
        body = urlencode({"id": "abcdef123456"} | games.box("chance", 27, player=2)).encode()
        headers = phone.headers | {
            "Cookie": "; ".join(map("=".join, phone.cookies.items())),
            "X-CSRFToken": phone.cookies["scoresheet_csrf"],
            "Content-Type": "application/x-www-form-urlencoded",
            "Content-Length": len(body),
            "HX-Request": "true",
        }
        phone.kept.request("POST", phone.url + "moves/", body[:5], headers)
        server.process.terminate()
        until(lambda: is_refused(server.port))
        with closing(phone.kept):
            phone.kept.send(body[5:])
            reply = phone.kept.getresponse()
            assert (reply.status, b"27" in reply.read()) == (200, True)
        assert (server.process.wait(60), server.log.read_text()) == (0, "")
    with pytest.raises(ProcessLookupError):
        os.kill(int(worker), 0)
    alone = shutil.copy(server.data / "games.sqlite3", tmp_path)
    with closing(sqlite3.connect(alone)) as database:
        [(text,)] = database.execute("SELECT text FROM scoresheet_storedgame")
    assert "abcdef123456" in text
