"""What a meter must read on the finished board, worked out from the netlist.

The board is off the Pi, the shifter is out of its socket, and no plug is in.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import combinations, pairwise

from maker.board.hat import COLUMNS, HEADER_PINS, HOLES, PAD_HOLES, RAILS, SLOT_COLUMN, header_pin
from maker.board.layout import Board
from maker.board.netlist import GND, HEADER_NETS, V3, V5, Kind


@dataclass(frozen=True)
class Probe:
    hole: str
    label: str = ""


@dataclass(frozen=True)
class Reading:
    red: Probe
    black: Probe
    ohms: int | None  # None for an open circuit


@dataclass(frozen=True)
class Sweep:
    """A walk over neighbouring holes, which a blob of solder could join."""

    where: str
    pairs: list[tuple[str, str]]
    joined: list[tuple[str, str]]


def _header(net: str) -> Probe:
    return Probe(header_pin(HEADER_NETS.index(net) + 1), net)


def _resistors(board: Board, net: str | None) -> dict[str | None, int]:
    """The nets that lie one resistor away, and its ohms."""
    found: dict[str | None, int] = {}
    for part in (placed.part for placed in board.parts if placed.part.ohms):
        first, *others = (lead.net for lead in part.leads)
        if net == first:
            found |= dict.fromkeys(others, part.ohms)
        elif net in others:
            found[first] = part.ohms
    return found


def supplies() -> list[Reading]:
    return [Reading(_header(a), _header(b), None) for a, b in combinations((V5, V3, GND), 2)]


def paths(board: Board) -> list[Reading]:
    """From each pin and leg to the header, or to the leg that feeds it."""
    probes = [
        (lead.net, Probe(hole, f"{placed.part.name} {lead.name}"))
        for kind in (Kind.SHIFTER, Kind.TRANSISTOR, Kind.CONNECTOR)
        for placed in board.parts
        if placed.part.kind is kind
        for lead, hole in placed.leads
        if lead.net
    ]
    sources: dict[str | None, Probe] = {net: _header(net) for net in HEADER_NETS}
    readings = []
    for net, probe in probes:
        if net in sources:
            readings.append(Reading(probe, sources[net], 0))
            continue
        for other, ohms in _resistors(board, net).items():
            if other in sources:
                readings.append(Reading(probe, sources[other], ohms))
        sources[net] = probe
    return sorted(readings, key=lambda reading: reading.black != _header(GND))


def junctions(board: Board) -> list[tuple[Probe, Probe]]:
    """The red and the black probe for each diode in a transistor."""
    pairs = []
    for placed in board.parts:
        if placed.part.kind is Kind.TRANSISTOR:
            name = placed.part.name
            emitter, base, collector = (Probe(h, f"{name} {leg.name}") for leg, h in placed.leads)
            pairs += [(base, emitter), (base, collector)]
    return pairs


def sweeps(board: Board) -> list[Sweep]:
    nets = {HOLES[hole].copper: lead.net for placed in board.parts for lead, hole in placed.leads}

    def net(hole: str) -> str:
        return nets.get(HOLES[hole].copper) or HOLES[hole].copper

    def sweep(where: str, pairs: Iterable[tuple[str, str]]) -> Sweep:
        listed = list(pairs)
        return Sweep(where, listed, [(a, b) for a, b in listed if net(a) == net(b)])

    inner, outer = HEADER_PINS[::2], HEADER_PINS[1::2]
    lower = [f"J{column}" for column in COLUMNS if column != SLOT_COLUMN]
    _, ground, five, _ = RAILS
    return [
        sweep("Each header pin and the next in its row", [*pairwise(inner), *pairwise(outer)]),
        sweep("Each header pin and the one in the other row", zip(inner, outer, strict=True)),
        sweep("Each labelled pad and the next", pairwise(PAD_HOLES)),
        *(
            sweep(
                f"The sleeved lead of {placed.part.name}, at {placed.holes[-1]}, and each pad",
                ((placed.holes[-1], pad) for pad in PAD_HOLES),
            )
            for placed in board.parts
            if placed.bends
        ),
        sweep("Each hole of row A and the next", pairwise(f"A{column}" for column in COLUMNS)),
        sweep("Each hole of row J and the next", pairwise(lower)),
        sweep(
            "Each hole of row A and the upper GND rail",
            ((f"A{column}", f"{ground.name} {column}") for column in ground.columns),
        ),
        sweep(
            "Each hole of row J and the +5V rail",
            ((f"J{column}", f"{five.name} {column}") for column in five.columns),
        ),
    ]
