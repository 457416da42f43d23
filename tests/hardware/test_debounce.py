from math import inf
from random import Random
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.daemon.press_queue import PressQueue
from hardware.debounce import Debouncer
from hardware.inputs import SEATS, Button, Press, Release

A, B = SEATS[:2]


def tap(button, at, hold=0.06, bounce=()):
    flips = [(at + moment, button, index % 2 == 1) for index, moment in enumerate(bounce)]
    return [(at, button, True), *flips, (at + hold, button, False)]


def heard(edges, late=0.0, lost=(), dice=None):
    """Gestures with the time at which each came out. Levels are live, and edges come late."""
    levels = dict.fromkeys(Button, False)
    debouncer = Debouncer(levels, 0.0)
    pins = SimpleNamespace(poll=lambda now: debouncer.settle(levels, now))
    queue = PressQueue([pins], dice or Random(0))
    happenings = sorted(
        [(at, 0, button.value, closed, at) for at, button, closed in edges]
        + [(e[0] + late, 1, e[1].value, e[2], e[0]) for e in edges if e not in lost]
        + [(0.05 * tick, 2, 1, False, 0) for tick in range(60)]
    )
    gestures, now, wake = [], 0.0, inf
    while happenings:
        if wake < happenings[0][0]:
            now = max(wake, now + 1e-6)
        else:
            now, kind, number, closed, at = happenings.pop(0)
            if kind == 0:
                levels[Button(number)] = closed
                continue
            if kind == 1:
                debouncer.edge(Button(number), closed, at)
                for each in [h for h in happenings[:4] if h[1] == 1 and h[0] - now < 50e-6]:
                    happenings.remove(each)  # a spike's two edges come in one batch
                    debouncer.edge(Button(each[2]), *each[3:])
        report = queue.poll(now)
        gestures += [(now, gesture) for gesture in report.gestures]
        wake = report.wake_at
    return gestures


def presses(*arguments, **options):
    return [g.button for _, g in heard(*arguments, **options) if isinstance(g, Press)]


def test_a_clean_press_is_believed_after_two_milliseconds_and_dated_from_its_contact():
    (when, press), (_, release) = heard(tap(A, 1.01))
    assert (round(when, 6), press, release) == (1.012, Press(1.01, A), Release(1.07, A))


@given(
    seats=st.permutations(SEATS),
    gap=st.floats(0.0001, 0.02),
    bounce=st.lists(st.integers(5, 500), unique=True, max_size=8),
    late=st.floats(0, 0.02),
)
def test_the_first_contact_wins_however_it_bounces_and_however_late(seats, gap, bounce, late):
    moments = sorted(step / 100_000 for step in bounce)[: len(bounce) // 2 * 2]
    edges = tap(seats[0], 1, bounce=moments) + tap(seats[1], 1 + gap)
    assert presses(edges, late) == seats[:2]


@given(late=st.floats(0, 0.02))
def test_a_tap_counts_and_a_blip_does_not(late):
    assert presses(tap(A, 1, hold=0.0001) + tap(B, 1.001, hold=0.02), late) == [B]


def test_chatter_on_release_is_no_second_press():
    chatter = [(1.063, A, True), (1.066, A, False), (1.072, A, True), (1.073, A, False)]
    assert presses(tap(A, 1) + chatter) == [A]


def test_the_very_same_timestamp_is_decided_by_luck_not_by_seat():
    dice = Random(1)
    firsts = [presses(tap(A, 1) + tap(B, 1), dice=dice)[0] for _ in range(60)]
    assert 20 <= firsts.count(A) <= 40


def test_a_contact_that_never_settles_holds_up_others_for_a_moment_only():
    buzzing = [(1 + step / 1000, A, step % 2 == 0) for step in range(1000)]
    ((when, _), _) = heard(buzzing + tap(B, 1.001))
    assert when < 1.045


@given(gaps=st.lists(st.floats(0.0001, 0.085), min_size=1, max_size=4), late=st.floats(0, 0.02))
def test_a_plunger_that_rebounds_is_one_press_and_one_hold(gaps, late):
    edges = tap(A, 1, hold=0.025)
    for gap in gaps:
        edges += tap(A, edges[-1][0] + gap, hold=0.04)
    assert [gesture for _, gesture in heard(edges, late)] == [Press(1, A), Release(edges[-1][0], A)]


@given(gap=st.floats(0.15, 0.4), noise=st.floats(0.001, 0.148), late=st.floats(0, 0.02))
def test_a_press_after_150_ms_is_a_new_one_whatever_spike_comes_between(gap, noise, late):
    edges = tap(A, 1) + tap(A, 1.06 + noise, hold=20e-6) + tap(A, 1.06 + gap)
    dates = [gesture.at for _, gesture in heard(edges, late) if isinstance(gesture, Press)]
    assert dates == [1, 1.06 + gap]


@given(
    length=st.none() | st.floats(1e-6, 44e-6),
    before=st.lists(st.integers(6, 1500), min_size=1, max_size=40, unique=True),
    late=st.floats(0, 0.02),
)
def test_spikes_never_put_their_wire_ahead(length, before, late):
    moments = [1.004 - tenths / 10_000 for tenths in before]
    spikes = [e for at in moments for e in (tap(B, at, length) if length else [(at, B, False)])]
    assert presses(spikes + tap(A, 1) + tap(B, 1.004), late) == [A, B]


@pytest.mark.parametrize("first", [tap(A, 1, hold=20e-6), [(1, A, False)]])
def test_a_spike_is_the_first_contact_if_a_longer_closure_follows_at_once(first):
    assert presses(first + tap(B, 1.0002) + tap(A, 1.0004)) == [A, B]


def test_steady_blips_cannot_date_a_press_back_further_than_any_bounce():
    blips = [edge for step in range(30) for edge in tap(B, 1 + step * 0.005, hold=0.0001)]
    assert presses(blips + tap(A, 1.1) + tap(B, 1.15)) == [A, B]


def test_a_spike_that_a_reading_happens_to_catch_is_no_press_even_after_a_stall():
    debouncer = Debouncer({A: False}, 0.0)
    debouncer.settle({A: True}, 1.0)  # the clock is read, and the level only 90 ms later
    debouncer.edge(A, False, 1.09)
    assert (debouncer.settle({A: False}, 1.2).gestures, debouncer.lost) == ([], None)


def test_a_lost_edge_is_made_up_from_the_level():
    first, second = tap(A, 1.01), tap(A, 1.3)
    assert presses(first + second, lost=[first[0]]) == [A, A]
    assert presses(first + second, lost=[first[1]]) == [A, A]
