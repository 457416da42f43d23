"""The sizes of the bought parts, in millimetres.

Parts vary by maker. A figure marked "roughly" comes from no data sheet, so the case gives it room.
"""

from msgspec import Struct


class Ring(Struct, frozen=True):
    outer: float  # diameters
    inner: float


class Oled(Struct, frozen=True):
    """Each pair is a width and a height."""

    board: tuple[float, float]  # the largest that is sold
    glass: tuple[float, float]
    picture: tuple[float, float]
    thickness: float  # from the glass to the back of the parts behind it


class Control(Struct, frozen=True):
    """A part that sits in a round hole and is held by a nut."""

    hole: float
    bezel: float
    nut: float  # across its corners
    depth: float  # below the panel's face
    height: float  # above it


class Pi(Struct, frozen=True):
    """Seen from above, with the card at the left and the power socket in the near edge."""

    board: tuple[float, float]
    holes: tuple[float, float]  # their distances; the far left one is HOLE_INSET from the edges
    power: float  # the socket's distance from the left edge
    card: float  # the slot's distance from the far edge
    height: float  # of its tallest part, above the board


RINGS = {
    12: Ring(36.8, 23.4),
    16: Ring(44.5, 31.8),
    24: Ring(65.5, 52.3),
    60: Ring(157.7, 144.8),
}
"""Adafruit's, by their LEDs. Clones of the last are roughly 172 and 156."""
RING_HEIGHT = 3.5

OLEDS = {
    "0.96": Oled((27.4, 28.0), (26.7, 19.3), (21.7, 10.8), 4.5),  # glass and thickness roughly
    "1.3": Oled((35.4, 33.5), (34.5, 23.0), (29.4, 14.7), 4.5),  # likewise
    "2.42": Oled((71.0, 48.0), (62.6, 39.2), (55.4, 27.8), 5.3),
}
"""By the diagonal in inches."""
USUAL_OLED = {"ssd1306": "0.96", "sh1106": "1.3", "ssd1309": "2.42"}

BUTTONS = {  # all roughly
    "30": Control(hole=30, bezel=34, nut=36, depth=35, height=8),  # the short kind, which snaps in
    "28": Control(hole=28, bezel=34, nut=36, depth=65, height=10),  # 30 mm, the long kind
    "60": Control(hole=25, bezel=61, nut=35, depth=65, height=20),
}
BACK = Control(hole=12, bezel=15, nut=17, depth=22, height=6)  # roughly
DIAL = Control(hole=7, bezel=16, nut=12, depth=12, height=20)  # a KY-040; its knob roughly
DIAL_BOARD = 26.3, 19.5
JACK = Control(hole=6, bezel=9, nut=9, depth=20, height=3)  # a 3.5 mm socket, roughly
THICKEST_FOR_A_JACK = 2.5

PIS = {  # sockets, slots and heights roughly
    "zero": Pi((65, 30), (58, 23), power=54, card=13, height=3.5),
    "3": Pi((85, 56), (58, 49), power=10.6, card=28, height=16),
    "4": Pi((85, 56), (58, 49), power=11.2, card=28, height=16),
    "5": Pi((85, 56), (58, 49), power=11.2, card=28, height=16),
}
HOLE_INSET = 3.5
HAT = 65.0, 56.5
