from companion.testing import Night
from hardware.inputs import Button
from tests.rig import BACK, OK


def test_it_names_each_button_with_its_pin_and_bounce(tmp_path):
    night = Night(tmp_path).choose("Settings", "Wiring test")
    for closed in (True, False, True, False):
        night.box.contact(Button(3), closed)
        night.wait(0.0008)
    assert "Seat 3  ×1 BCM 13\nBounce 3.2 ms" in night.tap(Button(3)).text
    assert "OK  ×2 BCM 22" in night.press(OK, OK).text
    assert "+2" in night.dial(3).dial(-1).text
    assert "Back  ×1 BCM 4" in night.press(BACK).text
    assert night.press(BACK).screen == "settings"


def test_it_walks_every_led_in_every_colour_and_both_lamps(tmp_path):
    night = Night(tmp_path, {"ring": {"leds": 12}}).choose("Settings", "Wiring test")
    leds, lamps = set(), set()
    for _ in range(120):
        leds |= {(led, c) for led, c in enumerate(night.wait(0.1).ring) if 255 in c}
        lamps.add((night.box.lit, "Gold lamp" in night.text))
    assert len(leds) == 12 * 3
    assert lamps == {((True, False), True), ((False, True), False)}


def test_a_half_cycle_dial_counts_every_click(tmp_path):
    night = Night(tmp_path, {"dial": {"cycle": "half"}}).choose("Settings", "Wiring test")
    assert "-3" in night.dial(-3).text
