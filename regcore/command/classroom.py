"""Let the room's phones reach this machine. The addresses come from its own interfaces."""

import socket
from ipaddress import ip_address

import psutil

VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "utun", "tun", "vethernet")


def own_addresses() -> list[str]:
    """IPv4 addresses of the interfaces that are up, the likeliest for a room first."""
    up = {name for name, status in psutil.net_if_stats().items() if status.isup}
    found = [
        (name.lower().startswith(VIRTUAL), ip_address(entry.address).is_link_local, entry.address)
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in up
        and entry.family == socket.AF_INET
        and not ip_address(entry.address).is_loopback
    ]
    return [address for *_, address in sorted(found)]


def classroom_flags(addresses: list[str]) -> list[str]:
    name = socket.gethostname().split(".")[0].lower()
    hosts = ["localhost", "127.0.0.1", name, f"{name}.local", *addresses]
    return ["--server.address=0.0.0.0", *(f"--server.allowedHosts={host}" for host in hosts)]
