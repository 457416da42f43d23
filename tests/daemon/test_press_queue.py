"""Several sources feed one queue: prompt, late, silent and vanishing ones."""

from itertools import pairwise
from math import inf
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.daemon.press_queue import LONGEST_WAIT, PressQueue
from companion.testing import Night
from hardware.inputs import SEATS, Button, Press, Release, Report
from tests.rig import balloon

A, B, C = SEATS[:3]


class Buttons:
    """A source whose news takes `delay` to come, and of which none comes during `silence`."""

    def __init__(self, *gestures, delay=0.0, silence=(inf, inf), gone=inf, controls=SEATS):
        self.unsent, self.controls = list(gestures), frozenset(controls)
        self.delay, self.silence, self.gone = delay, silence, gone
        self.until = 0.0
        self.sent = {}  # when each gesture was handed over

    def arrival(self, moment):
        begins, ends = self.silence
        return max(moment + self.delay, ends if moment + self.delay >= begins else 0)

    def poll(self, now):
        begins, ends = self.silence
        self.until = (begins if begins <= now < ends else now) - self.delay
        news = [each for each in self.unsent if self.arrival(each.at) <= now]
        self.unsent = self.unsent[len(news) :]
        self.until = min([self.until, *(each.at - 1e-9 for each in self.unsent)])
        self.sent |= dict.fromkeys(news, now)
        return Report(news, self.until, self.until, self.controls)


def drain(sources, seed=0):
    """Return each gesture with the time at which it left.

    The queue is polled only when it asks to be, and when a source has a gesture or vanishes. So
    none that is late says in between how far it has come, which is the worst for the others.
    """
    queue, left, wake_at = PressQueue(sources, Random(seed)), [], inf
    news = {source.arrival(each.at) for source in sources for each in source.unsent}
    news |= {source.gone for source in sources}
    while (now := min([wake_at, *news])) < inf:
        news.discard(now)
        queue.sources = [source for source in sources if now < source.gone]
        report = queue.poll(now)
        left += [(now, gesture) for gesture in report.gestures]
        wake_at = report.wake_at
        assert wake_at > now
    return left


moments = st.integers(0, 3000).map(lambda milliseconds: 10 + milliseconds / 1000)


@st.composite
def sources(draw, reliable=False):
    made = []
    for number in range(draw(st.integers(1, 5))):
        times = sorted(draw(st.lists(moments, max_size=6)))
        presses = [Press(at, SEATS[number], origin=f"{number}.{n}") for n, at in enumerate(times)]
        options = {"delay": draw(st.sampled_from([0, 0.002, 0.02, 0.3, 0.9]))}
        if not reliable:
            begins = draw(moments)
            options |= draw(
                st.sampled_from(
                    [
                        {},
                        {"delay": 1.5},
                        {"silence": (begins, begins + 0.5)},
                        {"silence": (begins, begins + 2)},
                        {"silence": (begins, inf)},
                        {"gone": begins},
                    ]
                )
            )
        made.append(Buttons(*presses, **options))
    return made


@given(sources())
def test_presses_leave_in_order_of_time_and_none_waits_for_ever(sources):
    left = drain(sources)
    sent = {press.origin: (press, at) for each in sources for press, at in each.sent.items()}
    assert sorted(press.origin for _, press in left) == sorted(sent)
    for (when, first), (_, second) in pairwise(left):
        assert first.at <= second.at or sent[second.origin][1] > when  # it came after the verdict
    for when, press in left:
        original, arrived = sent[press.origin]
        assert original.at == press.at <= when <= max(arrived, original.at + LONGEST_WAIT)


@given(sources())
def test_a_press_that_comes_within_the_wait_keeps_its_place_whatever_the_others_do(sources):
    punctual = [each for each in sources if each.delay < 1 and each.silence[0] == inf]
    left = [press for _, press in drain(sources)]
    for press in (press for each in punctual for press in each.sent):
        assert all(each.at <= press.at for each in left[: left.index(press)])


@given(sources(reliable=True))
def test_late_sources_are_ordered_as_if_they_were_prompt(sources):
    made = sorted(press.at for each in sources for press in each.unsent)
    assert [press.at for _, press in drain(sources)] == made


def test_a_silent_source_holds_up_only_the_first_second():
    silent, wires = Buttons(silence=(10, inf)), Buttons(Press(10.2, A), Press(11.5, B))
    assert drain([silent, wires]) == [(11, Press(10.2, A)), (11.5, Press(11.5, B))]


def test_nothing_waits_for_a_source_that_has_gone_and_its_own_press_still_counts():
    lost = Buttons(silence=(10, inf), gone=10.4)
    unplugged = Buttons(Press(10.2, A), gone=10.3)
    assert drain([lost, unplugged]) == [(10.4, Press(10.2, A))]


def test_a_press_that_comes_after_the_verdict_is_next_and_not_first():
    left = drain([Buttons(Press(10, A), delay=1.5), Buttons(Press(10.1, B))])
    assert [press for _, press in left] == [Press(10.1, B), Press(10, A)]


def test_the_very_same_timestamp_favours_no_source_and_keeps_a_tap_in_order():
    firsts = []
    for seed in range(300):
        taps = [Buttons(Press(10, each), Release(10, each)) for each in (A, B, C)]
        left = [gesture for _, gesture in drain(taps, seed)]
        assert [type(gesture) for gesture in left] == [Press, Release] * 3
        firsts.append(left[0].button)
    assert all(75 <= firsts.count(each) <= 125 for each in (A, B, C))


@pytest.fixture
def running(night):
    return night.flip().wait(1)


def test_a_slower_source_wins_gold_with_the_earlier_press(running):
    running.daemon.presses.sources.append(Buttons(Press(running.now, C), delay=0.2))
    assert running.wait(0.001).press("Ben").wait(0.5).status["locked"] == ["Cy", "Ben"]


def test_the_sand_ends_only_when_every_source_has_passed_its_end(running):
    ends = running.now + running.status["seconds_left"]
    running.daemon.presses.sources.append(Buttons(Press(ends - 0.01, C), delay=0.5))
    assert (running.wait(90).screen, running.status["locked"]) == ("last_chance", ["Cy"])


def test_the_table_knows_of_a_sources_buttons_for_as_long_as_it_is_there(tmp_path):
    night = Night(tmp_path, {"pins": {"back": False}}, balloon()).flip()
    assert "Back: undo" not in night.text
    night.daemon.presses.sources.append(Buttons(controls=[Button.BACK]))
    assert "Back: undo" in night.wait(0).text
    night.daemon.presses.sources.pop()
    assert "Back: undo" not in night.wait(0).text
