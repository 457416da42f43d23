"""The files that the installer puts in place."""

import json
import os
import re
import shutil
import socket
import subprocess
import tomllib
from contextlib import closing, suppress
from ipaddress import ip_address, ip_network
from itertools import pairwise
from pathlib import Path
from xml.etree import ElementTree

import pytest

from companion.daemon.status import StatusServer
from companion.daemon.watchdog import Watchdog
from companion.settings import Settings, settings_from
from companion.storage.folders import SERVICE_STATE
from hardware import oled, pwm, ring
from tests.conftest import needs
from tests.systemd.unit_analysis import BOX, FILES, RPI_GPIO, WEB, analyzer, keys_of, seconds

LOGIND_ACTIONS = Path("/usr/share/polkit-1/actions/org.freedesktop.login1.policy")
# By how a device's file begins: the kernel's name for its driver, and its group on Raspberry Pi OS.
DEVICES = {
    "/dev/gpiochip": ("gpiochip", "gpio"),
    "/dev/i2c-": ("i2c", "i2c"),
    "/dev/spidev": ("spi", "spi"),
}

both_units = pytest.mark.parametrize(
    ("unit", "drop_in"), [(BOX, None), (BOX, RPI_GPIO), (WEB, None)]
)
the_box = pytest.mark.parametrize(("unit", "drop_in"), [(BOX, None), (BOX, RPI_GPIO)])
the_pages = pytest.mark.parametrize(("unit", "drop_in"), [(WEB, None)])


@pytest.fixture
def analyze(tmp_path, unit, drop_in):
    return analyzer(tmp_path, unit, drop_in)


@pytest.fixture
def dump(analyze):
    return analyze("verify", "--recursive-errors=no", SYSTEMD_LOG_LEVEL="debug").stdout


@pytest.fixture
def service(dump):
    """The unit's settings as systemd understands them, with its defaults filled in."""
    return dict(re.findall(r"^\s+(\w+): (.*)$", dump, re.MULTILINE))


@pytest.fixture
def sandbox(analyze):
    """systemd's findings by name; `set` says whether that restriction is in force."""
    report = analyze("security", "--offline=true", "--json=short").stdout
    return {finding["json_field"]: finding for finding in json.loads(report)}


def ask_the_rule(user, actions, folder):
    """The rule's answers, from the engine that polkit uses; an action it passes on is left out."""
    needs(shutil.which("duk"), "duktape")
    script = folder / "ask.js"
    script.write_text(
        """
        var rules = [], answers = {};
        var polkit = {Result: {YES: "yes", NO: "no"}, addRule: function (r) { rules.push(r); }};
        """
        + (FILES / "power-off.rules").read_text()
        + f"var subject = {json.dumps({'user': user})}, actions = {json.dumps(actions)};"
        + """
        actions.forEach(function (id) {
            rules.some(function (rule) { return answers[id] = rule({id: id}, subject); });
        });
        print(JSON.stringify(answers));
        """
    )
    return json.loads(subprocess.check_output(["duk", script]))


@both_units
def test_each_unit_verifies_and_has_an_exposure_of_at_most_2(analyze):
    done = analyze("verify", "--recursive-errors=no")
    assert (done.returncode, done.stdout + done.stderr) == (0, "")
    report = analyze("security", "--offline=true").stdout
    assert float(re.search(r"Overall exposure level.*: ([\d.]+)", report)[1]) <= 2.0


@the_box
def test_the_watchdog_says_ready_and_is_fed_with_half_its_time_to_spare(service, monkeypatch):
    limit = seconds(service["WatchdogSec"])
    address = f"balloon-companion-test-{os.getpid()}"
    monkeypatch.setenv("NOTIFY_SOCKET", f"@{address}")
    monkeypatch.setenv("WATCHDOG_USEC", str(round(limit * 1e6)))
    watchdog, heard = Watchdog(hearing=lambda: True), {}
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind(f"\0{address}")
        systemd.setblocking(False)
        now = 0
        while now < 60:  # a minute of a loop that wakes for nothing else
            due = watchdog(now)
            with suppress(BlockingIOError):
                heard[now] = systemd.recv(100)
            now = due
    first, *later = heard.values()
    # Only with this type does `systemctl restart` wait for READY, as the roll-back needs it to.
    assert (service["Type"], first, set(later)) == ("notify", b"READY=1", {b"WATCHDOG=1"})
    assert max(after - before for before, after in pairwise([*heard, 60])) <= limit / 2


@both_units
def test_systemd_never_gives_up_on_a_service_that_keeps_failing(service, unit):
    # It gives up after more than a burst of starts in the interval, by default 5 in 10 s.
    keys = keys_of(unit)
    interval = keys.get("StartLimitIntervalSec", "10")
    interval = int(interval) if interval.isdecimal() else seconds(interval)
    assert service["Restart"] == "always"  # the only policy that covers any exit
    assert int(keys.get("StartLimitBurst", 5)) * seconds(service["RestartSec"]) > interval


@both_units
def test_the_sandbox_lets_the_status_socket_be_opened_and_reached(sandbox, tmp_path):
    with closing(StatusServer(tmp_path)) as server:
        family, address = server._socket.family.name, server._socket.getsockname()
    (finding,) = (name for name in sandbox if name.startswith(f"RestrictAddressFamilies_{family}"))
    assert not sandbox[finding]["set"]
    is_a_file = isinstance(address, str)  # any other address belongs to a network namespace
    assert is_a_file or not sandbox["PrivateNetwork"]["set"]


@both_units
def test_only_the_pages_have_a_network_and_only_the_box_has_devices(sandbox, unit):
    assert sandbox["RestrictAddressFamilies_AF_INET_INET6"]["set"] == (unit == BOX)
    assert sandbox["PrivateDevices"]["set"] == (unit == WEB)


@the_pages
def test_the_sandbox_lets_the_pages_learn_their_address_and_write_temporary_files(sandbox):
    assert not sandbox["RestrictAddressFamilies_AF_NETLINK"]["set"]  # getifaddrs() uses it
    assert not sandbox["ProtectHostname"]["set"]  # it would hide a change of name
    assert sandbox["PrivateTmp"]["set"]  # which is what makes /tmp writable


@the_pages
def test_only_the_home_network_is_let_in(dump):
    def listed(key, address):
        networks = re.findall(rf"{key}: (\S+)", dump)
        return any(ip_address(address) in ip_network(network) for network in networks)

    def let_in(address):
        return listed("IPAddressAllow", address) or not listed("IPAddressDeny", address)

    home = "127.0.0.1", "10.1.2.3", "172.31.0.9", "192.168.178.20", "169.254.7.7"
    home += "::1", "fe80::7", "fd12::7"
    elsewhere = "11.0.0.1", "172.32.0.9", "192.169.0.1", "203.0.113.7", "2001:db8::7"
    assert tuple(filter(let_in, home + elsewhere)) == home


@the_box
@pytest.mark.parametrize("device", [oled.DEVICE, ring.DEVICE, "/dev/gpiochip0"])
def test_the_sandbox_lets_the_box_open_its_devices(sandbox, service, device):
    ((driver, group),) = (kind for start, kind in DEVICES.items() if device.startswith(start))
    assert f"char-{driver}:rw" in sandbox["DeviceAllow"]["description"].split()
    assert group in service["SupplementaryGroups"].split()


@both_units
def test_the_sandbox_shows_the_device_tree(sandbox):
    assert not (pwm._DEVICE_TREE.is_relative_to("/proc") and sandbox["ProcSubset"]["set"])


@both_units
def test_the_service_saves_games_where_every_users_commands_look(service):
    # A dynamic user's folder is under /var/lib/private, which only root may enter.
    parent = "/var/lib/private" if service["DynamicUser"] == "yes" else "/var/lib"
    assert Path(parent, service["StateDirectory"]) == SERVICE_STATE
    assert int(service["StateDirectoryMode"], 8) & 0o007 == 0o005
    assert not int(service["UMask"], 8) & 0o004


@pytest.mark.parametrize(("unit", "job"), [(BOX, "Run the box"), (WEB, "Serve the pages")])
def test_each_unit_names_what_the_installer_makes(used, companion, unit, job):
    keys = keys_of(unit)
    program, *arguments = keys["ExecStart"].split()
    assert (used.root / program.lstrip("/")).samefile(used.root / "usr/local/bin/companion")
    status, output, _ = companion(*arguments, "--help")
    assert (status, job in output) == (0, True)
    assert set(keys.get("SupplementaryGroups", "").split()) <= set(used.fact(keys["User"]).split())
    assert used.games == used.root / SERVICE_STATE.relative_to("/")
    assert used.games.is_dir()


def test_of_all_that_logind_offers_the_service_alone_may_only_power_off(tmp_path):
    needs(LOGIND_ACTIONS.exists(), "systemd's list of polkit actions")
    actions = {
        action.get("id"): action.findtext("description").lower()
        for action in ElementTree.parse(LOGIND_ACTIONS).iter("action")
    }
    # Not "while an application is inhibiting this", such as an update.
    wanted = {"power off the system", "power off the system while other users are logged in"}
    answers = ask_the_rule(keys_of(BOX)["User"], list(actions), tmp_path)
    assert {actions[id]: answer for id, answer in answers.items()} == dict.fromkeys(wanted, "yes")
    assert ask_the_rule("maker", list(actions), tmp_path) == {}


def test_the_first_settings_file_changes_nothing_and_shows_the_true_defaults():
    text = (FILES / "settings.toml").read_text()
    switched_on = re.sub(r"^#(?=\w)", "", text, flags=re.MULTILINE)
    assert tomllib.loads(switched_on)["ring"]["leds"] == 60
    assert settings_from(tomllib.loads(text)) == Settings()
    assert settings_from(tomllib.loads(switched_on)) == Settings()


def test_the_sandbox_lets_the_buzzer_write_to_each_models_pwm():
    unit = (FILES / BOX).read_text()
    paths = re.findall(r"^ReadWritePaths=-/sys/devices/.*/(.*)$", unit, re.MULTILINE)
    assert paths == list(pwm._CHANNELS)
