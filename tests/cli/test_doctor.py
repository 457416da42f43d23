import os

import pytest

from companion.cli import doctor
from companion.errors import Mistake
from hardware.model import pi_model

GOOD = (
    "dtparam=i2c_arm=on,i2c_arm_baudrate=400000\ndtparam=spi=on\n"
    "[pi4]\ncore_freq=500\ncore_freq_min=500\n"
)


def failures(pi):
    done = pi.call("doctor")
    lines = [line for line in done.stdout.splitlines() if not line.startswith("ok")]
    assert (done.returncode, done.stderr) == (int(bool(lines)), "")
    return "\n".join(lines)


@pytest.fixture
def pi(stand_in):
    pi = stand_in(chip=4)
    (pi.root / "boot/firmware/config.txt").write_text(GOOD)
    return pi


def test_a_good_pi_passes_also_while_the_device_runs(pi):
    assert failures(pi) == ""
    assert "gpiod on gpiochip4" in pi.boot().call("doctor").stdout
    assert failures(pi) == ""


@pytest.mark.parametrize(
    ("file", "content", "cure"),
    [
        ("boot/firmware/config.txt", GOOD.replace("pi4", "pi5"), "lacks core_freq=500"),
        ("dev/spidev0.0", None, "SPI is off; run `sudo systemd/install.sh`"),
        ("dev/i2c-1", None, "I2C is off; run `sudo systemd/install.sh`"),
        ("dev/gpiochip4", None, "no GPIO chip is labelled"),
        ("settings.toml", "display.address = 0x3d", "set display.address = 0x3c"),
        ("settings.toml", "ring.led = 1", "did you mean leds?"),
    ],
)
def test_each_failure_comes_alone_and_with_its_cure(pi, file, content, cure):
    (pi.root / file).write_text(content) if content else (pi.root / file).unlink()
    (line,) = failures(pi).splitlines()
    assert cure in line


def test_an_unplugged_oled_names_its_wires(pi):
    pi.plug_oled(False)
    assert "SDA on header pin 3" in failures(pi)


def test_a_silent_oled_may_need_its_diode_bridged_whatever_the_driver(pi):
    pi.plug_oled(False)
    (line,) = failures(pi).splitlines()
    assert "some 4-pin 2.42-inch OLEDs never answer until the diode D2" in line


def test_a_bus_without_permission_names_the_group(monkeypatch):
    monkeypatch.setattr(os, "access", lambda *_: False)  # root may open anything
    with pytest.raises(Mistake, match=r"adduser \$USER spi"):
        doctor._bus(__file__, "spi")


@pytest.mark.skipif(bool(pi_model()), reason="this is a Pi")
def test_off_a_pi_it_says_so(companion):
    status, output, _ = companion("doctor")
    assert (status, "FAIL  computer: this is not a Raspberry Pi" in output) == (1, True)
