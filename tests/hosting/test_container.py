"""The server as the Dockerfile starts it, but on loopback. A Host header stands for a phone."""

import json
import re
import subprocess
import sys

import pytest

from scoresheet.hosting import container
from tests import games
from tests.remote import Remote
from tests.server import ROOT, Server, run

DOCKERFILE = (ROOT / "Dockerfile").read_text()
CONTAINER = {"SCORESHEET_CONTAINER": re.search(r"SCORESHEET_CONTAINER=(\S+)", DOCKERFILE)[1]}
HEALTH_CHECK, COMMAND = map(json.loads, re.findall(r"CMD (\[.*\])", DOCKERFILE))


def contained(tmp_path, **env):
    return Server(tmp_path / "data", *COMMAND[2:], "--host", "127.0.0.1", env=CONTAINER | env)


def browser_at(server, host):
    browser = Remote(server.url, look=False)
    browser.headers["Host"] = host
    browser.look()
    browser.play(games.box("chance", 27))
    return browser


def link_of_books(server):
    book = run("books", data=server.data).stdout.split()[0]
    return run("books", "--link", book, data=server.data, env=server.env).stdout


def health(server):
    script = HEALTH_CHECK[-1].replace("7776", str(server.port))
    return subprocess.run([sys.executable, "-c", script], capture_output=True).returncode


@pytest.mark.slow
def test_with_no_setting_links_have_the_address_that_was_opened(tmp_path):
    with contained(tmp_path) as server:
        assert "SCORESHEET_ADDRESS" in server.banner
        assert browser_at(server, "192.168.1.20:80").link().startswith("http://192.168.1.20:80/")
        here = browser_at(server, "localhost:7776")
        here.link()
        assert b"SCORESHEET_ADDRESS" in here.request(here.url + "share/").body
        refused = here.request("/", headers={"Host": "dice.example.org"})
        assert (refused.status, b"SCORESHEET_ORIGIN" in refused.body) == (400, True)
        said = link_of_books(server)
        assert ("--address" in said, "http" in said) == (True, False)
        assert health(server) == 0
    assert health(server) == 1


@pytest.mark.slow
def test_a_named_address_is_in_every_link(tmp_path):
    address = "http://dice.example.org:8080"
    with contained(tmp_path, SCORESHEET_ADDRESS=address) as server:
        assert f"{address}/\n█" in server.banner
        for host in ["dice.example.org:8080", "localhost:8080", "172.18.0.2:7776"]:
            assert browser_at(server, host).link().startswith(f"{address}/join/#")
        assert f"{address}/join/#" in link_of_books(server)


def test_only_a_home_networks_names_are_answered():
    at_home = ["10.0.0.5", "192.168.1.20", "100.64.0.7", "fd00::5", "nas", "pi.local", "nas.lan"]
    others = ["1.2.3.4", "example.org", "local.example.org", "192.168.1.20.example.org", "a.plan"]
    assert [*filter(container._is_at_home, at_home + others)] == at_home
