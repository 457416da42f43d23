"""The lamps in the gold and silver buttons."""

from gpiozero import Factory, OutputDevice

from hardware.errors import close_each
from hardware.wiring import Pins, wired


class Lamps:
    def __init__(self, pins: Pins, factory: Factory) -> None:
        self._lamps = [
            OutputDevice(pin, pin_factory=factory) if wired(pin) else None
            for pin in (pins.gold_lamp, pins.silver_lamp)
        ]
        self._lit = False, False

    def show(self, gold: bool, silver: bool) -> None:
        for lamp, was, lit in zip(self._lamps, self._lit, (gold, silver), strict=True):
            if lamp is not None and lit != was:
                lamp.value = lit
        self._lit = gold, silver

    def close(self) -> None:
        lamps = [lamp for lamp in self._lamps if lamp is not None]
        close_each(step for lamp in lamps for step in (lamp.off, lamp.close))
