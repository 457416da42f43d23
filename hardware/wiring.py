"""How one box is built: which parts it has, and on which pins."""

from collections.abc import Collection
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from hardware.inputs import DIAL, SEATS, Button, Control

Pin = int | bool
"""A BCM number, or False for a part that is left out."""

BCM_PINS = range(28)
I2C_PINS = (2, 3)
SPI_PINS = (7, 8, 9, 10, 11)
MOST_LEDS = 160  # what fits the kernel's 4096-byte SPI buffer


def wired(pin: Pin) -> bool:
    return pin is not False  # pin 0 is a pin


class Wire(Struct, frozen=True):
    """A pin that is in use, and the setting that gives it."""

    key: str  # such as "pins.back"
    pin: int
    button: Button | None = None

    def __str__(self) -> str:
        return f"{self.key} (BCM {self.pin})"


_BUTTONS = {"gold": Button.GOLD, "silver": Button.SILVER, "ok": Button.OK, "back": Button.BACK}
_SINGLES = (
    "gold",
    "silver",
    "gold_lamp",
    "silver_lamp",
    "dial_a",
    "dial_b",
    "ok",
    "back",
    "buzzer",
)


class Pins(Struct, frozen=True):
    seats: Annotated[tuple[Pin, ...], Meta(max_length=8)] = (5, 6, 13, 19, 26, 16, 20, 21)
    gold: Pin = 23
    silver: Pin = 24
    gold_lamp: Pin = 25
    silver_lamp: Pin = 12
    dial_a: Pin = 17
    dial_b: Pin = 27
    ok: Pin = 22
    back: Pin = 4
    buzzer: Pin = 18
    backend: Literal["gpiod", "lgpio", "RPi.GPIO"] = "gpiod"

    @property
    def wires(self) -> list[Wire]:
        seats = zip(SEATS, self.seats, strict=False)
        wires = [Wire(f"pins.seats, entry {seat.value}", pin, seat) for seat, pin in seats]
        wires += [Wire(f"pins.{key}", getattr(self, key), _BUTTONS.get(key)) for key in _SINGLES]
        return [wire for wire in wires if wired(wire.pin)]

    @property
    def inputs(self) -> list[Wire]:
        """The buttons, and the dial's A and B if it has both."""
        dial = (self.dial_a, self.dial_b) if wired(self.dial_a) and wired(self.dial_b) else ()
        return [wire for wire in self.wires if wire.button or wire.pin in dial]

    @property
    def buttons(self) -> dict[Button, int]:
        """The pin of each button that is wired."""
        return {wire.button: wire.pin for wire in self.wires if wire.button}

    @property
    def controls(self) -> frozenset[Control]:
        return frozenset(wire.button or DIAL for wire in self.inputs)

    def without(self, pins: Collection[int]) -> "Pins":
        seats = tuple(False if pin in pins else pin for pin in self.seats)
        others: dict[str, Any] = {key: False for key in _SINGLES if getattr(self, key) in pins}
        return replace(self, seats=seats, **others)


class DialSpec(Struct, frozen=True):
    cycle: Literal["full", "half"] = "full"  # how much of the A/B cycle one click makes


class RingSpec(Struct, frozen=True):
    enabled: bool = True
    leds: Annotated[int, Meta(ge=12, le=MOST_LEDS)] = 60
    first: Annotated[int, Meta(ge=0)] = 0  # the LED at twelve o'clock, counted along the wire
    direction: Literal["clockwise", "counterclockwise"] = "clockwise"
    order: Literal["GRB", "RGB", "BRG", "RBG", "GBR", "BGR"] = "GRB"
    brightness: Annotated[int, Meta(ge=1, le=100)] = 25  # percent
    max_milliamps: Annotated[int, Meta(ge=200, le=10_000)] = 500


class DisplaySpec(Struct, frozen=True):
    enabled: bool = True
    driver: Literal["ssd1306", "ssd1309", "sh1106"] = "ssd1306"
    address: Annotated[int, Meta(ge=0x08, le=0x77)] = 0x3C
    upside_down: bool = False


class Wiring(Struct, frozen=True):
    pins: Pins = Pins()
    dial: DialSpec = DialSpec()
    ring: RingSpec = RingSpec()
    display: DisplaySpec = DisplaySpec()
