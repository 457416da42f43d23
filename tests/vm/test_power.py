"""A hang, the menu's power-off, and the plug."""

import json
import time
from random import Random

from benchmarks.contenders import store_games
from companion.storage.database import FILE_NAME
from tests.standin.pi import OK, SEATS
from tests.vm.box import GAMES, NAMES, UNIT, WEB_UNIT

STORED = 2000  # so that a copy takes long enough to be caught


def test_the_watchdog_restarts_a_box_that_hangs_and_the_round_comes_back(box):
    box.begin_game()
    box.press(OK, SEATS[2])
    time.sleep(3)
    box.run(f"kill -STOP {box.unit('MainPID')}")
    box.until(lambda: (box.unit("NRestarts"), box.unit("ActiveState")) == ("1", "active"))
    assert "Watchdog timeout" in box.run(f"journalctl -b -u {UNIT}")
    assert box.reach("paused")["locked"] == [NAMES[2]]


def test_power_off_from_the_menu_while_somebody_is_logged_in(box):
    box.run("systemd-run --quiet --property=User=pi --property=PAMName=login sleep 999")
    box.until(lambda: " pi " in box.run("loginctl list-sessions"))
    box.begin_game()
    game = box.play_round()
    box.press(OK)
    box.reach("running")
    box.press(OK)
    box.reach("paused")
    box.choose(-1)
    box.reach("confirm")
    box.choose(1)
    assert "Power down" in box.wait_for_halt()
    box.power_on()
    assert box.reach("paused")["game"] == game


def test_a_refused_power_off_is_said_and_does_not_litter_the_log(box):
    rule = f"/etc/polkit-1/rules.d/50-{UNIT}.rules"
    box.run(f"mv {rule} /run; systemctl restart polkit")
    box.choose(-1)
    box.reach("confirm")
    box.choose(1)
    box.reach("notice")
    assert "notification message" not in box.log()
    box.run(f"mv /run/50-{UNIT}.rules {rule}; systemctl restart polkit")


def _points(game):
    return game["round"], game["over"], game["scores"]


def test_ten_power_cuts_lose_no_score_that_was_shown(box, tmp_path):
    """Two games: a cut as each score shows, one in each last round's sand, and two in copies."""
    store_games(tmp_path / "many", STORED)
    (tmp_path / "many" / FILE_NAME).replace(box.shared / "many.sqlite3")
    box.run("cp /srv/many.sqlite3 . && sudo companion import many.sqlite3", "pi")
    box.run(f"systemctl disable --now {WEB_UNIT}; sync")  # it would slow each boot
    luck, finals = Random(15), []

    def cut_and_expect(screen, game):
        box.cut()
        box.power_on()
        status = box.reach(screen)
        assert (_points(status["game"]), status["faults"]) == (_points(game), [])

    box.begin_game()
    for caught_at in ("copy-*.tmp", "copy-*.sqlite3"):  # half written, and just renamed
        for _ in range(3):
            box.play_to_the_value()
            cut_and_expect("ready", game := box.score())
        box.press(OK)
        box.reach("running")
        time.sleep(luck.uniform(2, 5))
        cut_and_expect("paused", game)
        box.play_to_the_value()
        process, known = int(box.unit("MainPID")), box.run(f"ls {GAMES}").split()
        finals.append(game := box.score())
        caught = box.ask("halt_at", process, caught_at, known)
        assert caught, "no copy was caught in the making"
        if caught.endswith(".tmp"):
            box.run(f"sync {caught}")  # as the kernel may: the half reaches the card
        cut_and_expect("result", game)
        box.rematch()

    history = json.loads(box.run("companion history --json", "pi"))
    assert [each["scores"] for each in history if each["over"]][:2] == [
        game["scores"] for game in reversed(finals)
    ]
    assert sum(each["over"] for each in history) == STORED + 2
    assert "damaged" not in box.run(f"ls {GAMES}")
    box.until(lambda: box.run(f"ls {GAMES}/copy-*.sqlite3").count("\n") == 3)
    for copy in box.run(f"ls {GAMES}/copy-*.sqlite3").split():
        check = (
            f"import sqlite3; print(*sqlite3.connect('{copy}').execute('PRAGMA integrity_check'))"
        )
        assert box.run(f'python3 -c "{check}"') == "('ok',)\n"

    # The control: such a cut does lose a block that has reached the card but is not flushed.
    box.run(f"systemctl stop {UNIT}; sync; fsfreeze --freeze /")
    box.run("echo UNFLUSHED | dd of=/dev/vda bs=512 seek=1 conv=sync oflag=direct")
    assert "UNFLUSHED" in box.run("dd if=/dev/vda bs=512 skip=1 count=1 iflag=direct")
    box.cut()
    with (box.folder / "root.img").open("rb") as card:
        assert b"UNFLUSHED" not in card.read(1024)
