"""Which of a computer's addresses goes into the code. Adapters and routes are made up."""

import errno
import socket
from types import SimpleNamespace

import ifaddr
import pytest

from companion.web.address import urls_of

EVERYWHERE = SimpleNamespace(getsockname=lambda: ("0.0.0.0", 8080))


def adapter(name, ip, connection=None, prefix=24):
    ips = [ifaddr.IP(("fe80::1", 0, 1), 64, name), ifaddr.IP(ip, prefix, connection or name)]
    return ifaddr.Adapter(name, name, ips)


WINDOWS = [
    adapter("VirtualBox Host-Only Ethernet Adapter", "192.168.56.1", "Ethernet 2"),
    adapter("VMware Virtual Ethernet Adapter for VMnet8", "192.168.80.1", "Ethernet 3"),
    adapter("Hyper-V Virtual Ethernet Adapter", "192.168.32.1", "vEthernet (WSL)"),
    adapter("Hyper-V Virtual Ethernet Adapter #2", "172.20.0.1", "vEthernet (Default Switch)"),
    adapter("Bluetooth Device (Personal Area Network)", "169.254.3.4", "Bluetooth"),
    adapter("Software Loopback Interface 1", "127.0.0.1", "Loopback Pseudo-Interface 1"),
]
WIFI = adapter("Intel(R) Wi-Fi 6 AX201 160MHz", "10.0.0.7", "WLAN")
SWITCH = adapter("Hyper-V Virtual Ethernet Adapter #3", "10.0.0.7", "vEthernet (External)")
HOTSPOT = adapter("Microsoft Wi-Fi Direct Virtual Adapter", "192.168.137.1", "LAN-Verbindung* 2")
VPN = adapter("TAP-Windows Adapter V9", "192.168.200.6", "LAN-Verbindung")
MAC = [adapter("lo0", "127.0.0.1"), adapter("bridge100", "192.168.64.1")]
LINUX = [adapter("docker0", "172.17.0.1"), adapter("virbr0", "192.168.122.1")]


@pytest.fixture
def addresses(monkeypatch):
    def on(adapters, routed):
        class Probe(socket.socket):
            def connect(self, address):
                if routed is None:
                    raise OSError(errno.ENETUNREACH, "Network is unreachable")

            def getsockname(self):
                return routed, 50000

        monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
        monkeypatch.setattr(socket, "socket", Probe)
        return [url.removeprefix("http://").removesuffix(":8080/") for url in urls_of(EVERYWHERE)]

    return on


@pytest.mark.parametrize("routed", ["10.0.0.7", None], ids=["a router", "no router"])
@pytest.mark.parametrize(
    ("adapters", "others"),
    [
        ([*WINDOWS, WIFI], []),
        ([*WINDOWS, SWITCH], []),
        ([HOTSPOT, VPN, WIFI], ["192.168.137.1", "192.168.200.6"]),
        ([*MAC, adapter("vmnet8", "192.168.9.1"), adapter("en0", "10.0.0.7")], ["192.168.64.1"]),
        ([*LINUX, adapter("wlan0", "10.0.0.7")], []),
    ],
    ids=["Windows", "a virtual switch", "a hotspot and a VPN", "macOS", "Linux"],
)
def test_the_real_network_comes_first(addresses, adapters, others, routed):
    assert addresses(adapters, routed) == ["10.0.0.7", *others]


@pytest.mark.parametrize(
    "vpn",
    [
        VPN,
        adapter("WireGuard Tunnel", "192.168.200.6", "office"),
        adapter("Cisco AnyConnect Virtual Miniport Adapter for Windows x64", "192.168.200.6"),
        adapter("utun4", "192.168.200.6"),
        adapter("office", "192.168.200.6", prefix=32),
    ],
    ids=lambda vpn: vpn.name,
)
def test_a_vpn_comes_last_though_it_owns_the_route(addresses, vpn):
    assert addresses([vpn, WIFI], "192.168.200.6") == ["10.0.0.7", "192.168.200.6"]


def test_the_route_decides_among_real_adapters_and_four_are_shown(addresses):
    adapters = [adapter(f"eth{n}", f"192.168.{n}.2") for n in range(5)]
    expected = ["10.0.0.7", "192.168.0.2", "192.168.1.2", "192.168.2.2"]
    assert addresses([*adapters, WIFI], "10.0.0.7") == expected


def test_a_link_local_address_is_the_last_resort(addresses):
    assert addresses([*LINUX, adapter("eth0", "169.254.3.4")], None) == ["169.254.3.4"]


def test_without_a_network_there_is_no_address(addresses):
    assert addresses(LINUX, None) == []
