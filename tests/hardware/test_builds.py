"""Every kind of box, and its faults, with the real drivers on the stand-in Pi."""

import os
import signal
import subprocess
import sys
import time
from itertools import pairwise

import pytest
from msgspec.structs import replace
from PIL import Image

from companion.errors import Mistake
from companion.screens.error_screen import start_error_page
from companion.settings import read_settings
from companion.table.page import Page, Row
from companion.typesetting.picture import draw
from tests.standin.box import BALLOON
from tests.standin.pi import BACK, BUZZER, DIAL_A, GOLD, GOLD_LAMP, OK, SEATS, SILVER_LAMP, tap

WHO_TOOK_GOLD = Page(
    "Who took gold?",
    tuple(Row(name, cursor=False) for name in ("Ben", "Cy", "Di", "Nobody")),
    "Your button, then OK",
)


def to_a_still_screen(pi, ok=OK, gold=GOLD):
    pi.boot(*BALLOON, "--seconds", "1").play([(0, ok, 0), (0.05, ok, 1)])
    pi.press(gold)
    pi.reach("last_chance", guard=1).press(ok)
    return pi.reach("holder", guard=0.5)


def score_the_round(pi):
    """From the holder screen: Ben has gold, and is right."""
    pi.press(SEATS[1])
    pi.press(OK)
    pi.reach("answers", guard=0.5).press(SEATS[1])
    pi.press(OK)
    pi.reach("value", guard=0.5).press(GOLD)
    assert pi.reach("ready").status["game"]["scores"] == {"Ann": 2, "Ben": 3, "Cy": 0, "Di": 0}


@pytest.mark.parametrize(
    ("model", "chip", "leds"), [("zero2", 0, 12), ("3", 1, 24), ("5", 0, 160), ("5", 4, 16)]
)
def test_every_model_chip_number_and_ring(stand_in, model, chip, leds):
    pi = stand_in(model=model, chip=chip, settings=f"ring.leds = {leds}\nring.brightness = 100")
    pi.boot(*BALLOON).press(OK)
    pi.press(SEATS[3], then=0.3)
    assert pi.until(lambda: pi.status["locked"]) == ["Di"]
    frames = [frame for _, frame in pi.ring_frames()]
    assert {len(frame) for frame in frames} == {leds}
    assert 150 < max(sum(map(sum, frame)) * 20 / 255 + leds for frame in frames) <= 500
    assert pi.status["faults"] == []


def test_a_small_build_with_moved_pins_and_an_ssd1309_upside_down(stand_in):
    pi = stand_in(
        settings="display = {driver = 'ssd1309', upside_down = true}\nring.enabled = false\n"
        "pins = {seats = [], gold = 5, ok = 10, buzzer = false, silver_lamp = false}"
    )
    to_a_still_screen(pi, ok=10, gold=5)
    turned = draw(replace(WHO_TOOK_GOLD, hint="Turn to choose, then OK")).rotate(180).tobytes()
    pi.until(lambda: pi.oled().image(1).convert("1").tobytes() == turned)
    assert (pi.ring_frames(), pi.output(SILVER_LAMP), pi.status["faults"]) == ([], [], [])


@pytest.mark.parametrize("degrees", [0, 180])
def test_an_sh1106_gets_its_picture_page_by_page_from_column_two(stand_in, degrees):
    upside_down = "true" if degrees else "false"
    pi = stand_in(settings=f"display = {{driver = 'sh1106', upside_down = {upside_down}}}")
    to_a_still_screen(pi)

    def panel():
        """The stand-in's panel is an SSD1306, so read these transfers as an SH1106 would."""
        sent, picture = [data for _, _, data in pi.transfers("I")], Image.new("1", (128, 64))
        for command, data in pairwise(sent[-60:]):
            if data[0] == 0x40:
                assert (command[1] & 0xF8, command[2:]) == (0xB0, b"\x02\x10")
                rows = Image.frombytes("1", (8, 128), data[1:]).rotate(90, expand=True)
                picture.paste(rows, (0, 8 * (command[1] & 7)))
        return picture.tobytes()

    pi.until(lambda: panel() == draw(WHO_TOOK_GOLD).rotate(degrees).tobytes())


def test_the_oled_missing_at_start_unplugged_later_and_dropping_out_unseen(stand_in):
    pi = stand_in()
    pi.plug_oled(False)
    assert to_a_still_screen(pi).status["faults"] == ["display"]
    for seen in (False, True, False):
        pi.plug_oled(False)
        pi.until(lambda seen=seen: not seen or pi.status["faults"] == ["display"])
        pi.plug_oled(True)
        pi.until(lambda: pi.shows(WHO_TOOK_GOLD) and not pi.status["faults"])
    score_the_round(pi)
    assert not any(data[:2] == b"\0\xae" for *_, data in pi.transfers("I"))


def test_no_spi_device_and_a_button_stuck_from_the_start(stand_in):
    pi = stand_in()
    (pi.root / "dev/spidev0.0").unlink()
    pi.board.level[SEATS[2]] = 0
    assert to_a_still_screen(pi).status["faults"] == ["buttons", "ring"]
    score_the_round(pi)
    (pi.root / "dev/spidev0.0").touch()
    pi.until(pi.ring_frames)


def test_sigterm_saves_blanks_everything_and_exits_0(stand_in):
    pi = stand_in().boot(*BALLOON)
    pi.press(OK)
    pi.press(SEATS[1])
    pi.until(lambda: pi.lamp(SILVER_LAMP) and pi.oled().lit_pixels)
    assert pi.kill(signal.SIGTERM) == 0
    assert (set(pi.ring()), pi.oled().lit_pixels) == ({(0, 0, 0)}, 0)
    assert (pi.lamp(GOLD_LAMP), pi.lamp(SILVER_LAMP), pi.log()) == (False, False, "")
    assert (pi.boot().status["screen"], pi.status["locked"]) == ("paused", ["Ben"])
    assert list((pi.root / "cwd").iterdir()) == []


def test_a_second_daemon_is_refused_and_the_first_plays_on(stand_in):
    pi = to_a_still_screen(stand_in())
    second = pi.call("run")
    assert (second.returncode, "already running" in second.stderr) == (2, True)
    score_the_round(pi)


@pytest.mark.parametrize(
    ("backend", "ending"),
    [
        ("lgpio", "sys.modules['lgpio']._notify_thread.stop()"),
        ("gpiod", "setattr(sys.modules['hardware.gpiod_pins'].os, 'eventfd_read', None) or ring()"),
    ],
)
def test_the_watchdog_is_fed_only_while_the_input_thread_lives(stand_in, backend, ending):
    pi = stand_in(settings=f"pins.backend = '{backend}'")
    ending_on_a_signal = (
        "import gc, os, signal, sys; from companion.cli import main\n"
        "factories = lambda: (o for o in gc.get_objects() if type(o).__name__ == 'GpiodFactory')\n"
        "ring = lambda: os.eventfd_write(next(factories())._bell, 1)\n"
        f"signal.signal(signal.SIGUSR1, lambda *_: {ending})\n"
        "main()"
    )
    pi.start([sys.executable, "-c", ending_on_a_signal, *pi.command("run")[3:]])
    pi.until(lambda: "WATCHDOG=1" in pi.notices())
    pi.process.send_signal(signal.SIGUSR1)
    pi.press(OK, hold=0.2)  # the thread ends at its next edge
    pi.until(lambda: "edges no longer arrive" in pi.log())
    pi.notices()
    time.sleep(1.2)
    assert (pi.notices(), pi.running) == ([], True)


def test_bad_settings_show_on_the_oled_and_no_pin_is_touched(stand_in):
    pi = stand_in(settings="[pins]\ngold = 2")
    done = pi.call("run")
    assert (done.returncode, list(pi.transfers("G")), list(pi.transfers("S"))) == (2, [], [])
    with pytest.raises(Mistake) as refused:
        read_settings(pi.settings)
    page = start_error_page(refused.value)
    assert done.stderr == f"companion: {refused.value}\n"
    assert page.text.startswith("settings.toml\npins.gold: BCM pin 2")
    assert pi.shows(page)


def test_power_off_from_the_menu_asks_systemd(stand_in, tmp_path, monkeypatch):
    (tmp_path / "systemctl").write_text(
        f'#!/bin/sh\necho "$@" $NOTIFY_SOCKET > "{tmp_path}/asked"\n'
    )
    (tmp_path / "systemctl").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=":")
    pi = stand_in().boot()
    for clicks in (-1, 1):  # the last item; Yes
        pi.turn(clicks)
        pi.press(OK)
    asked = pi.until(lambda: (tmp_path / "asked").exists() and (tmp_path / "asked").read_text())
    assert asked == "--no-ask-password poweroff\n"


def test_rpi_gpio_is_opt_in_and_never_falls_back(stand_in, monkeypatch):
    pi = stand_in(settings="pins.backend = 'RPi.GPIO'")
    (pi.root / "RPi").mkdir()
    (pi.root / "RPi/GPIO.py").write_text("raise RuntimeError('not on this computer')")
    (pi.root / "RPi/__init__.py").touch()
    monkeypatch.setenv("PYTHONPATH", str(pi.root))
    done = pi.call("run")
    assert (done.returncode, "RPi.GPIO cannot be used" in done.stderr) == (2, True)


def test_a_round_through_rpi_gpio(stand_in, monkeypatch):
    """The stand-in has no registers, so gpiozero's back end runs on a mock of the library."""
    pi = stand_in(settings="pins.backend = 'RPi.GPIO'")
    monkeypatch.setenv("PYTHONPATH", str(pi.MOCK_LIBRARIES))
    score_the_round(to_a_still_screen(pi))
    assert pi.log() == ""


def test_a_round_through_lgpio(stand_in):
    pi = stand_in(settings="pins.backend = 'lgpio'", chip=4)
    score_the_round(to_a_still_screen(pi))
    assert (pi.log(), len(pi.output(BUZZER)) > 50) == ("", True)


@pytest.mark.parametrize("backend", ["gpiod", "lgpio"])
def test_it_starts_without_the_parts_whose_pins_the_kernel_holds(stand_in, backend):
    pi = stand_in(settings=f"pins.backend = '{backend}'")
    pi.board.taken |= sum(1 << pin for pin in (BACK, SEATS[7], DIAL_A, SILVER_LAMP, BUZZER))
    score_the_round(to_a_still_screen(pi))
    assert pi.status["faults"] == ["pins"]
    keys = "back (BCM 4)", "seats, entry 8 (BCM 21)", "dial_a", "silver_lamp", "buzzer"
    for said in (pi.log(), pi.call("doctor").stdout):
        assert [key for key in keys if f"pins.{key}" not in said] == []
        assert 'pins.back (BCM 4) is held by "kernel driver"' in said
        assert ("pins.gold" in said, "systemctl stop" in said) == (False, False)


def test_gold_is_a_lock_in_of_its_own_where_the_kernel_holds_a_guessers_pin(stand_in):
    pi = stand_in()
    pi.board.taken |= 1 << SEATS[3]
    pi.boot(*BALLOON).press(OK)
    pi.reach("running").play(tap(SEATS[1]) + tap(GOLD, at=0.2))
    pi.until(lambda: len(pi.status["locked"]) == 2)
    assert pi.status["locked"] == ["Ben", None]


def test_only_ok_is_essential(stand_in):
    pi = stand_in(settings="ring.enabled = false\npins.ok = 7")
    done = pi.call("run")
    assert done.returncode == 2
    assert 'pins.ok (BCM 7) is held by "kernel driver"' in done.stderr


def test_a_box_on_another_state_folder_is_named_as_the_holder(stand_in):
    pi = stand_in().boot()
    pi.state = pi.root / "other"
    assert "systemctl stop balloon-companion" in pi.call("run").stderr


def test_an_error_in_closing_a_pin_changes_neither_the_last_save_nor_the_exit_status(stand_in):
    pi = stand_in(sync_ms=200)
    busy = (
        "from hardware.gpiod_pins import GpiodPin; from companion.cli import main\n"
        "def close(pin): raise OSError('GPIO busy')\n"
        "GpiodPin.close = close; main()"
    )
    pi.start([sys.executable, "-c", busy, *pi.command("run", *BALLOON)[3:]])
    time.sleep(2)  # for the new database
    pi.press(OK, then=0.5)
    pi.press(SEATS[1], then=0)
    assert (pi.kill(signal.SIGTERM), "GPIO busy" in pi.log()) == (0, True)
    assert (pi.lamp(SILVER_LAMP), pi.boot().status["locked"]) == (False, ["Ben"])


def test_a_still_ring_is_sent_again_and_again(stand_in):
    pi = stand_in().boot()
    pi.until(lambda: len(pi.ring_frames()) >= 3)
    assert len({tuple(frame) for _, frame in pi.ring_frames()}) == 1


def test_lgpio_opens_from_a_folder_that_the_user_may_not_enter(tmp_path):
    if sys.platform != "linux" or os.geteuid():
        pytest.skip("needs root on Linux, to be another user")
    tmp_path.chmod(0o700)
    program = (
        "import os; from hardware.pi import _working_in; os.setuid(54321)\n"
        "with _working_in('/tmp'): print(os.getcwd())\n"
        "print(os.getcwd())"
    )
    said = subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path, text=True)
    assert said.split() == ["/tmp", "/"]
