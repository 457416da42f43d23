"""The unit of the service for phones and TV."""

import re
from ipaddress import ip_address, ip_network

import pytest

from tests.systemd.unit_analysis import BOX, WEB, analyzer, keys_of, seconds

KEYS, BOX_KEYS = keys_of(WEB), keys_of(BOX)


@pytest.fixture
def analyze(tmp_path):
    return analyzer(tmp_path, WEB)


def test_it_is_the_boxs_program_with_the_boxs_user_and_folder():
    assert KEYS["ExecStart"].split() == [BOX_KEYS["ExecStart"].split()[0], "web"]
    for key in ("User", "StateDirectory", "StateDirectoryMode", "UMask"):
        assert KEYS[key] == BOX_KEYS[key]


def test_it_comes_back_at_once_and_never_gives_up(service):
    assert (service["Type"], service["Restart"]) == ("notify", "always")
    assert seconds(service["RestartSec"]) <= 0.5
    assert (service["WatchdogSec"], KEYS["StartLimitIntervalSec"]) == ("0", "0")


def test_neither_service_depends_on_the_other():
    assert not any("balloon-companion.service" in value for value in KEYS.values())
    assert not any("balloon-companion-web" in value for value in BOX_KEYS.values())


def test_it_gives_way_to_the_box(service):
    assert int(service["Nice"]) > 0
    assert int(service["CPUWeight"]) < 100  # the default, which the box has
    assert int(service["OOMScoreAdjust"]) > 0
    assert int(service["MemoryMax"]) == 256 * 2**20


def test_the_sandbox_shows_the_network_model_and_hostname_but_no_devices(sandbox):
    families = {"AF_UNIX", "AF_INET", "AF_INET6", "AF_NETLINK"}
    assert set(KEYS["RestrictAddressFamilies"].split()) == families
    for restriction in ("PrivateNetwork", "ProcSubset", "ProtectHostname"):
        assert not sandbox[restriction]["set"]
    assert sandbox["PrivateDevices"]["set"]
    assert sandbox["PrivateTmp"]["set"]  # which is what makes /tmp writable


def test_only_the_home_network_is_let_in(analyze):
    dump = analyze("verify", "--recursive-errors=no", SYSTEMD_LOG_LEVEL="debug").stdout
    assert set(re.findall(r"IPAddressDeny: (\S+)", dump)) == {"0.0.0.0/0", "::/0"}
    allowed = [ip_network(network) for network in re.findall(r"IPAddressAllow: (\S+)", dump)]
    assert all(network.is_private for network in allowed)
    for address in (
        *("127.0.0.1", "10.1.2.3", "172.31.0.9", "192.168.178.20", "169.254.7.7"),
        *("::1", "fe80::7", "fd12::7"),
    ):
        assert any(ip_address(address) in network for network in allowed)


def test_the_box_itself_has_no_network():
    assert (BOX_KEYS["RestrictAddressFamilies"], BOX_KEYS["IPAddressDeny"]) == ("AF_UNIX", "any")
    assert "IPAddressAllow" not in BOX_KEYS
