from itertools import pairwise

import pytest

from companion.table.messages import Cue
from companion.testing import Night
from companion.widgets import lights
from companion.widgets.tunes import TUNES
from tests.rig import balloon


def sand_on(night):
    return sum(blue for _, _, blue in night.ring) / 255 / len(night.ring)


@pytest.mark.parametrize("leds", [12, 60, 160])
def test_the_sand_drains_smoothly_on_any_ring(tmp_path, leds):
    night = Night(tmp_path, {"ring": {"leds": leds}}, balloon()).flip().wait(0.9)
    shares = [sand_on(night.wait(0.5)) for _ in range(156)]
    assert all(0 < before - after < 0.01 for before, after in pairwise(shares))
    assert shares[87] == pytest.approx(0.5, abs=0.004)  # after 45 of 90 seconds


def test_the_flip_fills_the_ring(night):
    assert 0.1 < sand_on(night.flip()) < 0.3
    assert sand_on(night.wait(0.5)) > 0.98
    assert night.tones == [hertz for hertz, _ in TUNES[Cue.FLIP]]


def test_a_claim_flashes_and_sounds_its_marker(night):
    night.flip().wait(5).tones.clear()
    assert set(night.press("Ben").ring) == {lights.GOLD}
    assert set(night.wait(1).press("Cy").ring) == {lights.SILVER}
    assert lights.SAND in night.wait(1).ring
    assert night.tones == [2093, 2637, 3136, 1568, 2093]


def test_the_last_ten_seconds_pulse_red_and_the_finish_flashes(night):
    assert lights.SAND in night.flip().wait(79.8).ring
    reds = {night.wait(0.2).ring[30] for _ in range(5)}
    assert len(reds) > 2
    assert {colour[1:] for colour in reds} == {(0, 0)}
    night.wait(9.2).tones.clear()
    frames = [frozenset(night.wait(0.2).ring) for _ in range(10)]
    assert frames == [{lights.DARK}, {lights.URGENT}] * 5
    assert night.tones == [1760, 1175]


def test_the_sound_can_be_turned_off(tmp_path):
    night = Night(tmp_path, {"table": {"sound": False}}, balloon()).flip().press("Ben")
    assert night.let_sand_run_out().tones == []
