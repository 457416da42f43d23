"""Where each part sits on the top of the box, for the printed case and the drilling template alike.

Lengths are millimetres from the middle, seen from above: x to the right, y to twelve o'clock.
The ring, the OLED, the dial and Back are on a round deck. Gold and silver stand at its two sides.
"""

from itertools import count
from math import ceil, cos, dist, hypot, radians, sin

from msgspec import Struct

from companion.panel.sizes import BACK, BUTTONS, DIAL, JACK, OLEDS, RINGS, Control, Oled, Ring

Point = tuple[float, float]

DIFFUSER_WALL = 1.6
RING_PLAY = 0.5
LEDGE = 20.0  # the width of the printed race track
SMALLEST_DECK = 90.0  # its radius, so that a Pi and its plug fit under it
FINGER = 14.0  # between two things that are pressed
OLED_PLAY = 0.5, 2.0  # to each side; a picture is seldom in the middle of its board's height
WINDOW_MARGIN = 2.0, 3.5  # round the picture, at the glass
HOOD_FLARE = 9.5  # round the picture, at the hood's top
_SCREW_ROOM = 4.0
_WALL_ROOM = 10.0  # for the wall, and the posts that its screws go into
_BOSS_ROOM = 7.0  # inside the diffuser, for its screws
_KNOB_SHADOW = 29.0  # the knob hides so much of the deck from a player who sits behind it


def polar(radius: float, degrees: float) -> Point:
    """The angle runs clockwise from twelve o'clock."""
    return radius * sin(radians(degrees)), radius * cos(radians(degrees))


def seat_angle(seat: int) -> float:
    """The middle of its arc on the ring, with eight at the table."""
    return 45 * seat - 22.5


def pod_radius(button: Control) -> float:
    """With room for a bezel on top, and inside for fingers on the nut and for two screws."""
    return ceil(max(button.bezel / 2 + 4, button.nut / 2 + 14))


def window(oled: Oled, margins: Point = WINDOW_MARGIN) -> Point:
    return oled.picture[0] + 2 * margins[0], oled.picture[1] + 2 * margins[1]


def cut_out(oled: Oled) -> Point:
    return oled.board[0] + 2 * OLED_PLAY[0], oled.board[1] + 2 * OLED_PLAY[1]


def hood_screw(oled: Oled) -> float:
    """How far to each side of the picture's middle."""
    return max(cut_out(oled)[0], oled.picture[0] + 2 * HOOD_FLARE) / 2 + _SCREW_ROOM


def hood(oled: Oled) -> Point:
    height = max(cut_out(oled)[1], oled.picture[1] + 2 * HOOD_FLARE) + 5
    return 2 * (hood_screw(oled) + _SCREW_ROOM), height


def diffuser(ring: Ring) -> Point:
    """Its inner and its outer radius."""
    margin = RING_PLAY + DIFFUSER_WALL
    return ring.inner / 2 - margin, ring.outer / 2 + margin


def ledge(ring: Ring) -> float:
    return diffuser(ring)[1] + LEDGE


class Layout(Struct, frozen=True):
    ring: Ring
    oled: Oled
    middle: Control  # the kind of button that gold and silver are
    radius: float  # of the deck
    ring_at: Point
    oled_at: Point
    dial_at: Point
    back_at: Point

    @property
    def gold_at(self) -> Point:
        return -self.silver_at[0], 0

    @property
    def silver_at(self) -> Point:
        return self.radius + 6 + pod_radius(self.middle), 0


def _reach(oled: Oled, oled_at: Point, *controls: tuple[Point, Control]) -> float:
    """The radius of a circle round the hood and these controls."""
    width, height = hood(oled)
    rims = (hypot(*at) + max(each.bezel, each.nut) / 2 + 3 for at, each in controls)
    return max([hypot(width / 2, abs(oled_at[1]) + height / 2), *rims])


def _inside(ring: Ring, oled: Oled, middle: Control) -> Layout | None:
    """The OLED within the ring, with the dial and Back below it."""
    drop = max(hood(oled)[1] / 2 + 14, oled.picture[1] / 2 + _KNOB_SHADOW + DIAL.bezel / 2)

    def placed(y: float) -> Layout:
        radius = max(SMALLEST_DECK, ceil(ledge(ring)))
        return Layout(ring, oled, middle, radius, (0, 0), (0, y), (18, y - drop), (-18, y - drop))

    def reach(each: Layout) -> float:
        return _reach(oled, each.oled_at, (each.dial_at, DIAL), (each.back_at, BACK))

    best = min(map(placed, range(40)), key=reach)
    return best if reach(best) <= diffuser(ring)[0] - _BOSS_ROOM else None


def _beside(ring: Ring, oled: Oled, middle: Control) -> Layout:
    """The OLED below a small ring and its ledge, between Back and the dial."""
    drop = ledge(ring) + 1 + hood(oled)[1] / 2
    side = max(hood(oled)[0] / 2 + FINGER, oled.picture[0] / 2 + _KNOB_SHADOW) + DIAL.bezel / 2

    def placed(y: float) -> Layout:
        oled_at, dial_at, back_at = (0, y - drop), (side, y - drop + 14), (-side, y - drop + 14)
        reach = _reach(oled, oled_at, (dial_at, DIAL), (back_at, BACK)) + _WALL_ROOM
        radii = count(ceil(max(SMALLEST_DECK, y + ledge(ring), reach)))
        radius = next(each for each in radii if _is_clear_of_the_sockets(back_at, each))
        return Layout(ring, oled, middle, radius, (0, y), oled_at, dial_at, back_at)

    return min(map(placed, range(80, 0, -1)), key=lambda each: each.radius)


def _is_clear_of_the_sockets(back_at: Point, radius: float) -> bool:
    """With room for fingers on its nut."""
    depths = range(0, ceil(JACK.depth) + 1, 2)
    sockets = (polar(radius - depth, seat_angle(seat)) for seat in range(1, 9) for depth in depths)
    return all(dist(back_at, each) >= (BACK.nut + JACK.bezel) / 2 + 6 for each in sockets)


def lay_out(
    ring: Ring = RINGS[60], oled: Oled = OLEDS["2.42"], middle: Control = BUTTONS["60"]
) -> Layout:
    return _inside(ring, oled, middle) or _beside(ring, oled, middle)
