"""Which holes each part goes in, and the wires that the netlist then calls for."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import product
from math import dist

from maker.board.bodies import Body, body
from maker.board.hat import HEADER_PINS, HOLES, PAD_HOLES, Point
from maker.board.netlist import SUPPLIES, Kind, Lead, Part

SHORTEST_WIRE = 7.5  # a shorter one is hard to strip at both ends
_PAD_RADIUS = 1.0


def _row(row: str, columns: Iterable[int]) -> tuple[str, ...]:
    return tuple(f"{row}{column}" for column in columns)


PLACES: dict[str, tuple[str, ...]] = {
    "R1": ("A16", "pad #5"),
    "R2": ("A17", "pad #6"),
    "R3": ("A19", "pad #13"),
    "R4": ("A21", "pad #19"),
    "R5": ("A18", "header pin 37"),
    "R6": ("A20", "pad #16"),
    "R7": ("A22", "pad #20"),
    "R8": ("A23", "pad #21"),
    "R9": ("H3", "H8"),
    "R10": ("E9", "G9"),
    "R11": ("F11", "F17"),
    "R12": ("I14", "I18"),
    "RN1": _row("B", range(15, 24)),
    "U1": _row("F", range(1, 8)) + _row("E", range(7, 0, -1)),
    "C1": ("C1", "C2"),
    "Q1": ("H10", "H11", "H12"),
    "Q2": ("H13", "H14", "H15"),
    "Seats": _row("E", (14, *range(16, 24))),
    "OLED": _row("C", range(12, 16)),
    "Dial": _row("H", range(19, 24)),
    "Back": ("upper GND 8", "A8"),
    "Buzzer": ("upper GND 9", "A9"),
    "Gold": ("upper GND 10", "A10"),
    "Silver": ("upper GND 11", "A11"),
    "Ring": ("J8", "+5V 8", "lower GND 8"),
    "Gold lamp": ("J12", "+5V 12"),
    "Silver lamp": ("J15", "+5V 15"),
}
"""The hole of each lead, in the netlist's order."""

# BCM 26 has no pad, so this lead wears a sleeve and goes round the pads to the header pin itself.
BENDS: dict[str, tuple[Point, ...]] = {"R5": ((50.6, 49.2), (54.09, 49.2))}


@dataclass(frozen=True)
class Placed:
    part: Part
    holes: tuple[str, ...]
    bends: tuple[Point, ...] = ()  # of a resistor's second lead

    @property
    def leads(self) -> list[tuple[Lead, str]]:
        return list(zip(self.part.leads, self.holes, strict=True))

    @property
    def path(self) -> list[Point]:
        """From the first lead's hole to the last one's."""
        return [HOLES[self.holes[0]].at, *self.bends, HOLES[self.holes[-1]].at]

    @property
    def body(self) -> Body:
        last = HOLES[self.holes[6]].at if self.part.kind is Kind.SHIFTER else self.path[1]
        return body(self.part.kind, self.path[0], last)


@dataclass(frozen=True)
class Wire:
    """An insulated wire on the underside."""

    net: str
    start: str
    end: str

    @property
    def length(self) -> float:
        return dist(HOLES[self.start].at, HOLES[self.end].at)

    def covers(self, hole: str) -> bool:
        """Whether an iron at that hole would touch this wire."""
        (x, y), (to_x, to_y) = HOLES[self.start].at, HOLES[self.end].at
        along = (to_x - x) / self.length, (to_y - y) / self.length
        line = Body(((x + to_x) / 2, (y + to_y) / 2), along, self.length, 0, 0)
        return line.distance(HOLES[hole].at) < _PAD_RADIUS


@dataclass(frozen=True)
class Board:
    parts: tuple[Placed, ...]
    wires: tuple[Wire, ...]


def _free_holes(parts: Iterable[Placed]) -> list[str]:
    """Those that hold no lead, and have no body over them."""
    taken = {*HEADER_PINS, *(hole for placed in parts for hole in placed.holes)}
    bodies = [placed.body for placed in parts]
    return [
        name
        for name, hole in HOLES.items()
        if name not in taken and all(each.distance(hole.at) >= _PAD_RADIUS for each in bodies)
    ]


def _route(parts: tuple[Placed, ...]) -> tuple[Wire, ...]:
    """Give each strip that needs one of the Pi's nets a wire from that net's pad or rail.

    They are in the order of soldering: supplies first, and none over a joint that is still to come.
    """
    free = _free_holes(parts)
    coppers = {hole.copper for hole in HOLES.values()}
    nets = {HOLES[hole].copper: lead.net for placed in parts for lead, hole in placed.leads}
    needs = [(strip, net) for strip, net in nets.items() if net and net in coppers - {strip}]

    def choices(strip: str, net: str) -> list[Wire]:
        ends = ([name for name in free if HOLES[name].copper == each] for each in (net, strip))
        wires = [Wire(net, start, end) for start, end in product(*ends)]
        wires = [wire for wire in wires if wire.length >= SHORTEST_WIRE]
        if not wires:
            raise ValueError(f"No free holes lead from {net} to {strip}: move a part in PLACES")
        # A signal has only its one pad, which must not end up under another wire.
        pads = [name for name in free if name in PAD_HOLES and HOLES[name].copper != net]
        return sorted(wires, key=lambda wire: (any(map(wire.covers, pads)), round(wire.length, 3)))

    wires = []
    for need in sorted(needs, key=lambda n: (n[1] not in SUPPLIES, round(choices(*n)[0].length))):
        wire = choices(*need)[0]
        free = [name for name in free if not wire.covers(name)]
        wires.append(wire)
    return tuple(wires)


def lay_out(netlist: Iterable[Part]) -> Board:
    parts = tuple(Placed(part, PLACES[part.name], BENDS.get(part.name, ())) for part in netlist)
    return Board(parts, _route(parts))
