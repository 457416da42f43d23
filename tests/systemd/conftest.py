import shutil
import sys

import pytest

from tests.conftest import needs
from tests.systemd.scratch_pi import ScratchPi


def fresh_pi(folder):
    needs(sys.platform == "linux" and shutil.which("flock"), "Linux, for the installer")
    return ScratchPi(folder)


@pytest.fixture
def pi(tmp_path):
    return fresh_pi(tmp_path)


@pytest.fixture(scope="session")
def used_original(tmp_path_factory):
    """Only to be copied, which takes a tenth of the time of an install."""
    pi = fresh_pi(tmp_path_factory.mktemp("used"))
    pi.run()
    pi.reboot()
    pi.settings.write_text("[ring]\nleds = 24\n")
    (pi.games / "games.sqlite3").write_text("an evening")
    return pi


@pytest.fixture
def used(tmp_path, used_original):
    """Installed, rebooted, set up and played on."""
    return ScratchPi(tmp_path, like=used_original)
