"""The files that the installer puts in place."""

import re
import shutil
import subprocess
import tomllib

import pytest

from companion.settings import Settings
from companion.storage.folders import SERVICE_STATE
from companion.storage.settings_file import settings_from
from hardware import pwm
from tests.conftest import needs
from tests.systemd.scratch_pi import PROJECT

FILES = PROJECT / "systemd"
UNIT = (FILES / "balloon-companion.service").read_text()
KEYS = dict(re.findall(r"^(\w+)=(.*)$", UNIT, re.MULTILINE))


@pytest.fixture(params=[None, "rpi-gpio.conf"])
def analyze(request, tmp_path):
    """Runs systemd-analyze on the unit, which starts a program that every computer has."""
    needs(shutil.which("systemd-analyze"), "systemd-analyze")
    unit = tmp_path / "balloon-companion.service"
    drop_in = (FILES / request.param).read_text() if request.param else ""
    unit.write_text(re.sub(r"(?<=ExecStart=)\S+", shutil.which("true"), UNIT) + drop_in)
    return lambda *arguments: subprocess.run(
        ["systemd-analyze", *arguments, unit], capture_output=True, text=True
    )


def test_the_unit_verifies(analyze):
    done = analyze("verify", "--recursive-errors=no")
    assert (done.returncode, done.stdout + done.stderr) == (0, "")


def test_the_exposure_is_at_most_2(analyze):
    report = analyze("security", "--offline=true").stdout
    assert float(re.search(r"Overall exposure level.*: ([\d.]+)", report)[1]) <= 2.0


def test_the_unit_is_watched_and_always_comes_back():
    assert (KEYS["Type"], KEYS["WatchdogSec"]) == ("notify", "10")
    assert (KEYS["Restart"], KEYS["StartLimitIntervalSec"]) == ("always", "0")


def test_the_sandbox_hides_neither_the_hardware_nor_the_status_nor_the_games():
    assert not KEYS.keys() & {"PrivateDevices", "ProcSubset", "PrivateNetwork", "DynamicUser"}
    assert (KEYS["StateDirectory"], KEYS["StateDirectoryMode"]) == (SERVICE_STATE.name, "0755")


def test_the_power_off_rule_is_for_the_units_user_and_for_power_off_alone():
    assert re.findall(r'== "(.*?)"', (FILES / "power-off.rules").read_text()) == [
        KEYS["User"],
        "org.freedesktop.login1.power-off",
        "org.freedesktop.login1.power-off-multiple-sessions",
    ]


def test_the_first_settings_file_changes_nothing_and_shows_the_true_defaults():
    text = (FILES / "settings.toml").read_text()
    switched_on = re.sub(r"^#(?=\w)", "", text, flags=re.MULTILINE)
    assert tomllib.loads(switched_on)["ring"]["leds"] == 60
    assert settings_from(tomllib.loads(text)) == Settings()
    assert settings_from(tomllib.loads(switched_on)) == Settings()


def test_the_sandbox_lets_the_buzzer_write_to_each_models_pwm():
    paths = re.findall(r"^ReadWritePaths=-/sys/devices/.*/(.*)$", UNIT, re.MULTILINE)
    assert paths == list(pwm._CHANNELS)
