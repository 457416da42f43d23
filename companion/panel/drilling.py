"""The holes in a wooden box, and how large it must be. Lengths are millimetres.

The lid is seen from above, from its middle. A side is seen from outside, from the middle of its
top edge, so that all of it lies below zero.
"""

from enum import Enum, auto
from math import ceil, hypot, radians, tan

from msgspec import Struct

from companion.panel.layout import Layout, Point, pod_radius, seat_angle
from companion.panel.sizes import (
    BACK,
    BUTTONS,
    DIAL,
    DIAL_BOARD,
    JACK,
    PIS,
    THICKEST_FOR_A_JACK,
    Control,
)
from hardware.wiring import Pins, Wiring, wired

WIRE_HOLE = 6.0  # for the ring's three wires, one plug at a time
AIR_HOLE = 6.0
NOTCH = 8.0, 8.0  # for the power cable, without its plug
DIAL_THREAD = 7.0  # its length on a KY-040
SIDE_HOLES_DROP = 18.0  # below the top edge

_AIR_HOLES_AT = -21, -7, 7, 21
_DIAL_NUT = 3.0  # its height with the washer, roughly
_THICKEST_FOR = {  # the figures for the buttons are estimates
    JACK: THICKEST_FOR_A_JACK,
    DIAL: DIAL_THREAD - _DIAL_NUT,
    BACK: 4.0,
    BUTTONS["30"]: 3.0,
    BUTTONS["28"]: 15.0,
    BUTTONS["60"]: 10.0,
}
_UNDER_A_BUTTON = 10.0  # for its wires to bend
_ROUND_THE_PI = 32.0  # for spacers below it, and a soldered board above
_ROUND_A_NUT = 3.0
_BIT_STEP = 5  # Forstner bits come in such steps


class Part(Enum):
    RING_WIRES = auto()
    DIAL = auto()
    OK = auto()  # a plain button in the dial's place
    BACK = auto()
    GOLD = auto()
    SILVER = auto()
    SEAT = auto()
    AIR = auto()


class Side(Enum):
    """Each value is the way that the side faces, in degrees clockwise from twelve o'clock."""

    FAR = 0
    RIGHT = 90
    NEAR = 180
    LEFT = 270


class Hole(Struct, frozen=True):
    part: Part
    at: Point
    drill: float
    control: Control | None = None  # what is fitted in it
    seat: int | None = None


class Drilling(Struct, frozen=True):
    layout: Layout
    has_ring: bool
    has_oled: bool
    inside: tuple[int, int, int]  # the least width, depth and height
    lid: list[Hole]
    sides: dict[Side, list[Hole]]  # the far one also has the notch, in its middle


def thickest_wood(control: Control) -> float:
    return _THICKEST_FOR[control]


def recess(control: Control) -> int:
    """The diameter to which thicker wood is hollowed out from the inside."""
    widest = hypot(*DIAL_BOARD) if control == DIAL else control.nut
    return _BIT_STEP * ceil((widest + 2 * _ROUND_A_NUT) / _BIT_STEP)


def plan_drilling(layout: Layout, wiring: Wiring) -> Drilling:
    """A part that the wiring leaves out gets no hole."""
    pins = wiring.pins
    lid = _control_holes(layout, pins)
    if wiring.ring.enabled:
        (x, y), ring = layout.ring_at, layout.ring
        lid.append(Hole(Part.RING_WIRES, (x, y + (ring.outer + ring.inner) / 4), WIRE_HOLE))
    width, depth, _ = inside = _least_inside(layout, pins)
    sides = {
        side: _side_holes(side, (depth if side in (Side.FAR, Side.NEAR) else width) / 2, pins)
        for side in Side
    }
    return Drilling(layout, wiring.ring.enabled, wiring.display.enabled, inside, lid, sides)


def _control_holes(layout: Layout, pins: Pins) -> list[Hole]:
    turns = wired(pins.dial_a) and wired(pins.dial_b)
    controls = (
        (Part.DIAL, layout.dial_at, DIAL, turns),
        (Part.OK, layout.dial_at, BACK, wired(pins.ok) and not turns),
        (Part.BACK, layout.back_at, BACK, wired(pins.back)),
        (Part.GOLD, layout.gold_at, layout.middle, wired(pins.gold)),
        (Part.SILVER, layout.silver_at, layout.middle, wired(pins.silver)),
    )
    return [Hole(part, at, each.hole, each) for part, at, each, fitted in controls if fitted]


def _least_inside(layout: Layout, pins: Pins) -> tuple[int, int, int]:
    reach = layout.radius
    pi = max(each.height for each in PIS.values()) + _ROUND_THE_PI
    height = pi + max(DIAL.depth, BACK.depth)
    if wired(pins.gold) or wired(pins.silver):
        reach = layout.silver_at[0] + pod_radius(layout.middle)
        height = max(height, layout.middle.depth + _UNDER_A_BUTTON)
    return ceil(2 * reach), ceil(2 * layout.radius), ceil(height)


def _side_holes(side: Side, distance: float, pins: Pins) -> list[Hole]:
    """Each socket lies in its seat's direction. From outside, clockwise is to the left."""
    holes = []
    for seat, pin in enumerate(pins.seats, 1):
        turn = (seat_angle(seat) - side.value + 180) % 360 - 180
        if wired(pin) and abs(turn) < 45:
            at = -distance * tan(radians(turn)), -SIDE_HOLES_DROP
            holes.append(Hole(Part.SEAT, at, JACK.hole, JACK, seat))
    if side is not Side.FAR:
        holes += [Hole(Part.AIR, (x, -SIDE_HOLES_DROP), AIR_HOLE) for x in _AIR_HOLES_AT]
    return holes
