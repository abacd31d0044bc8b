"""This machine's addresses on the local network, read from its interfaces."""

from ipaddress import IPv4Address, IPv4Network

import ifaddr

VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "virtual", "hyper-v", "tun", "utun")
HOME_ROUTERS = IPv4Network("192.168.0.0/16")


def local_addresses() -> list[str]:
    """The one that a phone most likely reaches comes first."""
    ranked = []
    for adapter in ifaddr.get_adapters():
        virtual = adapter.nice_name.lower().startswith(VIRTUAL)
        for address in (IPv4Address(ip.ip) for ip in adapter.ips if isinstance(ip.ip, str)):
            if not address.is_loopback:
                rank = virtual, address.is_link_local, address not in HOME_ROUTERS
                ranked.append((rank, address))
    return [str(address) for _, address in sorted(ranked)]
