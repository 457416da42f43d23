"""The files that the installer puts in place."""

import json
import os
import re
import shutil
import socket
import subprocess
import tomllib
from contextlib import closing, suppress
from itertools import pairwise
from pathlib import Path
from xml.etree import ElementTree

import pytest

from companion.daemon.loop import LONGEST_SLEEP
from companion.daemon.status import StatusServer
from companion.daemon.watchdog import Watchdog
from companion.settings import Settings, settings_from
from companion.storage.folders import SERVICE_STATE
from hardware import oled, pwm, ring
from tests.conftest import needs
from tests.systemd.scratch_pi import PROJECT
from tests.systemd.unit_analysis import BOX, FILES, RPI_GPIO, WEB, analyzer, keys_of, seconds

KEYS = keys_of(BOX)
LOGIND_ACTIONS = Path("/usr/share/polkit-1/actions/org.freedesktop.login1.policy")
# By how a device's file begins: the kernel's name for its driver, and its group on Raspberry Pi OS.
DEVICES = {
    "/dev/gpiochip": ("gpiochip", "gpio"),
    "/dev/i2c-": ("i2c", "i2c"),
    "/dev/spidev": ("spi", "spi"),
}


@pytest.fixture(params=[None, RPI_GPIO])
def analyze(request, tmp_path):
    return analyzer(tmp_path, BOX, request.param)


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


@pytest.mark.parametrize(("unit", "drop_in"), [(BOX, None), (BOX, RPI_GPIO), (WEB, None)])
def test_each_unit_verifies_and_has_an_exposure_of_at_most_2(tmp_path, unit, drop_in):
    analyze = analyzer(tmp_path, unit, drop_in)
    done = analyze("verify", "--recursive-errors=no")
    assert (done.returncode, done.stdout + done.stderr) == (0, "")
    report = analyze("security", "--offline=true").stdout
    assert float(re.search(r"Overall exposure level.*: ([\d.]+)", report)[1]) <= 2.0


def test_the_watchdog_says_ready_and_is_fed_with_half_its_time_to_spare(service, monkeypatch):
    limit = seconds(service["WatchdogSec"])
    address = f"balloon-companion-test-{os.getpid()}"
    monkeypatch.setenv("NOTIFY_SOCKET", f"@{address}")
    monkeypatch.setenv("WATCHDOG_USEC", str(round(limit * 1e6)))
    watchdog, heard = Watchdog(hearing=lambda: True), {}
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind(f"\0{address}")
        systemd.setblocking(False)
        for turn in range(round(60 / LONGEST_SLEEP)):  # a minute of an idle loop
            watchdog(turn * LONGEST_SLEEP)
            with suppress(BlockingIOError):
                heard[turn * LONGEST_SLEEP] = systemd.recv(100)
    first, *later = heard.values()
    # Only with this type does `systemctl restart` wait for READY, as the roll-back needs it to.
    assert (service["Type"], first, set(later)) == ("notify", b"READY=1", {b"WATCHDOG=1"})
    assert max(after - before for before, after in pairwise([*heard, 60])) <= limit / 2


def test_the_service_comes_back_as_the_manual_says_and_never_gives_up(service):
    manual = (PROJECT / "docs/install.md").read_text()
    pause, hang = map(int, re.search(r"(\d+) s after any exit or (\d+) s hang", manual).groups())
    assert service["Restart"] == "always"  # the only policy that covers any exit
    assert (seconds(service["RestartSec"]), seconds(service["WatchdogSec"])) == (pause, hang)
    # systemd gives up after more than a burst of starts in the interval, by default 5 in 10 s.
    interval = KEYS.get("StartLimitIntervalSec", "10")
    interval = int(interval) if interval.isdecimal() else seconds(interval)
    assert int(KEYS.get("StartLimitBurst", 5)) * pause > interval


def test_the_sandbox_lets_the_status_socket_be_opened_and_reached(sandbox, tmp_path):
    with closing(StatusServer(tmp_path)) as server:
        family, address = server._socket.family.name, server._socket.getsockname()
    (finding,) = (name for name in sandbox if name.startswith(f"RestrictAddressFamilies_{family}"))
    assert not sandbox[finding]["set"]
    is_a_file = isinstance(address, str)  # any other address belongs to a network namespace
    assert is_a_file or not sandbox["PrivateNetwork"]["set"]


@pytest.mark.parametrize("device", [oled.DEVICE, ring.DEVICE, "/dev/gpiochip0"])
def test_the_sandbox_lets_the_box_open_its_devices(sandbox, service, device):
    ((driver, group),) = (kind for start, kind in DEVICES.items() if device.startswith(start))
    assert not sandbox["PrivateDevices"]["set"]
    assert f"char-{driver}:rw" in sandbox["DeviceAllow"]["description"].split()
    assert group in service["SupplementaryGroups"].split()


def test_the_sandbox_shows_the_device_tree(sandbox):
    assert not (pwm._DEVICE_TREE.is_relative_to("/proc") and sandbox["ProcSubset"]["set"])


def test_the_service_saves_games_where_every_users_commands_look(service):
    # A dynamic user's folder is under /var/lib/private, which only root may enter.
    parent = "/var/lib/private" if service["DynamicUser"] == "yes" else "/var/lib"
    assert Path(parent, service["StateDirectory"]) == SERVICE_STATE
    assert int(service["StateDirectoryMode"], 8) & 0o007 == 0o005
    assert not int(service["UMask"], 8) & 0o004


def test_the_unit_names_the_program_user_and_groups_that_the_installer_makes(pi, companion):
    pi.run()
    program, *arguments = KEYS["ExecStart"].split()
    assert (pi.root / program.lstrip("/")).samefile(pi.root / "usr/local/bin/companion")
    status, output, _ = companion(*arguments, "--help")
    assert (status, "Raspberry Pi" in output) == (0, True)
    assert set(KEYS["SupplementaryGroups"].split()) <= set(pi.fact(KEYS["User"]).split())
    assert pi.games == pi.root / SERVICE_STATE.relative_to("/")
    assert pi.games.is_dir()


def test_of_all_that_logind_offers_the_service_alone_may_only_power_off(tmp_path):
    needs(LOGIND_ACTIONS.exists(), "systemd's list of polkit actions")
    actions = {
        action.get("id"): action.findtext("description").lower()
        for action in ElementTree.parse(LOGIND_ACTIONS).iter("action")
    }
    # Not "while an application is inhibiting this", such as an update.
    wanted = {"power off the system", "power off the system while other users are logged in"}
    answers = ask_the_rule(KEYS["User"], list(actions), tmp_path)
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
