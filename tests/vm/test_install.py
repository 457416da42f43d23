"""The installer, on a booted system."""

from tests.vm.box import UNIT, WEB_UNIT
from tests.vm.conftest import installed_card

BLOCK = {"dtparam=i2c_arm=on", "dtparam=spi=on", "dtoverlay=pwm,pin=18,func=2", "core_freq=500"}


def test_after_the_install_and_a_reboot_the_box_is_on(pi):
    card = installed_card(pi, afresh=True)
    said = (card / "said.txt").read_text()
    assert "Installed.\n" in said and "A reboot is needed" in said
    pi.insert(card)
    assert set(pi.boot_file().splitlines()) >= BLOCK
    assert pi.reach("home")["faults"] == []
    assert pi.oled().lit_pixels
    for unit in (UNIT, WEB_UNIT):
        assert [pi.unit(each, unit) for each in ("ActiveState", "NRestarts")] == ["active", "0"]
    assert pi.run("systemctl --failed --no-legend") == ""
    packages = f"/opt/{UNIT}/current/lib/python3*/site-packages"
    assert ".pyc" in pi.run(f"ls {packages}/starlette/__pycache__")  # the demo does not import it
    process = pi.unit("MainPID")
    assert "Up to date: nothing has changed." in pi.install()
    assert pi.unit("MainPID") == process
