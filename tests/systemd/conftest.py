import shutil
import sys

import pytest

from tests.conftest import needs
from tests.systemd.scratch_pi import ScratchPi


@pytest.fixture
def pi(tmp_path):
    needs(sys.platform == "linux" and shutil.which("flock"), "Linux, for the installer")
    return ScratchPi(tmp_path)


@pytest.fixture
def used(pi):
    """Installed, rebooted, set up and played on."""
    pi.run()
    pi.reboot()
    pi.settings.write_text("[ring]\nleds = 24\n")
    (pi.games / "games.sqlite3").write_text("an evening")
    return pi
