"""The addresses at which phones can reach this machine."""

import ipaddress
from collections.abc import Iterable
from dataclasses import dataclass

import ifaddr
from cachetools.func import ttl_cache

_VIRTUAL = ("docker", "br-", "veth", "virbr", "vbox", "vmnet", "bridge", "podman", "cni", "lxc")
_TUNNELS = ("tun", "utun", "tap", "wg", "tailscale", "zt", "ppp", "ipsec")
_VIRTUAL_WORDS = ("virtual", "vmware", "vpn", "wireguard", "zerotier", "tailscale")
# The last is what a machine on an IPv6-only hotspot calls itself (RFC 7335).
_UNREACHABLE = ("0.", "127.", "169.254.", "192.0.0.")
_WIRELESS = ("wl", "en0", "wi-fi", "wifi", "wireless")


@dataclass(frozen=True)
class Listening:
    host: str
    port: int

    @property
    def on_every_interface(self) -> bool:
        return self.host in ("0.0.0.0", "::")

    def urls(self) -> list[str]:
        """The likeliest first. Empty when the machine is on no network."""
        hosts = _addresses() if self.on_every_interface else [self.host]
        return [f"http://{f'[{host}]' if ':' in host else host}:{self.port}" for host in hosts]

    @property
    def local_url(self) -> str:
        return f"http://localhost:{self.port}" if self.on_every_interface else self.urls()[0]


def ranked(interfaces: Iterable[tuple[str, str]]) -> list[str]:
    """Order (adapter, IPv4 address) pairs: home networks before VPNs and containers."""

    def doubts(interface: tuple[str, str]) -> tuple[bool, ...]:
        name, address = interface[0].lower(), interface[1]
        return (
            name.startswith(_VIRTUAL + _TUNNELS) or any(word in name for word in _VIRTUAL_WORDS),
            not ipaddress.ip_address(address).is_private,
            not any(word in name for word in _WIRELESS),
            not address.startswith("192.168."),
        )

    usable = (each for each in interfaces if not each[1].startswith(_UNREACHABLE))
    return list(dict.fromkeys(address for _, address in sorted(usable, key=doubts)))


@ttl_cache(maxsize=1, ttl=10)  # a laptop may join the Wi-Fi after the server has started
def _addresses() -> list[str]:
    return ranked(
        (adapter.nice_name, address.ip)
        for adapter in ifaddr.get_adapters()
        for address in adapter.ips
        if isinstance(address.ip, str)
    )
