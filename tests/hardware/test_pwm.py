"""The buzzer's two ways to sound. The stand-in's PWM files only store what is written."""

import shutil
import time

import pytest

from hardware import pwm
from tests.standin.box import BALLOON
from tests.standin.pi import BUZZER, EDGE_FALLING, OK, SEATS


def grant(chip, number):
    """What the kernel and udev do after an export."""
    channel = chip / f"pwm{number}"
    channel.mkdir()
    for name in ("period", "duty_cycle", "enable"):
        (channel / name).write_text("0")
    return channel


@pytest.mark.parametrize(
    ("model", "device", "chip", "number"),
    [("zero2", "3f20c000", 0, 0), ("4", "fe20c000", 0, 0), ("5", "1f00098000", 2, 2)],
)
def test_each_models_channel_sounds_and_the_pin_is_not_claimed(
    stand_in, model, device, chip, number
):
    pi = stand_in(model=model)
    pi.add_pwm(BUZZER, "1f0009c000.pwm", chip=1)  # a fan's
    folder = pi.add_pwm(BUZZER, f"{device}.pwm", chip)
    pi.board.taken |= 1 << BUZZER
    pi.boot(*BALLOON)
    assert (folder / "export").read_text() == str(number)
    channel = grant(folder, number)
    pi.press(OK)
    last_note = str(round(1e9 / 1568)), "0", "1"
    names = "period", "duty_cycle", "enable"
    pi.until(lambda: tuple((channel / name).read_text() for name in names) == last_note)
    assert (pi.output(BUZZER), pi.status["faults"], pi.log()) == ([], [], "")
    assert (
        f"ok    buzzer: hardware PWM, channel {number} of pwmchip{chip}" in pi.call("doctor").stdout
    )


@pytest.mark.parametrize("lack", ["a reboot", "the pin", "the driver", "access"])
def test_without_hardware_pwm_it_sounds_in_software_and_reads_the_buttons_as_ever(stand_in, lack):
    pin = 14 if lack == "the pin" else BUZZER
    pi = stand_in(settings=f"pins.buzzer = {pin}")
    if lack != "a reboot":
        folder = pi.add_pwm(BUZZER, "fe20c000.pwm")
    if lack == "the driver":
        shutil.rmtree(folder)
    pi.boot(*BALLOON)
    time.sleep(2.1 * (lack in ("the driver", "access")))
    pi.press(OK)
    pi.press(SEATS[1])
    pi.until(lambda: len(pi.output(pin)) > 50 and pi.status["locked"] == ["Ben"])
    assert pi.board.flags[OK] & EDGE_FALLING
    assert pi.board.consumer[OK].value == b"balloon-companion"
    assert (pi.status["faults"], "lgpio" in pi.maps()) == ([], False)


def test_no_write_breaks_the_kernels_rules(tmp_path, monkeypatch):
    channel, state = grant(tmp_path, 0), {"period": 0, "duty_cycle": 0, "enable": 0}
    write_text, heard = type(channel).write_text, []

    def checked(path, text):
        state[path.name] = int(text)
        assert 0 < state["period"] >= state["duty_cycle"]
        write_text(path, text)

    monkeypatch.setattr(pwm, "channel_of", lambda pin: (tmp_path, 0))
    monkeypatch.setattr(type(channel), "write_text", checked)
    tone = pwm.PwmTone(BUZZER, instead=pytest.fail)
    for hertz in (0, 500, 4000, 0, 1000):
        tone.sound(hertz)
        heard.append(state["enable"] * state["duty_cycle"])
    tone.close()
    assert (heard, state["enable"]) == ([0, 1_000_000, 125_000, 0, 500_000], 0)
