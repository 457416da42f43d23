"""Rebound, noise and a slipping knob, each where it could do the most harm."""

import pytest

from companion.testing import Night
from hardware.inputs import Button
from tests.rig import BACK, GOLD, OK, balloon, race


def slam(night, button, gap):
    night.wait(1.1)
    for closed, seconds in ((True, 0.025), (False, gap), (True, 0.04), (False, 0.2)):
        night.box.contact(button, closed)
        night.wait(seconds)
    return night


def slip(night, before_ok, way=1):
    """OK, with a click that long before it; or after it, if negative."""
    steps = [lambda: night.box.click(way), lambda: night.box.contact(OK, True)]
    for step in steps if before_ok > 0 else reversed(steps):
        step()
        night.wait(abs(before_ok))
    night.box.contact(OK, False)
    return night.wait(1)


@pytest.mark.parametrize("gap", [0.011, 0.045, 0.08])
def test_a_slam_is_one_press(night, tmp_path, gap):
    night.flip().press("Ben", "Cy")
    assert slam(night, BACK, gap).status["locked"] == ["Ben"]
    assert slam(night.let_sand_run_out(), GOLD, gap).table.screen.sheet.right == ("Ben",)
    racing = Night(tmp_path / "race", wish=race(["Ann", "Ben"]))
    assert "Bring these" in slam(racing, OK, gap).text
    assert slam(racing.press(OK, OK, OK), OK, gap).screen == "move"


@pytest.mark.parametrize("spikes", [1, 30])
def test_spikes_win_no_gold(night, spikes):
    night.flip()
    for _ in range(spikes):
        night.box.contact(Button(3), True)
        night.wait(20e-6).box.contact(Button(3), False)
        night.wait(0.005).box.contact(Button(2), True)
    assert night.wait(0.004).tap(Button(3)).status["locked"] == ["Ben", "Cy"]


def test_steady_noise_does_not_freeze_the_sand(night):
    rings = set()
    night.flip().wait(0.6)
    for _ in range(80):
        night.box.contact(Button(8), True)
        night.wait(0.0001).box.contact(Button(8), False)
        rings.add(tuple(night.wait(0.005).ring))
    assert (len(rings) > 3, night.status["faults"]) == (True, [])


def test_a_button_that_chattered_is_named_and_then_works_again(night):
    night.flip()
    for step in range(300):
        night.box.contact(Button(3), step % 2 == 0)
        night.wait(0.0001)
    assert (night.tap(Button(2)).status["locked"], night.status["faults"]) == (["Ben"], ["buttons"])
    assert any("Check button: Seat 3" in night.wait(1).text for _ in range(4))
    assert night.tap(Button(3)).status["locked"] == ["Ben", "Cy"]
    assert night.wait(10).status["faults"] == []


@pytest.mark.parametrize("before_ok", [0.002, 0.02, 0.049, -0.002, -0.04])
@pytest.mark.parametrize("way", [1, -1])
def test_ok_acts_on_the_line_that_was_shown(night, before_ok, way):
    screens = [slip(night.wait(1), before_ok, way).screen for _ in range(3)]
    assert screens == ["running", "paused", "running"]
    night.let_sand_run_out().wait(1).press("Ben")
    assert [slip(night, before_ok, way).screen for _ in range(2)] == ["value", "ready"]
    assert night.scores["Ann"] == 1


def test_a_click_counts_if_it_could_be_seen_or_ends_a_turn(night):
    assert slip(night.flip().press(OK).wait(1), 0.06).screen == "last_chance"
    night.press(BACK).wait(1).box.click(1)
    assert "Void this round?" in slip(night.wait(0.04), 0.02).text


def test_a_slip_does_not_use_up_the_press_that_only_wakes_the_screen(night):
    assert slip(night.wait(700), 0.02).screen == "ready"


def test_a_slip_does_not_strand_a_computer_that_answers_meanwhile(tmp_path):
    night = Night(tmp_path, wish=race(["Ann", "Ben"], computers={"Ann": "easy"}))
    night.thinker.slow = True
    night.press(OK, OK).wait(1).box.click(1)
    night.wait(0.01).thinker.finish()
    night.thinker.slow = False
    night.wait(0.01).tap(OK)
    assert night.screen == "balloons"
    assert night.press(OK).wait(30).game["turn"] == "Ben"


def test_a_hold_lasts_through_a_rebound_and_no_longer_than_its_release(tmp_path):
    night = Night(tmp_path, wish=balloon()).flip().press("Ben", "Cy").wait(3)
    assert night.tap(GOLD, hold=0.99).wait(1).screen == "running"
    for closed, seconds in ((True, 0.025), (False, 0.08), (True, 0.95)):
        night.box.contact(GOLD, closed)
        night.wait(seconds)
    assert night.screen == "last_chance"
