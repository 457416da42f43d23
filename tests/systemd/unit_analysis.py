"""Ask systemd-analyze what it makes of a unit."""

import os
import re
import shutil
import subprocess

from tests.conftest import needs
from tests.systemd.scratch_pi import PROJECT

FILES = PROJECT / "systemd"
BOX, WEB = "balloon-companion.service", "balloon-companion-web.service"
RPI_GPIO = "rpi-gpio.conf"  # a drop-in for the box's unit


def keys_of(unit):
    return dict(re.findall(r"^(\w+)=(.*)$", (FILES / unit).read_text(), re.MULTILINE))


def analyzer(folder, name, drop_in=None):
    """Runs systemd-analyze on the unit, which starts a program that every computer has."""
    needs(shutil.which("systemd-analyze"), "systemd-analyze")
    text = "".join((FILES / each).read_text() for each in (name, drop_in) if each)
    unit = folder / name
    unit.write_text(re.sub(r"(?<=ExecStart=)\S+", shutil.which("true"), text))
    return lambda *arguments, **variables: subprocess.run(
        ["systemd-analyze", *arguments, unit],
        capture_output=True,
        text=True,
        env=os.environ | variables,
    )


def seconds(span):
    units = {"min": 60, "s": 1, "ms": 0.001}
    return sum(float(count) * units[unit] for count, unit in re.findall(r"([\d.]+)([a-z]+)", span))
