import subprocess
import sys
from functools import partial
from itertools import pairwise

import pytest

from companion.testing import Night
from tests.rig import balloon


def sand_on(night):
    return sum(blue for _, _, blue in night.ring) / 255 / len(night.ring)


@pytest.mark.parametrize("leds", [12, 60, 160])
def test_the_sand_drains_smoothly_on_any_ring(tmp_path, leds):
    night = Night(tmp_path, {"ring": {"leds": leds}}, balloon()).flip().wait(0.9)
    shares = [sand_on(night.wait(0.5)) for _ in range(156)]
    assert all(0 < before - after < 0.01 for before, after in pairwise(shares))
    assert shares[87] == pytest.approx(0.5, abs=0.004)  # after 45 of 90 seconds


def hue(ring):
    """What a player would call the colour of a ring that is all one."""
    ((red, green, blue),) = set(ring)
    if max(red, green, blue) < 20:
        return "dark"
    if min(red, green, blue) > 200:
        return "white"
    return "blue" if blue > red else "yellow" if green > red / 2 else "red"


def flashes(night, seconds):
    """The hues that the whole ring takes in turn, each with the moment at which it begins."""
    seen = []
    for _ in range(round(seconds / 0.02)):
        name = hue(night.ring) if len(set(night.ring)) == 1 else "mixed"
        if name not in [each for each, _ in seen[-1:]]:
            seen.append((name, night.now))
        night.wait(0.02)
    return seen


def tune(night, act):
    night.wait(2).tones.clear()
    act()
    return tuple(night.wait(2).tones)


def test_the_flip_fills_the_ring(night):
    assert 0.1 < sand_on(night.flip()) < 0.3
    assert sand_on(night.wait(0.5)) > 0.98


def test_gold_is_one_long_flash_and_silver_two_short_ones_and_then_the_sand_is_back(night):
    night.flip().wait(5)
    assert [name for name, _ in flashes(night.press("Ben"), 1)] == ["yellow", "mixed"]
    silver = [name for name, _ in flashes(night.press("Cy"), 1)]
    assert silver == ["white", "dark", "white", "mixed"]
    assert {hue([led]) for led in night.arc_of("Ann")} == {"blue"}


def test_each_event_of_a_round_has_a_tune_of_its_own_that_a_small_buzzer_can_play(night):
    night.start("balloon", ["Ann", "Ben", "Cy", "Di", "Ed"], seconds=40)
    flip, gold, silver, third, undo = tunes = [
        tune(night, partial(night.press, button)) for button in ("ok", "Ben", "Cy", "Di", "back")
    ]
    assert len({flip, gold, silver, third, undo, ()}) == 6
    assert all(500 <= hertz <= 4000 for notes in tunes for hertz in notes)
    assert max(gold) > max(silver) > max(third)
    assert (flip == tuple(sorted(flip)), undo[0] > undo[-1]) == (True, True)


def test_the_last_ten_seconds_pulse_red(night):
    assert hue(night.flip().wait(79.8).ring[:1]) == "blue"
    empty_part = {night.wait(0.2).ring[30] for _ in range(5)}
    assert len(empty_part) > 2
    assert "red" in {hue([colour]) for colour in empty_part} <= {"red", "dark"}


def test_the_finish_sounds_and_flashes_red_but_under_three_times_a_second(night):
    night.flip().wait(89.8).tones.clear()
    seen = flashes(night.wait(0.15), 2.5)
    reds = [at for name, at in seen if name == "red"]
    assert ({name for name, _ in seen}, len(reds) >= 5) == ({"red", "dark"}, True)
    assert min(later - earlier for earlier, later in pairwise(reds)) > 1 / 3
    assert len(night.tones) > 1


def test_the_sound_can_be_turned_off(tmp_path):
    night = Night(tmp_path, {"table": {"sound": False}}, balloon()).flip().press("Ben")
    assert night.let_sand_run_out().tones == []


@pytest.mark.parametrize("module", ["lights", "sand"])
def test_either_of_lights_and_sand_can_be_imported_first(module):
    subprocess.run([sys.executable, "-c", f"import companion.widgets.{module}"], check=True)
