"""Where the server listens, and the address by which a phone can reach it."""

import re
import socket
from ipaddress import IPv4Address, ip_address

import ifaddr

from companion.errors import Mistake

MOST_URLS = 4

# An adapter has a short name on Linux and macOS. On Windows it has its maker's description, and
# each of its addresses has the connection's name. These lead only to machines inside this one.
_INTERNAL = re.compile(
    r"^(docker|br-[0-9a-f]{12}|veth(?!ernet)|virbr|vboxnet|vmnet|vnic|lx[cd]br|podman|cni)"
    r"|host-only|vmnet\d|loopback|vethernet \((wsl|default switch|docker|nat\))",
    re.IGNORECASE,
)
_VPN = re.compile(
    r"^(u?tun|tap|wg|ppp|ipsec|zt|feth|nordlynx|proton)|vpn|tunnel|wintun|wireguard|tailscale"
    r"|zerotier|hamachi|anyconnect|pangp|fortinet|juniper|cloudflare|mullvad",
    re.IGNORECASE,
)
# These serve virtual machines, but also a hotspot, or the real network by way of a virtual switch.
_DOUBTFUL = re.compile(r"^bridge\d|virtual|hyper-v|bluetooth", re.IGNORECASE)
_ELSEWHERE = "192.0.2.1", 9  # reserved for examples, so only the default route leads there


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family, backlog=256)
    except (OSError, UnicodeError, TypeError) as error:
        cause = str(getattr(error, "strerror", None) or error).partition(" (while")[0]
        cure = "give another --port, or another --host"
        raise Mistake(f"cannot listen on {host} port {port} ({cause}); {cure}") from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or a beat may wait 40 ms
    return listener


def _on_the_default_route() -> str | None:
    """Return our address on the way to the router. Connecting a UDP socket sends nothing."""
    try:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
            probe.connect(_ELSEWHERE)
            return str(probe.getsockname()[0])
    except OSError:
        return None


def _on_the_network() -> list[str]:
    """Return the addresses that a phone may be able to reach, the likeliest first."""
    routed = _on_the_default_route()
    doubts: dict[str, tuple[bool, ...]] = {}  # the gravest first
    for adapter in ifaddr.get_adapters():
        for each in adapter.ips:
            names = adapter.nice_name, each.nice_name
            if not isinstance(each.ip, str) or any(map(_INTERNAL.search, names)):
                continue
            if not (address := IPv4Address(each.ip)).is_loopback:
                doubts[each.ip] = (
                    any(map(_VPN.search, names)) or each.network_prefix == 32,
                    not address.is_private,
                    each.ip != routed,
                    any(map(_DOUBTFUL.search, names)),
                    not each.ip.startswith("192.168."),  # which most home routers give out
                )
    # Windows gives each unplugged adapter a link-local address.
    usable = [ip for ip in doubts if not IPv4Address(ip).is_link_local] or list(doubts)
    return sorted(usable, key=doubts.__getitem__)[:MOST_URLS]


def urls_of(listener: socket.socket) -> tuple[str, ...]:
    """Return the URLs for a phone, the likeliest first. With no network there may be none."""
    host, port = listener.getsockname()[:2]
    hosts = _on_the_network() if ip_address(host).is_unspecified else [host]
    return tuple(f"http://{f'[{each}]' if ':' in each else each}:{port}/" for each in hosts)
