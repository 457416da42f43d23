"""Ask systemd-analyze what it makes of a unit."""

import os
import re
import shutil
import subprocess

from tests.conftest import needs


def analyzer(unit, text):
    """Runs systemd-analyze on the unit, which starts a program that every computer has."""
    needs(shutil.which("systemd-analyze"), "systemd-analyze")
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
