"""How much room each kind of part takes, in millimetres. The sizes are those of common parts."""

from dataclasses import dataclass
from math import dist

from maker.board.hat import PITCH, Point
from maker.board.netlist import Kind

PLUG_HEIGHT = 2.5 + 14 + 5  # the header's plastic, a jumper lead's housing, and the lead's bend


@dataclass(frozen=True)
class Body:
    """A rectangle on the board, which may be slanted."""

    centre: Point
    along: Point  # a unit vector
    length: float
    width: float
    height: float

    def point(self, forward: float, left: float) -> Point:
        (x, y), (dx, dy) = self.centre, self.along
        return x + forward * dx - left * dy, y + forward * dy + left * dx

    @property
    def corners(self) -> list[Point]:
        signs = (-1, -1), (1, -1), (1, 1), (-1, 1)
        return [self.point(a * self.length / 2, b * self.width / 2) for a, b in signs]

    def distance(self, point: Point) -> float:
        x, y = point[0] - self.centre[0], point[1] - self.centre[1]
        forward, left = x * self.along[0] + y * self.along[1], y * self.along[0] - x * self.along[1]
        outside = max(abs(forward) - self.length / 2, 0), max(abs(left) - self.width / 2, 0)
        return dist(outside, (0, 0))


def body(kind: Kind, first: Point, last: Point) -> Body:
    """The body between a part's first and last lead; for the shifter, between legs 1 and 7."""
    span = dist(first, last)
    along = (last[0] - first[0]) / span, (last[1] - first[1]) / span
    length, width, height, to_the_left = {
        Kind.RESISTOR: (6.3, 2.4, 3.0, 0.0),
        Kind.NETWORK: (span + PITCH, 2.5, 6.0, 0.0),
        Kind.CAPACITOR: (5.0, 2.5, 8.0, 0.0),
        Kind.TRANSISTOR: (4.8, 3.7, 10.0, 0.55),  # its legs are nearer to its flat face
        Kind.SHIFTER: (span + PITCH, 4 * PITCH, 9.0, 1.5 * PITCH),  # in its socket
        Kind.CONNECTOR: (span + PITCH, PITCH, PLUG_HEIGHT, 0.0),
    }[kind]
    x = (first[0] + last[0]) / 2 - to_the_left * along[1]
    y = (first[1] + last[1]) / 2 + to_the_left * along[0]
    return Body((x, y), along, length, width, height)
