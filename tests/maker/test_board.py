"""Trace the soldered board as a meter would, knowing nothing of how its wires were chosen."""

import csv
import re
from collections import Counter, defaultdict
from dataclasses import replace
from itertools import combinations, product
from math import dist
from xml.etree import ElementTree

import pytest

from hardware.wiring import Pins
from maker import DOCS
from maker.board import hat, meter
from maker.board.drawing import pictures
from maker.board.hat import HEADER_PINS, HOLES
from maker.board.layout import PLACES, Wire, lay_out
from maker.board.netlist import Kind, netlist
from maker.board.tables import tables, with_tables
from maker.wiring import HEADER

PINS = Pins()
NETLIST = netlist(PINS)
BOARD = lay_out(NETLIST)
PARTS = {placed.part.name: placed for placed in BOARD.parts}
GUIDE = (DOCS / "build/soldering.md").read_text("utf-8")
STALE = "run `python -m maker.board`"


class Trace:
    """What the copper, the wires and any bridges of solder join."""

    def __init__(self, board=BOARD, bridges=()):
        self.board = board
        self.parents = {}
        for one, other in [*((wire.start, wire.end) for wire in board.wires), *bridges]:
            if self.node(one) != self.node(other):
                self.parents[self.node(one)] = self.node(other)
        self.resistors = defaultdict(list)
        for placed in board.parts:
            if placed.part.ohms:
                first, *others = map(self.node, placed.holes)
                for other in others:
                    self.resistors[first].append((other, placed.part.ohms))
                    self.resistors[other].append((first, placed.part.ohms))

    def node(self, hole):
        node = HOLES[hole].copper
        while node in self.parents:
            node = self.parents[node]
        return node

    def ohms(self, one, other):
        """None if open. The resistors form no loop, so the one path between two holes is summed."""
        found = {self.node(one): 0}
        queue = list(found)
        for node in queue:
            for beyond, ohms in self.resistors[node]:
                if beyond not in found:
                    found[beyond] = found[node] + ohms
                    queue.append(beyond)
        return found.get(self.node(other))


def faults(trace):
    """The opens and shorts, against the netlist and the Pi's header."""
    ends = [
        (signal if isinstance(signal, str) else f"BCM {signal}", hole)
        for signal, hole in zip(HEADER, HEADER_PINS, strict=True)
    ]
    holes = {placed.part.name: placed.holes for placed in trace.board.parts}
    for part in NETLIST:
        for lead, hole in zip(part.leads, holes[part.name], strict=True):
            ends.append((lead.net or f"{part.name} {lead.name}", hole))
    nodes, nets = defaultdict(set), defaultdict(set)
    for net, hole in ends:
        nodes[net].add(trace.node(hole))
        nets[trace.node(hole)].add(net)
    opens = {f"open: {net}" for net, found in nodes.items() if len(found) > 1}
    return opens | {f"short: {', '.join(sorted(each))}" for each in nets.values() if len(each) > 1}


def at(part, lead):
    return next(hole for each, hole in PARTS[part].leads if each.name == lead)


def pin(signal):
    return HEADER_PINS[HEADER.index(signal)]


def without(item):
    parts, wires = (tuple(x for x in each if x is not item) for each in (BOARD.parts, BOARD.wires))
    return replace(BOARD, parts=parts, wires=wires)


def test_the_blank_hat_is_that_of_the_board_file():
    assert len(HOLES) == 40 + 25 + 2 * 23 + 2 * 13 + 5 * (23 + 22)
    for name, position in {
        "A1": (6.731, 36.83),
        "E23": (62.611, 26.67),
        "F17": (47.371, 19.05),
        "J15": (42.291, 8.89),
        "+5V 3": (11.811, 6.35),
        "pad MOSI": (32.766, 47.244),
        "pad #21": (63.246, 47.244),
        "header pin 37": (54.09, 51.23),
    }.items():
        assert HOLES[name].at == pytest.approx(position)
    blank = Trace(replace(BOARD, parts=(), wires=()))
    for hole, number in {
        "+3V 23": 17,
        "+5V 15": 4,
        "upper GND 1": 39,
        "lower GND 3": 6,
        "pad SDA": 3,
        "pad #4": 7,
        "pad #18": 12,
        "pad MOSI": 19,
        "pad #12": 32,
        "pad #16": 36,
    }.items():
        assert blank.ohms(hole, f"header pin {number}") == 0
    assert (blank.ohms("A1", "E1"), blank.ohms("E1", "F1")) == (0, None)


def test_the_board_has_no_open_and_no_short():
    assert faults(Trace()) == set()


def test_each_connector_reaches_its_default_pin():
    expected = [
        ("OLED", "SDA", 2, 0),
        ("OLED", "SCL", 3, 0),
        ("OLED", "VCC", "3.3 V", 0),
        ("Dial", "+", "3.3 V", 0),
        ("Dial", "CLK", PINS.dial_a, 0),
        ("Dial", "DT", PINS.dial_b, 0),
        ("Dial", "SW", PINS.ok, 0),
        ("Back", "NO", PINS.back, 0),
        ("Gold", "NO", PINS.gold, 0),
        ("Silver", "NO", PINS.silver, 0),
        ("Buzzer", "+", PINS.buzzer, 330),
        ("Buzzer", "−", "GND", 0),
        ("Seats", "GND", "GND", 0),
        ("Ring", "5 V", "5 V", 0),
        *((part, "GND", "GND", 0) for part in ("OLED", "Dial", "Ring")),
        *((part, "COM", "GND", 0) for part in ("Back", "Gold", "Silver")),
        *(("Seats", f"tip {seat}", bcm, 1000) for seat, bcm in enumerate(PINS.seats, 1)),
        *(("Seats", f"tip {seat}", "3.3 V", 4700) for seat in range(1, 9)),
    ]
    trace = Trace()
    for part, lead, signal, ohms in expected:
        assert trace.ohms(at(part, lead), pin(signal)) == ohms, (part, lead)


def test_the_ring_is_fed_through_the_shifter():
    trace = Trace()
    leg = dict(enumerate(PARTS["U1"].holes, 1))
    assert trace.ohms(pin(10), leg[2]) == 0
    assert trace.ohms(leg[3], at("Ring", "DIN")) == 330
    for signal, legs in {"GND": [1, 4, 5, 7, 9, 10, 12, 13], "5 V": [14]}.items():
        assert [n for n in leg if trace.ohms(leg[n], pin(signal)) == 0] == legs
    assert [trace.node(hole) for hole in PARTS["C1"].holes] == [trace.node(leg[n]) for n in (14, 7)]


def test_the_shifters_legs_count_counterclockwise_from_a_notch_at_the_left():
    one, seven, eight, fourteen = (HOLES[PARTS["U1"].holes[n - 1]].at for n in (1, 7, 8, 14))
    assert seven == pytest.approx((one[0] + 15.24, one[1]))
    assert eight == pytest.approx((one[0] + 15.24, one[1] + 7.62))
    assert fourteen == pytest.approx((one[0], one[1] + 7.62))


@pytest.mark.parametrize(
    ("lamp", "transistor", "bcm"),
    [("Gold lamp", "Q1", PINS.gold_lamp), ("Silver lamp", "Q2", PINS.silver_lamp)],
)
def test_a_lamp_is_switched_to_ground_by_its_default_pin(lamp, transistor, bcm):
    trace = Trace()
    assert trace.ohms(pin(bcm), at(transistor, "base")) == 1000
    assert trace.ohms(pin("GND"), at(transistor, "emitter")) == 0
    assert trace.ohms(at(lamp, "−"), at(transistor, "collector")) == 0
    assert trace.ohms(at(lamp, "+"), pin("5 V")) == 0


@pytest.mark.parametrize("internal", [33_000, 73_000])
def test_a_seat_reads_low_when_pressed_and_high_when_not(internal):
    """The limits are the Pi 4's, which are stricter than the Pi 3's."""
    low, high, leakage = 0.8, 2.0, 10e-6
    cable = 50  # ohms, for a long one with a dirty plug
    trace = Trace()
    for seat, bcm in enumerate(PINS.seats, 1):
        tip = at("Seats", f"tip {seat}")
        series, pull_up = trace.ohms(tip, pin(bcm)), trace.ohms(tip, pin("3.3 V"))
        at_the_tip = 3.3 * cable / (cable + pull_up)
        pressed = at_the_tip + (3.3 / (internal + series) + leakage) * (series + cable)
        assert pressed < 0.15 < low
        assert 3.3 - leakage * (series + pull_up) > 3.2 > high
        assert 3.3 / series < 0.004  # what a pin may source at its default strength


def test_a_moved_wire_is_caught():
    (wire,) = (each for each in BOARD.wires if each.net == f"BCM {PINS.gold}")
    moved = replace(BOARD, wires=(*without(wire).wires, replace(wire, end="D11")))
    assert faults(Trace(moved)) == {"open: BCM 23", "short: BCM 23, BCM 24"}


def test_a_bridge_is_caught():
    assert faults(Trace(bridges=[("C1", "C2")])) == {"short: 5 V, GND"}
    assert faults(Trace(bridges=[("F5", "F6")])) == {"short: GND, U1 leg 6"}
    stray = replace(BOARD, wires=(*BOARD.wires, Wire("GND", "pad TXD", "upper GND 1")))
    assert faults(Trace(stray)) == {"short: BCM 14, GND"}


def test_a_transistor_that_is_turned_round_is_caught():
    turned = replace(PARTS["Q1"], holes=PARTS["Q1"].holes[::-1])
    board = replace(BOARD, parts=(*without(PARTS["Q1"]).parts, turned))
    assert "short: GND, gold lamp" in faults(Trace(board))


def test_every_wire_is_needed():
    for wire in BOARD.wires:
        assert faults(Trace(without(wire))) == {f"open: {wire.net}"}


def test_a_pin_that_the_layout_cannot_reach_is_refused():
    with pytest.raises(ValueError, match="No free holes lead from BCM 0"):
        lay_out(netlist(Pins(gold=0)))


def test_a_hole_takes_one_lead():
    leads = [hole for placed in BOARD.parts for hole in placed.holes]
    leads += [hole for wire in BOARD.wires for hole in (wire.start, wire.end)]
    assert set(PLACES) == set(PARTS)
    assert [hole for hole, count in Counter(leads).items() if count > 1] == []
    assert set(leads) & set(HEADER_PINS) == {"header pin 37"}  # soldered to the pin's own joint


def test_no_wire_lies_over_a_joint_that_is_soldered_after_it():
    assert Wire("5 V", "+5V 3", "D1").covers("G2")
    for earlier, later in combinations(BOARD.wires, 2):
        assert not earlier.covers(later.start) and not earlier.covers(later.end)


def overlap(one, other):
    """Two rectangles are apart if their shadows are, along one of their sides. They may touch."""
    for dx, dy in (one.along, other.along):
        for ax, ay in ((dx, dy), (-dy, dx)):
            a, b = ([x * ax + y * ay for x, y in body.corners] for body in (one, other))
            if min(max(a), max(b)) - max(min(a), min(b)) < 1e-6:
                return False
    return True


def test_no_bodies_or_plugs_overlap():
    bodies = {name: placed.body for name, placed in PARTS.items()}
    assert [(a, b) for a, b in combinations(bodies, 2) if overlap(bodies[a], bodies[b])] == []
    assert overlap(replace(PARTS["Q2"], holes=("I13", "I14", "I15")).body, bodies["Silver lamp"])


def test_no_body_stands_on_a_joint_that_is_not_its_own():
    joints = {*HEADER_PINS, *(hole for placed in BOARD.parts for hole in placed.holes)}
    joints |= {hole for wire in BOARD.wires for hole in (wire.start, wire.end)}
    for placed in BOARD.parts:
        body = placed.body
        under = [hole for hole in joints - set(placed.holes) if body.distance(HOLES[hole].at) < 0.6]
        assert under == [], placed.part.name


def test_the_leads_reach_their_holes():
    for placed in BOARD.parts:
        points = [HOLES[hole].at for hole in placed.holes]
        steps = {round(step / hat.PITCH, 3) for step in map(dist, points, points[1:])}
        if placed.part.kind is Kind.RESISTOR:
            assert 10 <= sum(map(dist, placed.path, placed.path[1:])) <= 20
        else:
            assert steps == {"U1": {1, 3}, "Seats": {1, 2}}.get(placed.part.name, {1})


def test_everything_fits_in_the_case_and_leaves_the_spacers_clear():
    for placed in BOARD.parts:
        body = placed.body
        assert body.height <= 22
        assert all(0 <= x <= 65 and 0 <= y <= 56.5 for x, y in body.corners)
        assert all(body.distance(mount) > hat.SPACER_RADIUS for mount in hat.MOUNTS)
    for wire, mount in product(BOARD.wires, hat.MOUNTS):
        (x, y), (to_x, to_y) = HOLES[wire.start].at, HOLES[wire.end].at
        along = [(x + (to_x - x) * n / 50, y + (to_y - y) * n / 50) for n in range(51)]
        assert min(dist(point, mount) for point in along) > hat.SPACER_RADIUS + 1


READINGS = [*meter.supplies(), *meter.paths(BOARD)]
BEEPS = [(pair, pair in each.joined) for each in meter.sweeps(BOARD) for pair in each.pairs]


def passes_the_meter_check(trace):
    beeps = all((trace.node(a) == trace.node(b)) == joined for (a, b), joined in BEEPS)
    return beeps and all(trace.ohms(r.red.hole, r.black.hole) == r.ohms for r in READINGS)


def test_a_good_board_passes_the_meter_check():
    assert passes_the_meter_check(Trace())


def test_the_meter_check_finds_any_missing_wire_or_resistor():
    for item in (*BOARD.wires, *(placed for placed in BOARD.parts if placed.part.ohms)):
        assert not passes_the_meter_check(Trace(without(item))), item


def test_the_meter_check_finds_any_bridge_between_neighbours():
    good = Trace()
    bridges = {
        (good.node(a), good.node(b)): (a, b)
        for (a, one), (b, other) in combinations(HOLES.items(), 2)
        if dist(one.at, other.at) < 2.6 and good.node(a) != good.node(b)
    }
    assert len(bridges) > 100
    for bridge in bridges.values():
        assert not passes_the_meter_check(Trace(bridges=[bridge])), bridge


def test_the_guide_holds_every_table_and_is_current():
    assert re.findall(r"<!-- table: (\w+) -->", GUIDE) == list(tables(BOARD))
    assert with_tables(GUIDE, BOARD) == GUIDE, STALE
    assert with_tables(GUIDE, without(BOARD.wires[0])) != GUIDE


def test_the_pictures_are_current_and_in_the_guide():
    files = (DOCS / "build/board").glob("*.svg")
    committed = {path.name: path.read_text("utf-8") for path in files}
    assert committed == pictures(BOARD), STALE
    assert sorted(re.findall(r"\(board/(\S+\.svg)\)", GUIDE)) == sorted(committed)


def test_the_underside_is_mirrored():
    for name, picture in pictures(BOARD).items():
        x = {text.text: text.get("x") for text in ElementTree.fromstring(picture)}
        assert (int(x["#21"]) < int(x["SDA"])) == name.startswith("underside")


def test_the_parts_list_buys_what_the_netlist_needs():
    with (DOCS / "build/parts.csv").open(encoding="utf-8", newline="") as file:
        reader = csv.DictReader(file)
        rows = list(reader)
    assert reader.fieldnames == ["group", "part", "quantity", "estimated_price_eur_each", "notes"]
    assert all(len(row) == 5 and float(row["estimated_price_eur_each"]) >= 0 for row in rows)

    connectors = [placed for placed in BOARD.parts if placed.part.kind is Kind.CONNECTOR]
    assert sum(round(each.body.length / hat.PITCH) for each in connectors) <= 40
    needed = Counter(f"{p.kind.value} {p.value}" for p in NETLIST if p.kind is not Kind.CONNECTOR)
    needed.update(["Adafruit Perma-Proto HAT", "DIP-14 socket", "Pin header strip of 40"])
    assert {row["part"]: int(row["quantity"]) for row in rows if row["group"] == "board"} == needed
