"""The loop's time: it only goes forward, and the loop sleeps through as much of it as it can."""

from itertools import pairwise
from random import Random

import pytest

from companion.daemon import loop
from companion.testing import Night
from companion.testing.random_hands import fumble
from hardware.inputs import Button


def sleep_for(night, seconds):
    """Turn the loop only when it asks to be turned, and return the times at which it did."""
    end, turns = night.now + seconds, []
    while (wake_at := night.turn()) <= end:
        night.now = wake_at
        turns.append(wake_at)
    return turns


def test_the_tables_time_never_runs_back(night, monkeypatch):
    times, step, dice = [], loop.step, Random(0)

    def noting(*arguments):
        stepped = step(*arguments)
        times.append(stepped[0].now)
        return stepped

    monkeypatch.setattr(loop, "step", noting)
    for _ in range(200):
        fumble(night, dice)
    assert len(times) > 200
    assert [(a, b) for a, b in pairwise(times) if b < a] == []


def test_an_idle_loop_wakes_once_a_second(
    empty_night,
):
    assert len(sleep_for(empty_night.wait(5), 60)) == 60


@pytest.mark.parametrize("backend", ["lgpio", "RPi.GPIO"])
def test_where_edges_can_be_lost_the_levels_are_read_four_times_a_second(tmp_path, backend):
    night = Night(tmp_path, {"pins": {"backend": backend}}).wait(5)
    assert max(b - a for a, b in pairwise(sleep_for(night, 10))) == pytest.approx(0.25)


def test_the_loop_wakes_for_the_end_of_a_faults_report(empty_night):
    night = empty_night.start(settings={"pins": {"backend": "lgpio"}}).wait(0.123)
    lost = night.now
    night.box.contact(Button(2), True, lose_edge=True)
    night.wait(0.2).box.contact(Button(2), False)
    assert pytest.approx(lost + 10) in sleep_for(night, 11)
    assert night.status["faults"] == []
