"""Runs the service file and the proxies of docs/hosting.md. It needs nginx, Caddy and openssl."""

import getpass
import http.client
import os
import shutil
import signal
import socket
import ssl
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest

from tests import games, pdfs
from tests.remote import Remote
from tests.server import MANAGE, ROOT, environment
from tests.waiting import until


def free_ports():
    """Four in a row."""
    for first in range(21000, 22000, 4):
        with ExitStack() as taken:
            try:
                for port in range(first, first + 4):
                    taken.enter_context(socket.create_server(("127.0.0.1", port)))
            except OSError:
                continue
            return first
    raise AssertionError("No free ports.")


def example(name, changes):
    text = (ROOT / "docs/hosting" / name).read_text()
    for old, new in changes.items():
        assert old in text
        text = text.replace(old, str(new))
    return text


def is_healthy(port):
    try:
        return Remote(f"http://127.0.0.1:{port}/", look=False).request("/health/").status == 200
    except (OSError, http.client.HTTPException):
        return False


def wait_for_health(port):
    until(lambda: is_healthy(port))


@pytest.fixture
def port():
    return free_ports()


@pytest.fixture
def service(tmp_path, port):
    program = example(
        "supervisor.conf",
        {
            "/opt/scoresheet/bin/scoresheet": " ".join(MANAGE),
            "start=7776": f"start={port + 1}",
            "user=scoresheet": f"user={getpass.getuser()}",
            "dice.example.org": f"localhost:{port}",
            "/var/lib/scoresheet": tmp_path / "data",
        },
    )
    (tmp_path / "supervisor.conf").write_text(f"[supervisord]\nchildlogdir={tmp_path}\n{program}")
    command = [Path(sys.executable).with_name("supervisord"), "-n", "-c", "supervisor.conf"]
    env = os.environ | environment(tmp_path / "data") | {"SCORESHEET_GAMES_PER_HOUR": "2"}
    with subprocess.Popen(command, cwd=tmp_path, env=env) as supervisor:
        try:
            wait_for_health(port + 1)
            wait_for_health(port + 2)
            yield supervisor
        finally:
            supervisor.terminate()


def nginx(folder, port):
    changes = {":7776": f":{port + 1}", ":7777": f":{port + 2}", "/etc/ssl/scoresheet": folder}
    changes["listen 443"] = f"listen 127.0.0.1:{port}"
    changes["listen 80"] = f"listen 127.0.0.1:{port + 3}"
    changes["https://dice.example.org"] = f"https://localhost:{port}"
    site = example("nginx.conf", changes)
    paths = "".join(
        f"{kind}_temp_path {kind};" for kind in ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
    )
    main = f"daemon off; master_process off; pid pid; events {{}} http {{ {paths} {site} }}"
    (folder / "nginx.conf").write_text(main)
    program = shutil.which("nginx") or "/usr/sbin/nginx"
    return [program, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]


def caddy(folder, port):
    """It is given its certificate, so it asks no authority and changes nobody's trust."""
    options = ["admin off", "local_certs", "skip_install_trust", "ocsp_stapling off"]
    options += ["default_bind 127.0.0.1", f"http_port {port + 3}"]
    changes = {
        "dice.example.org": f"localhost:{port}",
        "127.0.0.1:7776 127.0.0.1:7777": f"127.0.0.1:{port + 1} 127.0.0.1:{port + 2}",
        "\tlog {": "\n".join([*options, "log {"]),
        "\treverse_proxy": "tls fullchain.pem privkey.pem\nreverse_proxy",
    }
    (folder / "Caddyfile").write_text(example("Caddyfile", changes))
    return ["caddy", "run", "--config", "Caddyfile"]


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@pytest.fixture(params=[nginx, caddy])
def proxy(request, tmp_path, port):
    certificate = "req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout privkey.pem"
    names = ["-addext", "subjectAltName=DNS:localhost"]
    openssl = ["openssl", *certificate.split(), *names, "-out", "fullchain.pem"]
    subprocess.run(openssl, cwd=tmp_path, check=True)
    command = request.param(tmp_path, port)
    env = {"PATH": os.environ["PATH"], "HOME": str(tmp_path)}
    with (
        (tmp_path / "proxy.log").open("w") as log,
        subprocess.Popen(command, cwd=tmp_path, env=env, stderr=log) as process,
    ):
        try:
            until(lambda: process.poll() or all(map(is_listening, [port, port + 3])))
            assert process.poll() is None, (tmp_path / "proxy.log").read_text()
            yield
        finally:
            process.terminate()


@pytest.fixture
def visit(tmp_path, port, service, proxy):
    trust, browsers = ssl.create_default_context(cafile=tmp_path / "fullchain.pem"), []

    def visit():
        browser = Remote(f"https://localhost:{port}/", look=False)
        browser.kept = http.client.HTTPSConnection("localhost", port, context=trust)
        browser.headers = {"Origin": f"https://localhost:{port}"}
        browsers.append(browser)
        browser.look()
        return browser

    yield visit
    for browser in browsers:
        browser.kept.close()


def test_a_table_plays_shares_and_prints_through_the_proxy(visit, service, port, tmp_path):
    host, guest = visit(), visit()
    assert host.play(games.box("chance", 27), {"Origin": "https://other.example"}).status == 403
    first = host.play(games.box("chance", 27))
    assert "Secure" in first.headers.get_all("Set-Cookie")[-1]
    assert "max-age" in first.headers["Strict-Transport-Security"]
    link = host.link()
    assert link.startswith(f"https://localhost:{port}/join/#")
    guest.join(link)
    for pid in subprocess.check_output(["pgrep", "-P", str(service.pid)]).split():
        os.kill(int(pid), signal.SIGKILL)
    wait_for_health(port + 1)
    wait_for_health(port + 2)
    assert guest.play(games.box("ones", 3, player=2)).status == 200
    assert "Total 27 3" in pdfs.pages(host.request(host.url + "sheet.pdf").body)[0]
    assert host.request("/health/?names=" + "x" * 20_000).status == 200
    logs = "".join(file.read_text() for file in tmp_path.glob("*.log"))
    assert "Scoresheet is at" in logs
    assert link.split("#")[1] not in logs


def test_plain_http_leads_to_https(proxy, port):
    reply = Remote(f"http://localhost:{port + 3}/", look=False).request("/past/?page=2")
    assert reply.status in (301, 308)
    assert reply.headers["Location"] == f"https://localhost:{port}/past/?page=2"


def test_a_visitor_cannot_dodge_a_limit_by_naming_another_address(visit):
    claims = [{"X-Forwarded-For": f"192.0.2.{n}"} for n in range(6)]
    assert [visit().play(games.box("ones", 1), claim).status for claim in claims][-1] == 429
