"""A box with no Pi: mock pins under the real debouncer, lamps and buzzer."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, cast

from gpiozero.pins.mock import MockFactory, MockPWMPin

from hardware.box import Box
from hardware.dial import CYCLE, QUICKEST
from hardware.errors import HardwareError
from hardware.inputs import Button
from hardware.parts import Colour, Glow
from hardware.wiring import Pin, Wiring, wired

if TYPE_CHECKING:
    from PIL.Image import Image


class _Pin(MockPWMPin):  # type: ignore[misc]
    """Stamps edges with the box's clock, and keeps no history."""

    def _change_state(self, value: float) -> bool:
        changed = bool(self._state != value)  # type: ignore[has-type]
        self._state, self._last_change = value, self.factory.ticks()
        return changed

    def repeat_level(self) -> None:
        if callback := self.when_changed:
            callback(self.factory.ticks(), self._state)


class MockRing:
    def __init__(self, leds: int) -> None:
        self.colours: Sequence[Colour] = [(0, 0, 0)] * leds
        self.brightness = 0
        self.plugged = True

    def show(self, colours: Sequence[Colour], brightness: int) -> None:
        if not self.plugged:
            raise HardwareError("the mock ring is unplugged")
        self.colours, self.brightness = colours, brightness

    def close(self) -> None:
        pass


class MockDisplay:
    def __init__(self) -> None:
        self.picture: Image | None = None  # None while it is dark
        self.glow = Glow.OFF
        self.plugged = True

    def show(self, picture: Image, glow: Glow) -> None:
        if not self.plugged:
            raise HardwareError("the mock display is unplugged")
        self.picture, self.glow = None if glow is Glow.OFF else picture, glow

    def plug(self, plugged: bool) -> None:
        """Like a real panel, it comes back dark."""
        self.plugged, self.picture, self.glow = plugged, None, Glow.OFF

    def close(self) -> None:
        pass


class MockBox(Box):
    """Adds the far side of every part: contacts to close, and lights and sound to read."""

    def __init__(self, wiring: Wiring, clock: Callable[[], float]) -> None:
        self.wiring = wiring
        self.leds, self.oled = MockRing(wiring.ring.leds), MockDisplay()
        self.listening = True
        self.powered = True
        factory = MockFactory(pin_class=_Pin)
        self._ago = 0.0  # how long before now the edge that is being made is dated
        factory.ticks = lambda: clock() - self._ago
        self._pins: dict[int, _Pin] = {}
        super().__init__(
            wiring,
            factory,
            ring=self.leds,
            display=self.oled,
            clock=clock,
            listening=lambda: self.listening,
            power_off=lambda: setattr(self, "powered", False),
        )
        self._button_pins = wiring.pins.buttons
        self._dial_place = 0

    def _pin(self, number: int) -> _Pin:
        if number not in self._pins:
            self._pins[number] = self._factory.pin(number)
        return self._pins[number]

    def _drive(self, number: Pin, closed: bool) -> None:
        if wired(number):
            pin = self._pin(number)
            (pin.drive_low if closed else pin.drive_high)()

    def contact(self, button: Button, closed: bool, *, lose_edge: bool = False) -> None:
        """Close or open a button's contact. One that is not wired stays silent."""
        number = self._button_pins.get(button, False)
        if lose_edge:
            self._pin(number)._change_state(not closed)
        else:
            self._drive(number, closed)

    def click(self, way: int) -> None:
        """Turn the dial one click, which ends now: 1 is clockwise, -1 the other way."""
        for steps_to_go in reversed(range(4 if self.wiring.dial.cycle == "full" else 2)):
            self._ago = 2 * QUICKEST * steps_to_go
            self._dial_place = (self._dial_place + way) % 4
            a, b = CYCLE[self._dial_place]
            self._drive(self.wiring.pins.dial_a, a)
            self._drive(self.wiring.pins.dial_b, b)

    def _is_high(self, number: Pin) -> bool:
        return wired(number) and bool(self._pin(number).state)

    @property
    def lit(self) -> tuple[bool, bool]:
        """The gold and the silver lamp."""
        pins = self.wiring.pins
        return self._is_high(pins.gold_lamp), self._is_high(pins.silver_lamp)

    @property
    def tone(self) -> int:
        """The buzzer's hertz, or 0."""
        number = self.wiring.pins.buzzer
        return cast(int, self._pin(number).frequency or 0) if self._is_high(number) else 0
