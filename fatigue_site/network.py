"""The addresses at which this server can be reached. A laptop's change with its Wi-Fi."""

import os
import re
from collections.abc import Iterable, Iterator
from ipaddress import IPv4Address, IPv4Network, IPv6Address, ip_address

import ifaddr

Address = IPv4Address | IPv6Address

# Linux and macOS give an adapter a short name, and Windows a name and a description.
VIRTUAL = re.compile(
    r"\b(br-|bridge|docker|lx[cd]br|podman|veth|virbr|vbox|vmnet|vnic)"  # containers and guests
    r"|\b(cscotun|ham\d|ipsec|nordlynx|ppp|tailscale|tap|u?tun|wg|zt)"  # private networks
    r"|bluetooth|hamachi|hyper-v|virtual|vmware|vpn|wintun|wireguard|zerotier",
    re.IGNORECASE,
)
WIFI = re.compile(r"^(wl|en0\b)|wi-?fi|wireless|wlan|802\.11", re.IGNORECASE)
WIRED = re.compile(r"^(en|eth)|ethernet", re.IGNORECASE)
HOME_ROUTERS = IPv4Network("192.168.0.0/16")


def local_addresses() -> list[str]:
    return [*_adapters_by_address(4), *_adapters_by_address(6)]


def _adapters_by_address(version: int) -> dict[str, str]:
    """Each address, as a URL has it, and its adapter's name. A phone's likeliest comes first."""
    ranked = []
    for adapter in ifaddr.get_adapters():
        for ip in adapter.ips:
            address = ip_address(ip.ip if isinstance(ip.ip, str) else ip.ip[0])
            needs_zone = address.version == 6 and address.is_link_local  # no browser takes one
            if address.version == version and not address.is_loopback and not needs_zone:
                rank = _rank(address, f"{ip.nice_name} {adapter.nice_name}")
                ranked.append((rank, as_host(address), ip.nice_name))
    return {host: name for _, host, name in sorted(ranked)}


def _rank(address: Address, names: str) -> tuple[bool, ...]:
    """The lowest is the best. An adapter of no known kind comes just before the virtual ones."""
    return (
        bool(VIRTUAL.search(names)),
        address.is_link_local,  # no router has answered
        not WIFI.search(names),
        not WIRED.search(names),
        address not in HOME_ROUTERS,
    )


def as_host(address: Address) -> str:
    return f"[{address}]" if address.version == 6 else str(address)


class Listener:
    """Where `serve` listens. Under any other server that is unknown, and `bound` is None."""

    _VARIABLE = "_FATIGUE_SHEET_BOUND"  # in the environment, so that workers inherit it

    @property
    def bound(self) -> Address | None:
        return ip_address(text) if (text := os.environ.get(self._VARIABLE)) else None

    @bound.setter
    def bound(self, address: Address) -> None:
        os.environ[self._VARIABLE] = str(address)

    @property
    def is_open_to_network(self) -> bool:
        return self.bound is not None and not self.bound.is_loopback

    def addresses(self) -> dict[str, str]:
        """Where other devices find the server just now, and each adapter's name."""
        if self.bound is None or self.bound.is_loopback:
            return {}
        if self.bound.is_unspecified:
            return _adapters_by_address(self.bound.version)
        return {as_host(self.bound): ""}

    def own_hosts(self) -> list[str]:
        """What the Host header may hold in a request that comes straight to the server."""
        if self.bound is None:
            return []
        return local_addresses() if self.bound.is_unspecified else [as_host(self.bound)]

    def is_deaf_to(self, host: str) -> bool:
        """Whether this is sure. A name, or another machine's address, may be forwarded here."""
        if self.bound is None or not re.fullmatch(r"[\d.]+|\[.*\]", host):
            return False
        return self.bound.is_loopback or (
            host in local_addresses() and host not in self.addresses()
        )


class AllowedHosts(list[str]):
    """For ALLOWED_HOSTS: the given hosts, and then the server's own addresses.

    Django stops at the first that matches, so the adapters are read only for an unknown host.
    """

    def __init__(self, given: Iterable[str], listener: Listener) -> None:
        super().__init__(given)
        self._listener = listener
        self._own: list[str] = []

    def __iter__(self) -> Iterator[str]:
        yield from super().__iter__()
        yield from self._own
        self._own = self._listener.own_hosts()
        yield from self._own
