import pytest

from tests.vm import cards
from tests.vm.box import PRODUCT, VirtualBox


@pytest.fixture(
    scope="session",
    params=[pytest.param(name, marks=pytest.mark.xdist_group(name)) for name in cards.PYTHONS],
)
def pi(request, tmp_path_factory):
    """A virtual Pi for each release, with no card in it."""
    machine = VirtualBox(request.param, tmp_path_factory.mktemp(request.param))
    yield machine
    machine.cut()


def installed_card(pi, afresh=False):
    """A fresh card after `install.sh --web` and a reboot. `said.txt` is the installer's output."""

    def install(folder):
        pi.insert(fresh)
        (folder / "said.txt").write_text(pi.install("--web"))
        pi.reboot_onto(folder)

    fresh = cards.fresh_card(pi.release)
    key = cards.fingerprint([cards.CHECKOUT / each for each in PRODUCT], fresh.name)
    return cards.kept(pi.release, "installed", key, install, afresh)


@pytest.fixture
def box(pi):
    """The installed box on its home screen, with no games.

    A boot is slow, so it stays on for the next test, unless this one fails or pulls the plug.
    """
    if not pi.is_on:
        pi.insert(installed_card(pi))
    pi.begin_afresh()
    return pi


def pytest_exception_interact(node):
    if pi := getattr(node, "funcargs", {}).get("pi"):
        pi.cut()
