"""The blank board, Adafruit's Perma-Proto HAT: where its holes are, and which its copper joins.

Lengths are millimetres from the near left corner, seen from above with the header at the far edge.
The positions were read from Adafruit's board file, "Adafruit HaD Proto HAT rev A.brd".
"""

from dataclasses import dataclass

from companion.panel.sizes import HAT, HOLE_INSET
from maker.board.netlist import GND, HEADER_NETS, V3, V5, bcm

Point = tuple[float, float]

WIDTH, HEIGHT = HAT
PITCH = 2.54
MOUNTS = [(HOLE_INSET + x, HOLE_INSET + y) for x in (0, 58) for y in (0, 49)]
SPACER_RADIUS = 3.1
SLOTS = [((44.07, 3.18), (45.97, 19.94)), ((0.0, 19.56), (4.32, 36.45))]  # for ribbon cables

COLUMNS = range(1, 24)
UPPER_ROWS = {row: 36.83 - PITCH * n for n, row in enumerate("ABCDE")}
LOWER_ROWS = {row: 19.05 - PITCH * n for n, row in enumerate("FGHIJ")}
SLOT_COLUMN = 16  # the camera's slot takes the place of its lower strip


@dataclass(frozen=True)
class Rail:
    name: str
    net: str
    y: float
    columns: range


RAILS = (
    Rail("+3V", V3, 41.91, COLUMNS),
    Rail("upper GND", GND, 39.37, COLUMNS),
    Rail("+5V", V5, 6.35, range(3, 16)),
    Rail("lower GND", GND, 3.81, range(3, 16)),
)

# The row of labelled pads below the header, by BCM number. BCM 26 has none.
_PADS = (2, 3, 14, 15, 4, 17, 18, 27, 22, 23, 24, 25, 10, 9, 11, 8, 7, 5, 6, 12, 13, 16, 19, 20, 21)
_LABELS = {2: "SDA", 3: "SCL", 14: "TXD", 15: "RXD"}
_LABELS |= {10: "MOSI", 9: "MISO", 11: "CLK", 8: "CE0", 7: "CE1"}
PADS = {_LABELS.get(number, f"#{number}"): bcm(number) for number in _PADS}
PAD_Y = 47.244


def column_x(column: int) -> float:
    return 6.731 + PITCH * (column - 1)


def header_pin(number: int) -> str:
    return f"header pin {number}"


@dataclass(frozen=True)
class Hole:
    at: Point
    copper: str  # the Pi's net, or a strip's name; the holes of one copper are joined


def _holes() -> dict[str, Hole]:
    holes = {}
    for n, net in enumerate(HEADER_NETS):
        holes[header_pin(n + 1)] = Hole((8.37 + PITCH * (n // 2), 51.23 + PITCH * (n % 2)), net)
    for n, (label, net) in enumerate(PADS.items()):
        holes[f"pad {label}"] = Hole((2.286 + PITCH * n, PAD_Y), net)
    for rail in RAILS:
        for column in rail.columns:
            holes[f"{rail.name} {column}"] = Hole((column_x(column), rail.y), rail.net)
    for column in COLUMNS:
        for row, y in UPPER_ROWS.items():
            holes[f"{row}{column}"] = Hole((column_x(column), y), f"upper strip {column}")
        if column != SLOT_COLUMN:
            for row, y in LOWER_ROWS.items():
                holes[f"{row}{column}"] = Hole((column_x(column), y), f"lower strip {column}")
    return holes


HOLES = _holes()
HEADER_PINS = [header_pin(number) for number in range(1, 41)]
PAD_HOLES = [f"pad {label}" for label in PADS]
