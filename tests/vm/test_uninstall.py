"""The way out."""

from tests.standin.pi import OK
from tests.vm.box import GAMES


def test_a_power_cut_as_the_uninstall_ends_leaves_it_removed_and_config_txt_whole(box):
    box.begin_game()
    box.press(OK)
    original, edited = box.boot_file("config.txt.balloon-backup-1"), box.boot_file()
    box.install("--uninstall")
    box.cut()
    assert original != edited
    assert (box.boot_file(), box.boot_file("config.txt.balloon-backup-2")) == (original, edited)
    box.power_on()
    assert box.run("find /opt /usr/local/bin /etc/systemd -name '*companion*'") == ""
    assert "games.sqlite3" in box.run(f"ls {GAMES}")
    box.cut()
