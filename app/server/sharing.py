"""Sharing the site from a laptop: the address that classmates can open, and staying awake for them."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from ipaddress import IPv4Address

from ifaddr import Adapter
from wakepy import keep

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


@contextmanager
def kept_awake() -> Iterator[None]:
    mode, own_pid = keep.presenting(on_fail="pass"), os.getpid()
    if not mode.__enter__().active:
        print("This computer could not be kept awake. Turn off its sleep while others play.", flush=True)
    try:
        yield
    finally:
        if os.getpid() == own_pid:  # gunicorn's workers are forked inside this block, and leave it too
            mode.__exit__(None, None, None)
