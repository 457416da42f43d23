"""Where the server listens, and the address by which a phone can reach it."""

import socket
from ipaddress import ip_address

import ifaddr

from companion.errors import Mistake

_NOT_FOR_PHONES = ("docker", "br-", "veth", "virbr", "vboxnet", "vmnet", "tun", "utun", "wg")
_KEEPALIVE_SECONDS = {"TCP_KEEPIDLE": 60, "TCP_KEEPINTVL": 10}


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family, backlog=256)
    except (OSError, UnicodeError, TypeError) as error:
        cause = str(getattr(error, "strerror", None) or error).partition(" (while")[0]
        cure = "give another --port, or another --host"
        raise Mistake(f"cannot listen on {host} port {port} ({cause}); {cure}") from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or a beat may wait 40 ms
    _drop_vanished_callers(listener)
    return listener


def _drop_vanished_callers(listener: socket.socket) -> None:
    """Have the system probe silent connections, each of which inherits these options.

    uvicorn times a connection out only after an answer. So a phone that left the Wi-Fi before or
    during its request would count against the limits for ever.
    """
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
    for name, seconds in _KEEPALIVE_SECONDS.items():
        if hasattr(socket, name):  # macOS has no TCP_KEEPIDLE, and waits its usual two hours
            listener.setsockopt(socket.IPPROTO_TCP, getattr(socket, name), seconds)


def _on_the_network() -> list[str]:
    """Return our addresses, the likeliest first. Home routers give out 192.168.x.x."""
    found = [
        address
        for adapter in ifaddr.get_adapters()
        if not adapter.nice_name.startswith(_NOT_FOR_PHONES)
        for each in adapter.ips
        if isinstance(each.ip, str) and not (address := ip_address(each.ip)).is_loopback
    ]
    found.sort(key=lambda ip: (ip.is_link_local, not ip.is_private, ip.packed[0] != 192))
    return list(map(str, found))


def urls_of(listener: socket.socket) -> tuple[str, ...]:
    """Return the URLs for a phone, the likeliest first. With no network there may be none."""
    host, port = listener.getsockname()[:2]
    hosts = _on_the_network() if ip_address(host).is_unspecified else [host]
    return tuple(f"http://{f'[{each}]' if ':' in each else each}:{port}/" for each in hosts)
