"""The addresses at which phones on the local network can reach this machine."""

import ipaddress

import ifaddr

_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "tailscale", "wg")


def lan_addresses() -> list[str]:
    """The likeliest first: a real adapter, on the range that home routers use."""
    found = [
        (adapter.nice_name.lower().startswith(_VIRTUAL), not ip.ip.startswith("192.168."), ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and _reaches_others(ipaddress.IPv4Address(ip.ip))
    ]
    return [address for *_, address in sorted(found)]


def _reaches_others(address: ipaddress.IPv4Address) -> bool:
    return not (address.is_loopback or address.is_link_local)
