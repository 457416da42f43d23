"""Whole games from a seed, played by tidy hands on clean contacts or by a real table.

The plan comes from one source of luck and the roughness from another, so both kinds of hands
mean the same presses at the same moments.
"""

import time
from random import Random

from tests.standin.pi import BACK, DIAL_A, DIAL_B, GOLD, OK, SEATS, SILVER, tap

INPUTS = (*SEATS, GOLD, SILVER, OK, BACK, DIAL_A, DIAL_B)


def slam(pin, at, luck, hold=0.025):
    """It bounces as it closes and as it opens, and the plunger comes down again up to twice."""
    flips = sorted(luck.uniform(0.00005, 0.005) for _ in range(2 * luck.randint(0, 3)))
    edges = tap(pin, at, hold, flips)
    for _ in range(luck.randint(0, 2)):
        edges += tap(pin, edges[-1][0] + luck.uniform(0.011, 0.08), luck.uniform(0.003, 0.04))
    return edges + tap(pin, edges[-1][0] + 0.001, 0.0005) * luck.randint(0, 1)


def spike(pin, at, luck):
    """As the kernel reports it: a short closure, or only its end."""
    return [(at, pin, 1)] if luck.random() < 0.3 else tap(pin, at, luck.uniform(2e-6, 40e-6))


def with_spikes(edges, seconds, count, luck, pins=INPUTS):
    """On wires that are open, over a millisecond before any press of their own."""
    noisy = list(edges)
    for _ in range(count):
        at = luck.uniform(0, seconds)
        for pin in luck.sample(pins, min(len(pins), luck.choice((1, 1, 2, 14)))):
            own = sorted((when, level) for when, wire, level in noisy if wire == pin)
            is_open = [1, *(level for when, level in own if when < at)][-1]
            if is_open and all(abs(when - at) > 0.0011 for when, _ in own):
                noisy += spike(pin, at, luck)
    return noisy


def click(at, way, seconds=0.008):
    """One that ends at `at`."""
    first, second = (DIAL_A, DIAL_B) if way > 0 else (DIAL_B, DIAL_A)
    cycle = (first, 0), (second, 0), (first, 1), (second, 1)
    return [(at - seconds * (3 - step) / 3, *edge) for step, edge in enumerate(cycle)]


class OnMocks:
    """Plays edges as the stand-in does, on a device with virtual time."""

    def __init__(self, device):
        self.device = device

    @property
    def status(self):
        return self.device.status

    def play(self, edges, seconds):
        device, zero = self.device, self.device.now
        for at, number, level in sorted(edges, key=lambda edge: edge[0]):
            device.wait(max(0, zero + at - device.now))
            pin = device.box._pin(number)
            if pin.state == level:
                pin.repeat_level()
            else:
                (pin.drive_high if level else pin.drive_low)()
        device.wait(max(0, zero + seconds - device.now))


class OnStandIn:
    def __init__(self, pi):
        self.pi = pi

    @property
    def status(self):
        return self.pi.status

    def play(self, edges, seconds):
        time.sleep(max(0, self.pi.play(edges) + seconds - time.monotonic()))


class Players:
    def __init__(self, box, seed, rough):
        self.box, self.plan, self.rough = box, Random(seed), rough
        self.luck = Random(f"rough {seed}")

    @property
    def screen(self):
        return self.box.status["screen"]

    def press(self, pin, at=0.1, hold=0.025):
        if not self.rough:
            return tap(pin, at, hold)
        edges = slam(pin, at, self.luck, hold)
        if pin == OK and self.luck.random() < 0.5:
            slip = self.luck.choice((-1, -1, 1)) * self.luck.uniform(0.002, 0.045)
            edges += click(at + slip, self.luck.choice((-1, 1)))
        return edges

    def cheer(self, pin, at):
        """A press that means nothing, and that only a real table makes."""
        return slam(pin, at, self.luck) if self.rough and self.luck.random() < 0.6 else []

    def play(self, edges, seconds=0.7):
        if self.rough:
            edges = with_spikes(edges, seconds, int(20 * seconds), self.luck)
        self.box.play(edges, seconds)

    def tap(self, *pins):
        for pin in pins:
            self.play(self.press(pin))

    def dial(self, clicks):
        edges = [edge for n in range(clicks) for edge in click(0.02 + 0.04 * n, 1)]
        self.play(edges, 0.1 + 0.04 * clicks)

    def balloon(self, names, sand, words=False):
        """Returns the scores that the plan comes to, worked out apart from the rules."""
        scores = dict.fromkeys(names, 0)
        pins = dict(zip(names, SEATS, strict=False))
        bonuses = [1] if len(names) == 3 else [2, 1]
        for explainer in names * (2 if len(names) == 3 else 1):
            at = names.index(explainer)
            guessers = names[at + 1 :] + names[:at]
            if words:
                self.play(self.cheer(pins[explainer], 0.1))
                self.play(self.press(pins[explainer], hold=1.4) + click(1, 1), 2.4)
            order = self._sand(pins, explainer, guessers, len(bonuses), sand)
            right = [name for name in guessers if self.plan.random() < 0.6]
            value = self._judge(pins, explainer, guessers, right, words)
            for name in right:
                scores[name] += 1 + dict(zip(order, bonuses, strict=False)).get(name, 0)
            scores[explainer] += min(6, value * len(right))
        return scores

    def _sand(self, pins, explainer, guessers, markers, sand):
        """From the flip until the holders are named. Returns who locked in, in order."""
        plan, middle = self.plan, self.plan.random() < 0.25
        order = plan.sample(guessers, plan.randint(0, markers if middle else len(guessers)))
        edges, at = self.press(OK) + self.cheer(pins[explainer], 0.4), 0.5
        if plan.random() < 0.3:
            edges, at = edges + self.press(OK, 0.7) + self.press(OK, 1.3), 1.7
        paused = 0.6 * (at > 1)
        both = self.rough and not middle and self.luck.random() < 0.7
        for place, name in enumerate(order):
            at += 0.0001 * 2000 ** plan.random()
            own = (GOLD, SILVER)[place] if middle else pins[name]
            first, second = self.luck.sample((own, GOLD), 2) if both and not place else (own, own)
            edges += self.press(first, at)
            if first != second:
                edges += self.press(second, at + self.luck.uniform(0.001, 0.4))
            elif not middle and len(order) < len(guessers):
                edges += self.cheer(own, at + 0.45)
        if len(order) == len(guessers):
            self.play(edges, at + 1.6)
        else:
            ends = 0.1 + sand + paused
            late = next(name for name in guessers if name not in order)
            self.play(edges + self.cheer(pins[late], ends + 0.001), ends + 1.1)
            self.tap(OK)
        for name in order[:markers] if middle else order[:1]:
            if self.screen == "holder":
                self.tap(pins[name], OK)
        if self.screen == "paused":  # a middle press and a seat's seemed to be everybody
            self.tap(OK)
        return order

    def _judge(self, pins, explainer, guessers, right, words):
        """Returns the word's value."""
        plan = self.plan
        if words:
            self.play(self.cheer(pins[explainer], 0.1))
            self.play(self.press(OK), 0.45)
        if plan.random() < 0.7:
            edges = []
            for name in right:
                at = plan.uniform(0, 0.3)
                edges += self.press(pins[name], at) + self.cheer(pins[name], at + 0.45)
            self.play(edges, 1.2)
        else:
            self.tap(*(GOLD if name in right else SILVER for name in guessers))
        if words:
            while self.screen in ("reveal", "answers", "value"):
                self.tap(OK)
            return 0
        value = plan.choice((1, 2))
        self.tap(OK)
        if plan.random() < 0.5:
            self.tap(GOLD if value == 2 else SILVER)
        else:
            self.dial(value - 1)
            self.tap(OK)
        while self.screen == "value":  # the disk is slow
            self.play([], 0.7)
        return value

    def race(self):
        while (screen := self.screen) != "result":
            if screen in ("flight", "computer"):
                self.box.play([], 1)
                continue
            if screen in ("roll", "move"):  # not the mover's own button, which plays
                self.play(self.cheer(self.luck.choice((GOLD, SILVER, SEATS[7])), 0.01), 0.45)
            if screen == "move":
                self.dial(self.plan.randint(0, 2))
            self.tap(
                BACK if screen == "menu" or self.plan.random() < 0.08 * (screen == "roll") else OK
            )

    def cardboard(self):
        self.tap(OK, *self.plan.choices((OK, OK, GOLD, SEATS[0], SEATS[1]), k=20), BACK)
        for clicks in (2, 1, 1):  # Menu; Finish now; the second player
            self.dial(clicks)
            self.tap(OK)
