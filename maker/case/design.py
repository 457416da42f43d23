"""One build's choices, and the measurements that follow from them. Lengths are millimetres.

The walls stand on z = 0, and x and y are those of `companion.panel.layout`.
"""

from math import sqrt

from msgspec import Struct

from companion.panel import sizes
from companion.panel.layout import Layout, Point, lay_out, polar
from companion.panel.sizes import Control, Oled, Pi, Ring

BED = 220.0
TOP = BASE = POD_WALL = 3.0
WALL = 2.4  # of the drum; a jack's thread is too short for more
EDGE = 1.0  # the chamfer round each top
FOOT, FOOT_HEIGHT = 12.0, 4.0
PILOT, CLEARANCE, BOSS = 2.6, 3.4, 7.0  # diameters for an M3 screw, which cuts its own thread
BOSS_INSET = 5.0
DIFFUSER_HEIGHT, DIFFUSER_TOP = 9.0, 1.4
HOOD_HEIGHT = 6.5
CLAMP_DEPTH = 11.5  # from the deck's face to the clamp's back
FOAM = 2.2  # a pad of 3 mm, pressed between the clamp and the OLED
POST, PCB, SPACER, ABOVE_THE_HAT = 6.0, 1.6, 11.0, 22.0
POWER_PLUG = 12.0, 8.0

DRUM_SCREWS = 0, 135, 225  # degrees, between the sockets
DRUM_FEET = 60, 120, 180, 240, 300, 338
POD_SCREWS = 0, 180
POD_FEET = 45, 135, 225, 315
_LOWEST_DRUM = 66.0  # the sockets must clear the soldered board
_FOR_WIRES = 8.0  # under a button


def round_the_rim(radius: float, angles: tuple[int, ...], inset: float) -> list[Point]:
    return [polar(radius - inset, angle) for angle in angles]


def pod_height(button: Control) -> float:
    return button.depth + _FOR_WIRES


class Design(Struct, frozen=True, kw_only=True):
    ring: Ring = sizes.RINGS[60]
    oled: Oled = sizes.OLEDS["2.42"]
    middle: Control = sizes.BUTTONS["60"]
    seat: Control = sizes.BUTTONS["30"]
    pi: Pi = sizes.PIS["4"]
    dial: Control = sizes.DIAL
    back: Control = sizes.BACK
    jack: Control = sizes.JACK
    play: float = 0.3  # added to each part's hole, as printed holes come out small

    @property
    def layout(self) -> Layout:
        return lay_out(self.ring, self.oled, self.middle)

    @property
    def height(self) -> float:
        return max(_LOWEST_DRUM, pod_height(self.middle))

    @property
    def socket_height(self) -> float:
        return self.height - 17

    @property
    def wing_screw_heights(self) -> tuple[float, float]:
        return 24, self.height - 28

    @property
    def diffuser_screws(self) -> list[Point]:
        x, y = self.layout.ring_at
        offsets = (polar(self.ring.inner / 2 - 4.3, angle) for angle in (60, 180, 300))
        return [(x + dx, y + dy) for dx, dy in offsets]

    def on_the_pi(self, from_left: float, from_far: float) -> Point:
        """The Pi lies with its power socket near the wall at twelve o'clock, and its card right.

        A Zero takes a full-sized Pi's place, since the soldered board is as wide as one.
        """
        half, width = 42.5, sizes.HAT[1]
        near = sqrt((self.layout.radius - WALL - 2) ** 2 - (half + 3) ** 2)
        return half - from_left, near - width + from_far

    @property
    def pi_holes(self) -> list[Point]:
        """The two beside the header come first."""
        (across, down), inset = self.pi.holes, sizes.HOLE_INSET
        return [self.on_the_pi(inset + x, inset + y) for y in (0, down) for x in (0, across)]

    @property
    def hat_rests(self) -> list[Point]:
        """A Zero is too narrow for spacers at the soldered board's near edge, so posts bear it."""
        narrow = self.pi.board[1] < sizes.HAT[1] - 1
        return [self.on_the_pi(x, 54) for x in (2, 63.5)] if narrow else []

    @property
    def power_socket(self) -> Point:
        return self.on_the_pi(self.pi.power, self.pi.board[1])

    @property
    def card_slot(self) -> Point:
        return self.on_the_pi(0, self.pi.card)
