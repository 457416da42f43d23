"""A player who cannot read the OLED follows a whole game by the ring, the lamps and the buzzer."""

from itertools import groupby
from random import Random

import pytest

from companion.testing import Night
from hardware.inputs import Button

SEATS = (1, 2, 4, 5, 6, 8)


def colour(led):
    red, green, blue = led
    if max(led) < 200:
        return "dim"
    if min(led) > 200:
        return "white"
    return "blue" if blue > 200 else "green" if red < 50 else "yellow" if green > 150 else "other"


class Watcher:
    """Learns each seat's LEDs from their colours at `join`, and never looks at anything else."""

    def __init__(self, night):
        self.night, runs = (
            night,
            [list(run) for _, run in groupby(enumerate(night.ring), lambda each: each[1])],
        )
        self.leds = dict(
            zip(SEATS, ([led for led, _ in run] for run in runs if any(run[0][1])), strict=True)
        )

    def watch(self, seconds):
        """For each seat, its LEDs in frame after frame."""
        rings = [self.night.wait(0.05).ring for _ in range(round(seconds / 0.05))]
        return {
            seat: [[ring[led] for led in leds] for ring in rings]
            for seat, leds in self.leds.items()
        }

    def showing(self, name, seconds=1.1):
        seen = self.watch(seconds)
        return [s for s in SEATS if any(colour(led) == name for arc in seen[s] for led in arc)]

    def flashes(self):
        seen = self.watch(3.1)
        green = {s: [colour(arc[0]) == "green" for arc in seen[s]] for s in SEATS}
        return {s: sum(lit for lit, _ in groupby(green[s])) for s in SEATS}

    def bars(self):
        seen = self.watch(1.1)
        return {s: max(sum(led[0] for led in arc) / len(arc) for arc in seen[s]) for s in SEATS}


@pytest.mark.parametrize("leds", [12, 24, 60])
def test_six_play_a_whole_game_by_ring_lamps_and_buzzer(tmp_path, leds):
    night = Night(tmp_path, {"ring": {"leds": leds}, "balloon": {"seconds": 40}})
    night.press("ok", *SEATS).wait(1)
    eyes, luck, totals = Watcher(night), Random(leds), dict.fromkeys(SEATS, 0)
    night.press("ok")
    for explainer in SEATS:
        assert eyes.showing("blue") == [explainer]
        guessers = [seat for seat in SEATS if seat != explainer]
        gold, silver, third = luck.sample(guessers, 3)
        assert night.wait(2).tap(Button(explainer)).lamps == (True, True)
        assert night.wait(1).tap(Button(gold)).lamps == (False, True)
        assert night.wait(1).tap(Button(silver)).lamps == (False, False)
        night.wait(1).tap(Button(third)).wait(3)
        assert [eyes.showing(name) for name in ("yellow", "white", "green")] == [
            [gold],
            [silver],
            [third],
        ]
        night.wait(30).tones.clear()
        night.wait(6).tap(Button.OK).wait(1)
        right = luck.sample(guessers, 3)
        for at, seat in enumerate(right, 1):
            night.tones.clear()
            assert night.tap(Button(seat)).wait(0.3).tones
            whole = [
                s
                for s, arcs in eyes.watch(0.1).items()
                if all(colour(led) == "green" for led in arcs[0])
            ]
            assert whole == sorted(right[:at])
        night.tap(Button.OK).wait(1).tap(Button.GOLD)
        won = {s: (1 + 2 * (s == gold) + (s == silver)) * (s in right) for s in SEATS} | {
            explainer: 6
        }
        totals = {seat: totals[seat] + won[seat] for seat in SEATS}
        if explainer != SEATS[-1]:
            assert eyes.flashes() == won
            bars = eyes.bars()
            assert all(
                (bars[a] > bars[b]) == (totals[a] > totals[b])
                for a in SEATS
                for b in SEATS
                if totals[a] != totals[b]
            )
    night.wait(4.1)
    assert eyes.showing("yellow") == [s for s in SEATS if totals[s] == max(totals.values())]


def test_at_the_answers_nobody_is_green_before_they_are_ticked(night):
    assert night.flip().press("Ben", "Cy", "Di").wait(0.3).screen == "answers"
    assert not any(colour(led) == "green" for _ in range(20) for led in night.wait(0.1).ring)
