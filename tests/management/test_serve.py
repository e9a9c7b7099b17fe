import errno
import io
import socket
from types import SimpleNamespace

import pytest
from django.core.management.base import CommandError

from scoresheet.hosting import network
from scoresheet.management.commands import serve
from tests.server import Server


def test_a_port_in_use_gets_one_line(run):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = run("--port", taken.getsockname()[1])
    [line] = result.stderr.splitlines()
    assert (result.returncode, "is in use" in line) == (1, True)


@pytest.mark.parametrize("folder", ["file", "file/below"])
def test_an_unusable_data_folder_gets_one_line(run, tmp_path, folder):
    (tmp_path / "file").touch()
    result = run("serve", "--port", 0, data=tmp_path / folder)
    [line] = result.stderr.splitlines()
    assert (result.returncode, "SCORESHEET_DATA" in line) == (1, True)


def test_only_its_owner_can_read_the_secret(tmp_path):
    with Server(tmp_path / "data"):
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


@pytest.mark.parametrize("wifi", ["192.168.178.20", "10.0.0.23", "172.20.10.2"])
@pytest.mark.parametrize(
    ("real", "others"),
    [
        ("wlp3s0", {"virbr0": "192.168.122.1", "wg0": "192.168.2.5", "unheard-of": "192.168.3.1"}),
        ("en0", {"bridge100": "192.168.64.1", "vmenet0": "192.168.105.2", "utun4": "10.0.0.2"}),
        (
            "Intel(R) Wi-Fi 6 AX201 160MHz",
            {
                "VirtualBox Host-Only Ethernet Adapter": "192.168.56.1",
                "VMware Virtual Ethernet Adapter for VMnet8": "192.168.17.1",
                "Hyper-V Virtual Ethernet Adapter": "172.17.80.1",
                "TAP-Windows Adapter V9": "192.168.10.6",
            },
        ),
        # Bridged for virtual machines, Windows' real adapter has a virtual name as well.
        (
            "Hyper-V Virtual Ethernet Adapter #2",
            {"Hyper-V Virtual Ethernet Adapter": "192.168.0.1"},
        ),
    ],
)
def test_the_wifi_comes_before_virtual_adapters(monkeypatch, wifi, real, others):
    adapters = [
        SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)])
        for name, ip in (others | {real: wifi}).items()
    ]
    monkeypatch.setattr(network.ifaddr, "get_adapters", lambda: adapters)
    assert network.lan_addresses()[0] == wifi


@pytest.mark.parametrize(
    ("host", "family", "shown"),
    [
        ("::1", socket.AF_INET6, "[::1]"),
        ("::", socket.AF_INET6, "[::1]"),
        ("0.0.0.0", socket.AF_INET, "127.0.0.1"),
        ("10.0.0.0", socket.AF_INET, "10.0.0.0"),
    ],
)
def test_a_host_may_be_of_either_family(monkeypatch, host, family, shown):
    monkeypatch.setattr(socket, "create_server", lambda address, family: family)
    assert (serve._listen(host, 0), serve._in_an_address(host)) == (family, shown)


@pytest.mark.parametrize(
    ("code", "option"),
    [
        (errno.EADDRNOTAVAIL, "--host"),
        (errno.EAFNOSUPPORT, "--host"),
        (socket.EAI_NONAME, "--host"),
        (errno.EACCES, "--port"),
    ],
)
def test_a_failure_to_listen_blames_the_right_option(monkeypatch, code, option):
    def fail(address, family):
        raise OSError(code, "no")

    monkeypatch.setattr(socket, "create_server", fail)
    with pytest.raises(CommandError, match=option):
        serve._listen("somewhere", 80)
