"""A passive buzzer that plays a tune without a thread of its own."""

import logging
from collections import deque
from collections.abc import Iterable
from math import inf
from typing import Protocol

from gpiozero import Factory, PWMOutputDevice

Note = tuple[int, float]
"""Hertz (0 for a rest) and seconds."""


class Tone(Protocol):
    def sound(self, hertz: int) -> None:
        """Sound this note until the next call; 0 is silence."""

    def close(self) -> None: ...


class PinTone:
    """Pulses that the pin's back end times in software."""

    def __init__(self, pin: int, factory: Factory) -> None:
        self._device = PWMOutputDevice(pin, pin_factory=factory)

    def sound(self, hertz: int) -> None:
        # lgpio times its pulses even at a duty of 0, so silence stops them.
        self._device.frequency = hertz or None
        self._device.value = 0.5 if hertz else 0

    def close(self) -> None:
        self._device.close()


class Buzzer:
    def __init__(self, tone: Tone | None) -> None:
        self._tone = tone
        self._notes: deque[Note] = deque()
        self._complained = False
        self.wake_at = inf
        """When `tend` is next due."""
        self._sound(0)

    def play(self, tune: Iterable[Note]) -> None:
        """Begin at the next `tend`, in place of whatever is playing."""
        self._notes = deque(tune)
        self.wake_at = -inf

    def tend(self, now: float) -> None:
        if now >= self.wake_at:
            hertz, seconds = self._notes.popleft() if self._notes else (0, inf)
            self._sound(hertz)
            self.wake_at = now + seconds

    def _sound(self, hertz: int) -> None:
        try:
            if self._tone is not None:
                self._tone.sound(hertz)
        except Exception as error:  # each back end has its own, and no note is worth a game
            if not self._complained:
                logging.getLogger(__name__).warning("buzzer: %s", error)
            self._complained = True

    def close(self) -> None:
        if self._tone is not None:
            self._sound(0)
            self._tone.close()
