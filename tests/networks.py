"""Three models of a home's Wi-Fi, and duels across them through the box's clock code and queue."""

from math import exp, inf, log
from random import Random
from statistics import mean
from typing import NamedTuple

from companion.daemon.press_queue import Keyboard, PressQueue
from companion.testing import Night
from companion.testing.wifi import Handset, Wifi
from hardware.inputs import Button, Press

TOUCH_DELAY, DEBOUNCING, WARM_UP = 0.02, 0.002, 13.0


class Network(NamedTuple):
    base: tuple[float, float]  # milliseconds each way
    jitter: tuple[float, float, float]  # log-normal: the median up, the median down, and sigma
    stalls: tuple[float, float]  # a phone's chance of 100 to 300 ms more on the way down
    resends: float  # the chance of 200 to 300 ms more, which is tripled one time in ten


NETWORKS = {
    "quiet": Network((1, 2), (1.5, 1, 0.8), (0, 0.04), 0.001),
    "bad": Network((1, 4), (8, 4, 1.1), (0.1, 0.5), 0.02),
    "dozy": Network((1, 4), (8, 4, 1.1), (0.5, 1), 0.02),
}


class Air:
    """The delays, in seconds, between the box and one phone."""

    def __init__(self, network, dice):
        self._network, self._dice = network, dice
        self._base, self._scale = dice.uniform(*network.base), dice.uniform(0.5, 2)
        self._stall = dice.uniform(*network.stalls)

    def _trip(self, median, stall):
        dice, network = self._dice, self._network
        ms = self._base + self._scale * exp(dice.gauss(log(median), network.jitter[2]))
        if dice.random() < stall:
            ms += dice.uniform(100, 300)
        if dice.random() < network.resends:
            ms += dice.uniform(200, 300) * (3 if dice.random() < 0.1 else 1)
        return ms / 1000

    def up(self):
        return self._trip(self._network.jitter[0], 0)

    def down(self):
        return self._trip(self._network.jitter[1], self._stall)


class _Phone(Handset):
    """Its clock drifts, and steps by a millisecond."""

    def __init__(self, wifi, key, network, dice):
        super().__init__(wifi, key)
        air, self._drift = Air(network, dice), dice.uniform(-50e-6, 50e-6)
        self.way_up, self.way_down, self.ahead = air.up, air.down, dice.uniform(0, 1000)
        self._beats, self.round_trips = {}, []

    def stamp(self, moment):
        return super().stamp(moment * (1 + self._drift)) // 1

    def take_beat(self, number):
        self._beats[number] = self._wifi.now
        super().take_beat(number)

    def send(self, says):
        arrives = super().send(says)
        if beat := getattr(says, "beat", None):
            self.round_trips.append((arrives, arrives - self._beats[beat]))
        return arrives

    def mean_round_trip(self, until):
        return mean([trip for arrived, trip in self.round_trips if arrived <= until][-32:])


class Duel(NamedTuple):
    wrong: bool
    wrong_by_arrival: bool
    wrong_by_round_trip: bool
    verdict: float  # the seconds from the first finger until a press left the queue


def table_for_duels(folder):
    """Return a table on which the sand runs, and the keys of the three guessers' phones."""
    night = Night(folder).start("balloon", settings={"table": {"phone_buttons": True}}, seconds=600)
    keys = {Button(seat): night.phone(seat).key for seat in (2, 3, 4)}
    table = night.flip().table
    night.store.close()
    return table, keys


def duel(table, keys, network, gap, seed, wire=False, unequal=False):
    """Two of three guessers press, `gap` seconds apart. With `wire`, one of them has no phone."""
    dice, woken, wires = Random(seed), [], Keyboard()
    wifi, queue = Wifi(lambda: table, lambda: woken.append(1)), PressQueue([wires], dice)
    queue.referee, now = wifi.buttons, table.now
    rivals, began = dice.sample(sorted(keys, key=str), 2), now + WARM_UP + dice.uniform(0, 0.4)
    wired = dice.choice(rivals) if wire else None
    phones = {b: _Phone(wifi, key, network, dice) for b, key in keys.items() if b is not wired}
    by_arrival, by_round_trip = {}, {}

    def close_the_wire(button, finger):
        wires.typed.append(Press(finger, button))
        woken.append(1)
        by_arrival[button] = by_round_trip[button] = finger

    def touch(button, stamped):
        arrives = phones[button].touch(stamped, True)
        by_arrival[button] = arrives - TOUCH_DELAY
        by_round_trip[button] = by_arrival[button] - phones[button].mean_round_trip(arrives) / 2

    for button, finger in zip(rivals, (began, began + gap), strict=True):
        stamped = finger + (dice.uniform(0.01, 0.03) if unequal else TOUCH_DELAY)
        if button is wired:
            wifi.at(finger + DEBOUNCING, lambda b=button, at=finger: close_the_wire(b, at))
        else:
            wifi.at(stamped + dice.uniform(0.001, 0.016), lambda b=button, at=stamped: touch(b, at))
    wake_at, left = now, []
    while len(left) < 2:
        now = max(min(wake_at, wifi.next_at), now)
        assert now < inf
        wifi.run_until(now)
        if woken or now >= wake_at:
            woken.clear()
            report = queue.poll(now)
            wake_at = max(report.wake_at, now + 1e-6)
            left += [(now, each.button) for each in report.gestures if isinstance(each, Press)]
    first, second = rivals
    return Duel(
        left[0][1] is not first,
        by_arrival[first] > by_arrival[second],
        by_round_trip[first] > by_round_trip[second],
        left[0][0] - began,
    )
