import sys

import pytest

from tests import faults, games
from tests.remote import Remote
from tests.server import MANAGE, Server

# The operating system refuses to let any file grow past 300 kB, as a full disk would.
CRAMPED = (
    "import os, resource, sys; resource.setrlimit(resource.RLIMIT_FSIZE, (300_000, 300_000)); "
    "os.execv(sys.argv[1], sys.argv[1:])"
)


@pytest.mark.slow
def test_no_confirmed_score_is_lost_or_counted_twice(tmp_path):
    count, met = faults.run(tmp_path / "data", moves=100, kills=5, seed=1)
    assert count == 100
    others = {"no answer", "second tab", "undo overtaken"}
    if faults.CAN_RESTORE:
        others.add("copy handed in")
    assert {what for what, times in met.items() if times} == {*faults.FAULTS, *others}


@pytest.mark.slow
def test_a_full_disk_is_named_and_damages_nothing(tmp_path):
    with Server(tmp_path / "data") as server:
        browser = Remote(server.url)
        server.kill()
        server.command = [sys.executable, "-c", CRAMPED, *MANAGE]
        server.start()
        browser.look("/farkle/")
        replies = [browser.play(games.bank(0, id=f"m{n}")) for n in range(80)]
        saved = [f"m{n}" for n, reply in enumerate(replies) if reply.status == 200]
        assert 0 < len(saved) < 80
        assert (replies[-1].status, b"disk has room" in replies[-1].body) == (503, True)
        server.kill()
        server.command = MANAGE
        server.start()
        assert [move["id"] for move in browser.look()["moves"]] == saved
        assert browser.play(games.bank(0, id="m79")).status == 200
