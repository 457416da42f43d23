import sqlite3

import pytest

from companion.daemon.start import Launch
from companion.simulator.virtual import VirtualDevice
from companion.storage.sealed_rows import put
from companion.testing import Night
from hardware.inputs import Button
from tests.rig import BACK, OK, balloon


def test_settings_made_with_the_dial_beat_the_file_and_survive_a_restart(tmp_path):
    night = Night(tmp_path, {"balloon": {"seconds": 47}, "ring": {"brightness": 50}})
    night.choose("Settings", "Sand time").dial(-2).press(OK).choose("Brightness").dial(1)
    assert night.box.leds.brightness == 60
    assert night.press(BACK).box.leds.brightness == 50
    night.choose("Brightness").dial(-2).press(OK).choose("Sound", "Language")
    night = night.power_cut(balloon())
    assert "Ann erklärt" in night.text
    assert (night.flip().status["seconds_left"], night.box.leds.brightness) == (39.9, 30)
    assert night.press("Ben").tones == []
    night.press(OK).choose("Settings", "Reset", "Yes")
    assert ("Settings" in night.text, night.after_a_power_cut().box.leds.brightness) == (True, 50)


def test_a_flag_beats_the_dial(tmp_path):
    Night(tmp_path).choose("Settings", "Sand time").dial(1).press(OK).store.close()
    device = VirtualDevice(tmp_path, Launch(flags={"balloon.seconds": 20}), seed=5)
    assert device.daemon.table.settings.balloon.seconds == 20
    assert Night(tmp_path).table.settings.balloon.seconds == 95


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("changes", '{"ring.brightness": 900}'),
        ("changes", '{"x": 1}'),
        ("group", "[9]"),
        ("seats", "{"),
    ],
)
def test_a_memory_that_makes_no_sense_is_left_out(night, key, value):
    night.store.close()
    with sqlite3.connect(night.store.path) as database:
        put(database, "memory", key, value)
    database.close()
    night = night.power_cut()
    assert (night.box.leds.brightness, night.press(BACK, BACK, OK).screen) == (25, "join")


def test_3_2_1_comes_before_the_flip_and_takes_no_marker(night):
    night.dial(1).choose("Settings", "3-2-1").press(BACK, BACK, OK)
    assert night.press(BACK).screen == "ready"
    numbers = [night.press(OK).daemon.frame.page.big]
    numbers += [night.tap(Button(2)).wait(0.9).daemon.frame.page.big for _ in range(3)]
    assert (numbers, night.status["locked"]) == (["3", "2", "1", "90"], [])


def test_one_explainer_gets_extra_sand_each_time(tmp_path):
    night = Night(tmp_path, wish=balloon(["Ann", "Ben", "Cy"]))
    night = night.dial(1).choose("Extra sand").dial(2).press(OK).power_cut()
    sands = []
    for _ in range(4):
        sands.append(round(night.flip().status["seconds_left"]))
        night.press(OK).choose("End round").press(OK).score(1)
    assert sands == [120, 90, 90, 120]


def test_the_sand_time_can_be_changed_between_rounds(night):
    night.play_round().dial(1).choose("Sand time").dial(-2).press(OK, BACK)
    assert round(night.flip().status["seconds_left"]) == 80


def test_help_says_what_may_be_said_and_how_it_scores(night):
    pages = [night.dial(1).choose("Help").text] + [night.press(OK).text for _ in range(7)]
    assert "You may not say\nLengths" in pages[2]
    assert "With gold: 3 points" in pages[5]
    assert night.press(OK, BACK).screen == "ready"
