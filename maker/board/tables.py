"""The guide's tables. Each stands in docs/build/soldering.md between two comments that name it."""

import re
from collections.abc import Iterable, Sequence
from math import ceil

from maker.board import meter
from maker.board.layout import Board, Placed, Wire
from maker.board.netlist import GND, SUPPLIES, Kind, in_ohms


def _table(heads: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [f"| {' | '.join(map(str, row))} |" for row in (heads, *rows)]
    return "\n".join([lines[0], "|---" * len(heads) + "|", *lines[1:]])


def _holes(placed: Placed) -> str:
    holes = placed.holes
    match placed.part.kind:
        case Kind.SHIFTER:
            return ", ".join(f"leg {leg} in {holes[leg - 1]}" for leg in (1, 7, 8, 14))
        case Kind.NETWORK:
            return f"{holes[0]} to {holes[-1]}, with the dot at {holes[0]}"
        case Kind.TRANSISTOR:
            return ", ".join(f"{lead.name} in {hole}" for lead, hole in placed.leads)
        case _:
            return " and ".join(holes)


def _parts(parts: Iterable[Placed]) -> str:
    rows = [(each.part.name, each.part.value, _holes(each), each.part.purpose) for each in parts]
    return _table(("Part", "Value", "Holes", "What it does"), rows)


def _connectors(parts: Iterable[Placed]) -> str:
    rows = [
        (each.part.name, ", ".join(f"**{lead.name}** in {hole}" for lead, hole in each.leads))
        for each in parts
    ]
    return _table(("Connector", "Its pins and their holes"), rows)


def _cut_length(wire: Wire) -> int:
    """With a tenth for slack and two bare ends, rounded up to 5 mm."""
    return 5 * ceil((1.1 * wire.length + 6) / 5)


def _wires(board: Board, supplies: bool) -> str:
    rows = [
        (number, wire.start, wire.end, f"{_cut_length(wire)} mm", wire.net)
        for number, wire in enumerate(board.wires, 1)
        if (wire.net in SUPPLIES) == supplies
    ]
    return _table(("Wire", "From", "To", "Cut to", "Carries"), rows)


def _probe(probe: meter.Probe) -> str:
    return f"{probe.label} ({probe.hole})"


def _readings(readings: Iterable[meter.Reading]) -> str:
    rows = [
        (_probe(each.red), _probe(each.black), "Open" if each.ohms is None else in_ohms(each.ohms))
        for each in readings
    ]
    return _table(("Red probe", "Black probe", "Reading"), rows)


def _grounds(readings: Sequence[meter.Reading]) -> str:
    points = ", ".join(_probe(each.red) for each in readings)
    return _table(("Black probe", "Red probe, in turn"), [(_probe(readings[0].black), points)])


def _sweeps(board: Board) -> str:
    rows = [
        (each.where, "; ".join(f"{a} with {b}" for a, b in each.joined) or "None")
        for each in meter.sweeps(board)
    ]
    return _table(("Probes on", "The only pairs that beep"), rows)


def tables(board: Board) -> dict[str, str]:
    def of(*kinds: Kind) -> list[Placed]:
        return [each for kind in kinds for each in board.parts if each.part.kind is kind]

    paths = meter.paths(board)
    diodes = [(_probe(red), _probe(black)) for red, black in meter.junctions(board)]
    return {
        "resistors": _parts(each for each in of(Kind.RESISTOR) if not each.bends),
        "parts": _parts(of(Kind.SHIFTER, Kind.NETWORK, Kind.CAPACITOR, Kind.TRANSISTOR)),
        "connectors": _connectors(of(Kind.CONNECTOR)),
        "sleeved": _parts(each for each in board.parts if each.bends),
        "supply_wires": _wires(board, supplies=True),
        "signal_wires": _wires(board, supplies=False),
        "supplies": _readings(meter.supplies()),
        "sweeps": _sweeps(board),
        "grounds": _grounds([each for each in paths if each.black.label == GND]),
        "paths": _readings(each for each in paths if each.black.label != GND),
        "diodes": _table(("Red probe", "Black probe"), diodes),
    }


def with_tables(guide: str, board: Board) -> str:
    made = tables(board)
    return re.sub(
        r"(?s)<!-- table: (\w+) -->.*?<!-- end -->",
        lambda found: f"<!-- table: {found[1]} -->\n\n{made[found[1]]}\n\n<!-- end -->",
        guide,
    )
