"""The circuit: every part on the board, and the net that each of its leads belongs to."""

from dataclasses import dataclass
from enum import Enum

from hardware.wiring import I2C_PINS, Pins
from maker.wiring import HEADER, RING_DATA

GND, V3, V5 = "GND", "3.3 V", "5 V"
SUPPLIES = GND, V3, V5
PULL_UP_OHMS = 4700
SERIES_OHMS = 1000

# The order of the seats on their plug. It is that of the HAT's pads, so no resistors cross.
SEAT_ORDER = (1, 2, 5, 3, 6, 4, 7, 8)


class Kind(Enum):
    RESISTOR = "Resistor"
    NETWORK = "Resistor network"
    CAPACITOR = "Ceramic capacitor"
    TRANSISTOR = "NPN transistor"
    SHIFTER = "Level shifter"
    CONNECTOR = "Pin header"


@dataclass(frozen=True)
class Lead:
    name: str
    net: str | None  # None for a lead that must stay open


@dataclass(frozen=True)
class Part:
    name: str
    kind: Kind
    value: str
    leads: tuple[Lead, ...]
    ohms: int = 0  # from the first lead to each other one
    purpose: str = ""


def bcm(number: int) -> str:
    return f"BCM {number}"


HEADER_NETS = tuple(each if isinstance(each, str) else bcm(each) for each in HEADER)
"""The net of each header pin, from pin 1 on."""


def in_ohms(ohms: int) -> str:
    return f"{ohms / 1000:g} kΩ" if ohms >= 1000 else f"{ohms} Ω"


def _resistor(name: str, ohms: int, start: str, end: str, purpose: str) -> Part:
    leads = Lead("1", start), Lead("2", end)
    return Part(name, Kind.RESISTOR, in_ohms(ohms), leads, ohms, purpose)


def _connector(name: str, leads: dict[str, str]) -> Part:
    return Part(name, Kind.CONNECTOR, f"{len(leads)} pins", tuple(map(Lead, leads, leads.values())))


def _seats(pins: Pins) -> list[Part]:
    """Each pull-up is on the jack's side, so it forms no divider with the series resistor."""
    tips = {f"tip {seat}": f"seat {seat}" for seat in SEAT_ORDER}
    pull_ups = Lead("dot", V3), *map(Lead, tips, tips.values())
    value = f"8 x {in_ohms(PULL_UP_OHMS)}"
    return [
        *(
            _resistor(f"R{seat}", SERIES_OHMS, f"seat {seat}", bcm(pin), f"Protects seat {seat}")
            for seat, pin in enumerate(pins.seats, 1)
        ),
        Part("RN1", Kind.NETWORK, value, pull_ups, PULL_UP_OHMS, "Pulls the seats up"),
        _connector("Seats", {"GND": GND, **tips}),
    ]


def _ring() -> list[Part]:
    legs: dict[int, str | None] = dict.fromkeys(range(1, 15), GND)
    legs |= {2: bcm(RING_DATA), 3: "shifted data", 6: None, 8: None, 11: None, 14: V5}
    leads = tuple(Lead(f"leg {leg}", net) for leg, net in legs.items())
    supply = Lead("1", V5), Lead("2", GND)
    return [
        Part("U1", Kind.SHIFTER, "74AHCT125", leads, purpose="Lifts the ring's data to 5 V"),
        Part("C1", Kind.CAPACITOR, "100 nF", supply, purpose="Steadies the shifter's supply"),
        _resistor("R9", 330, "shifted data", "ring data", "Protects the ring's first LED"),
        _connector("Ring", {"DIN": "ring data", "5 V": V5, "GND": GND}),
    ]


def _marker(colour: str, switch: int, lamp: int, resistor: str, transistor: str) -> list[Part]:
    base, collector = f"{colour} base", f"{colour} lamp"
    legs = Lead("emitter", GND), Lead("base", base), Lead("collector", collector)
    return [
        _resistor(resistor, 1000, base, bcm(lamp), f"Feeds the base of {transistor}"),
        Part(transistor, Kind.TRANSISTOR, "PN2222A", legs, purpose=f"Switches the {colour} lamp"),
        _connector(colour.title(), {"COM": GND, "NO": bcm(switch)}),
        _connector(f"{colour.title()} lamp", {"−": collector, "+": V5}),
    ]


def netlist(pins: Pins) -> list[Part]:
    sda, scl = map(bcm, I2C_PINS)
    dial = {"SW": bcm(pins.ok), "DT": bcm(pins.dial_b), "CLK": bcm(pins.dial_a)}
    return [
        *_seats(pins),
        *_ring(),
        _connector("OLED", {"SDA": sda, "SCL": scl, "GND": GND, "VCC": V3}),
        _connector("Dial", {"GND": GND, "+": V3, **dial}),
        _connector("Back", {"COM": GND, "NO": bcm(pins.back)}),
        _resistor("R10", 330, "buzzer", bcm(pins.buzzer), "Limits the buzzer's current"),
        _connector("Buzzer", {"−": GND, "+": "buzzer"}),
        *_marker("gold", pins.gold, pins.gold_lamp, "R11", "Q1"),
        *_marker("silver", pins.silver, pins.silver_lamp, "R12", "Q2"),
    ]
