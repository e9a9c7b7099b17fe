import io
import socket
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

from scoresheet import network
from scoresheet.management.commands import serve
from tests.games import best_boxes
from tests.remote import Remote
from tests.server import Server


def test_a_port_in_use_gets_one_line(run):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = run("--port", taken.getsockname()[1])
    [line] = result.stderr.splitlines()
    assert (result.returncode, "is in use" in line) == (1, True)


@pytest.mark.parametrize("folder", ["file", "file/below", "damaged"])
def test_an_unusable_data_folder_gets_one_line(run, tmp_path, folder):
    (tmp_path / "file").touch()
    (tmp_path / "damaged").mkdir()
    (tmp_path / "damaged/games.sqlite3").write_text("not a database" * 100)
    result = run("serve", "--port", 0, data=tmp_path / folder)
    [line] = result.stderr.splitlines()
    assert (result.returncode, "SCORESHEET_DATA" in line) == (1, True)


def test_scores_sent_at_once_all_count_and_survive_a_kill(tmp_path):
    with Server(tmp_path / "data") as server:
        browser = Remote(server.url)
        browser.play({"player": 2, "box": "ones", "points": 1})
        with ThreadPoolExecutor(8) as pool:
            assert {reply.status for reply in pool.map(browser.play, best_boxes())} == {200}
        server.kill()
        server.start()
        assert len(browser.look()["moves"]) == 14
    assert (tmp_path / "data/secret").stat().st_mode & 0o077 == 0


def test_lan_prints_the_likeliest_address_with_a_qr_code(monkeypatch, settings):
    adapters = [
        SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)])
        for name, ip in [("lo", "127.0.0.1"), ("docker0", "172.17.0.1"), ("wlan0", "192.168.1.20")]
    ]
    monkeypatch.setattr(network.ifaddr, "get_adapters", lambda: adapters)
    settings.ALLOWED_HOSTS, settings.LAN_ADDRESS = [], None
    output = io.StringIO()
    serve.Command(stdout=output)._open_to_phones(7776)
    assert output.getvalue().splitlines()[0].endswith("http://192.168.1.20:7776/")
    assert "█" in output.getvalue()
    assert "192.168.1.20" in settings.ALLOWED_HOSTS


def test_a_named_https_origin_is_served_and_shared(tmp_path):
    with Server(tmp_path / "data", env={"SCORESHEET_ORIGIN": "https://dice.example.org"}) as server:
        browser, move = Remote(server.url), best_boxes()[0]
        proxied = {"Host": "dice.example.org", "Origin": "https://dice.example.org"}
        assert browser.play(move, proxied | {"Origin": "https://other.example.org"}).status == 403
        assert browser.play(move, proxied).status == 200
        assert browser.link().startswith("https://dice.example.org/join/#")
