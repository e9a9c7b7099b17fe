"""The addresses at which phones on the local network can reach this machine."""

import contextlib
import ipaddress
import re
from urllib.parse import urljoin, urlsplit

import ifaddr
from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse

from . import data_folder

DEFAULT_PORT = 7776  # fixed, because a browser's localStorage belongs to an address
# Adapters of virtual machines, containers and VPNs.
_VIRTUAL = re.compile(
    # Linux and macOS give names.
    r"^(docker|podman|cni|br-|bridge\d|veth|virbr|lx[cd]br|vmnet|vmenet|vbox|vnic"
    r"|u?tun|tap|ppp|ipsec|wg|zt|feth)"
    # Windows gives descriptions.
    r"|virtual|vmware|hyper-v|vpn|tunnel|wintun|wireguard|tailscale|zerotier|hamachi|bluetooth",
    re.IGNORECASE,
)


def lan_addresses() -> list[str]:
    """This machine's addresses, likeliest first."""
    found = [
        (_doubts(adapter.nice_name, ip.ip), ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and _reaches_others(ipaddress.IPv4Address(ip.ip))
    ]
    return [address for _doubts, address in sorted(found)]


def _doubts(adapter: str, address: str) -> tuple[bool, ...]:
    """The reasons to think that phones are not on this network, weightiest first."""
    return (
        bool(_VIRTUAL.search(adapter)),
        address.endswith(".1"),  # the router's place, which a machine has on a network it made up
        not address.startswith("192.168."),  # home routers' range
    )


def _reaches_others(address: ipaddress.IPv4Address) -> bool:
    return not (address.is_loopback or address.is_link_local)


def public_address() -> str | None:
    origins = settings.CSRF_TRUSTED_ORIGINS
    return f"{origins[0]}/" if origins else None


def address_for_others(request: HttpRequest) -> str | None:
    """Where other devices find the server, or None if only this machine can reach it."""
    if address := public_address():
        return address
    here = request.build_absolute_uri("/")
    if is_local(here) or (settings.NAMED_ADDRESS and settings.LAN_ADDRESS):
        return settings.LAN_ADDRESS
    return here


def link(address: str, token: str) -> str:
    return f"{urljoin(address, reverse('join'))}#{token}"


def is_local(address: str) -> bool:
    """Whether only this machine can reach it."""
    return urlsplit(address).hostname in ("localhost", "127.0.0.1", "::1", "0.0.0.0")


def note_address(address: str) -> str | None:
    """Returns the address that it replaces, if any. Serving with or without --lan is no change."""
    noted = _noted_addresses()
    others = [each for each in noted if is_local(each) != is_local(address)]
    with contextlib.suppress(OSError):  # a full disk must not keep the games from being shown
        (data_folder.path() / "address").write_text("\n".join([address, *others]))
    return next((each for each in noted if each not in (address, *others)), None)


def last_address() -> str:
    return next(iter(_noted_addresses()), f"http://127.0.0.1:{DEFAULT_PORT}/")


def _noted_addresses() -> list[str]:
    """The latest first."""
    try:
        return (data_folder.path() / "address").read_text(errors="replace").split()
    except OSError:
        return []
