"""Choosing the address that classmates on the same network can open."""

from collections.abc import Iterable
from ipaddress import IPv4Address

from ifaddr import Adapter

# How the names of virtual adapters begin. Containers, virtual machines and VPNs have private addresses too,
# but no classmate is on their network.
_VIRTUAL = (
    "docker",
    "br-",
    "veth",
    "virbr",
    "vmnet",
    "vmware",
    "vbox",
    "virtualbox",
    "hyper-v",
    "tun",
    "utun",
)


def local_addresses(adapters: Iterable[Adapter]) -> list[str]:
    """This computer's addresses, likeliest first."""
    found = [
        (adapter.nice_name.lower().startswith(_VIRTUAL), IPv4Address(entry.ip))
        for adapter in adapters
        for entry in adapter.ips
        if isinstance(entry.ip, str)
    ]
    found.sort(key=lambda pair: (pair[0], not pair[1].is_private))
    return [str(address) for _, address in found if not (address.is_loopback or address.is_link_local)]
