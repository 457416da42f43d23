"""The pictures: the top with its parts, and the underside, mirrored, with its wires."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from maker.board import hat
from maker.board.hat import HOLES, Point
from maker.board.layout import Board, Placed, Wire
from maker.board.netlist import GND, SUPPLIES, V3, V5, Kind
from maker.wiring import BLUE, BROWN, GREEN, GREY, INK, ORANGE, PURPLE, RED, TEAL

SCALE = 15  # pixels to the millimetre
MARGIN = 7.0  # mm
_COLOURS = {GND: INK, V3: ORANGE, V5: RED}
_SIGNALS = BLUE, GREEN, PURPLE, TEAL, BROWN
_BOARD, _COPPER, _SOLDER = "#f3f5ef", "#e6cfa8", "#77808a"
_PLUG, _RESISTOR, _PLASTIC = "#cfe3fa", "#ffe9a8", "#40454b"
_SLEEVE, _DONE = "#8fd694", "#b4bac1"

# Where each connector's name stands, from the middle of its body, and whether it reads upward.
_NAMES: dict[str, tuple[Point, bool]] = {
    "Seats": ((0, -2.4), False),
    "OLED": ((-1.3, -2.4), False),
    "Dial": ((0, -2.4), False),
    "Ring": ((0, -4.9), False),
    "Gold lamp": ((-1.2, -6.2), False),
    "Silver lamp": ((1.2, -6.2), False),
    **dict.fromkeys(("Back", "Buzzer", "Gold", "Silver"), ((0, -5.4), True)),
}


@dataclass
class _Canvas:
    """Takes the board's millimetres. Mirroring moves words, but leaves them readable."""

    mirrored: bool
    shapes: list[str] = field(default_factory=list)

    def pixel(self, at: Point) -> tuple[int, int]:
        x = hat.WIDTH - at[0] if self.mirrored else at[0]
        # The nudge keeps a half pixel from rounding differently on another machine.
        across, down = (x + MARGIN) * SCALE + 1e-4, (hat.HEIGHT + MARGIN - at[1]) * SCALE + 1e-4
        return round(across), round(down)

    def _points(self, points: Iterable[Point]) -> str:
        return " ".join("{},{}".format(*self.pixel(each)) for each in points)

    def line(self, points: Iterable[Point], colour: str, width: float) -> None:
        style = f'fill="none" stroke="{colour}" stroke-width="{width * SCALE:g}"'
        self.shapes.append(f'<polyline points="{self._points(points)}" {style}/>')

    def polygon(self, points: Iterable[Point], fill: str, edge: str = INK) -> None:
        style = f'fill="{fill}" stroke="{edge}"'
        self.shapes.append(f'<polygon points="{self._points(points)}" {style}/>')

    def box(self, one: Point, other: Point, fill: str, edge: str = GREY) -> None:
        self.polygon([one, (other[0], one[1]), other, (one[0], other[1])], fill, edge)

    def dot(self, at: Point, radius: float, fill: str, edge: str = "none") -> None:
        x, y = self.pixel(at)
        style = f'fill="{fill}" stroke="{edge}"'
        self.shapes.append(f'<circle cx="{x}" cy="{y}" r="{radius * SCALE:g}" {style}/>')

    def text(
        self, at: Point, words: object, colour: str = INK, size: int = 14, upward: bool = False
    ) -> None:
        x, y = self.pixel(at)
        turn = f' transform="rotate(-90 {x} {y})"' if upward else ""
        style = f'fill="{colour}" font-size="{size}"{turn}'
        self.shapes.append(f'<text x="{x}" y="{y + size // 3}" {style}>{words}</text>')

    def svg(self) -> str:
        width, height = (hat.WIDTH + 2 * MARGIN) * SCALE, (hat.HEIGHT + 2 * MARGIN) * SCALE
        start = (
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width:g} {height:g}" '
            'font-family="sans-serif" text-anchor="middle" stroke-linecap="round" '
            'stroke-linejoin="round">'
        )
        paper = '<rect width="100%" height="100%" fill="white"/>'
        return "\n".join([start, paper, *self.shapes, "</svg>\n"])


def _blank(canvas: _Canvas, title: str) -> None:
    canvas.text((hat.WIDTH / 2, hat.HEIGHT + 4.6), title, size=20)
    canvas.box((0, 0), (hat.WIDTH, hat.HEIGHT), _BOARD, INK)
    for one, other in hat.SLOTS:
        canvas.box(one, other, "white")
    for mount in hat.MOUNTS:
        canvas.dot(mount, hat.SPACER_RADIUS, "none", GREY)
        canvas.dot(mount, 1.4, "white", INK)
    for rail in hat.RAILS:
        ends = [(hat.column_x(rail.columns[end]), rail.y) for end in (0, -1)]
        canvas.line(ends, _COPPER, 0.8)
    for column in hat.COLUMNS:
        for first, last in ("AE", "FJ"):
            if f"{first}{column}" in HOLES:
                canvas.line([HOLES[f"{row}{column}"].at for row in (first, last)], _COPPER, 0.6)
    for hole in HOLES.values():
        canvas.dot(hole.at, 0.65, "white", "#c9a66b")


def _legends(canvas: _Canvas) -> None:
    for column in hat.COLUMNS:
        for y in (-1.5, hat.HEIGHT + 1.3):
            canvas.text((hat.column_x(column), y), column, size=16)
    canvas.text((hat.WIDTH / 2, -3.8), "Columns", GREY)
    for row, y in (hat.UPPER_ROWS | hat.LOWER_ROWS).items():
        for x in (-1.6, hat.WIDTH + 1.6):
            canvas.text((x, y), row, size=16)
    for rail in hat.RAILS:
        for x in (-3.4, hat.WIDTH + 3.4):
            canvas.text((x, rail.y), rail.name, _COLOURS[rail.net], 15)
    for label in hat.PADS:
        canvas.text((HOLES[f"pad {label}"].at[0], hat.PAD_Y + 1.3), label, size=12)
    for number, pin in enumerate(hat.HEADER_PINS, 1):
        canvas.dot(HOLES[pin].at, 0.85, _SOLDER)
        canvas.text(HOLES[pin].at, number, "white", 13)


def _resistor(canvas: _Canvas, placed: Placed) -> None:
    body, part = placed.body, placed.part
    canvas.line(placed.path, _SOLDER, 0.4)
    if placed.bends:
        canvas.line([body.point(body.length / 2, 0), *placed.bends], _SLEEVE, 0.6)
    for hole in placed.holes:
        if hole not in hat.HEADER_PINS:
            canvas.dot(HOLES[hole].at, 0.55, _SOLDER)
    canvas.polygon(body.corners, _RESISTOR)
    upward = abs(body.along[1]) > abs(body.along[0])
    canvas.text(body.centre, f"{part.name}: {part.value}", upward=upward)


def _connector(canvas: _Canvas, placed: Placed) -> None:
    canvas.polygon(placed.body.corners, _PLUG, BLUE)
    for lead, hole in placed.leads:
        canvas.text(HOLES[hole].at, lead.name, _COLOURS.get(lead.net or "", INK), 13)
    (dx, dy), upward = _NAMES[placed.part.name]
    x, y = placed.body.centre[0] + dx, placed.body.centre[1] + dy
    half = len(placed.part.name) * 0.3 + 0.2
    wide, tall = (0.8, half) if upward else (half, 0.8)
    canvas.box((x - wide, y - tall), (x + wide, y + tall), _BOARD, "none")
    canvas.text((x, y), placed.part.name, BLUE, 16, upward)


def _transistor(canvas: _Canvas, placed: Placed) -> None:
    body = placed.body
    side = [(2.4, -1.85), (2.4, -0.4), (2.1, 0.6), (1.5, 1.3), (0.7, 1.75)]
    outline = [*side, *((-forward, left) for forward, left in reversed(side))]
    canvas.polygon([body.point(*each) for each in outline], _PLASTIC)
    for lead, hole in placed.leads:
        canvas.dot(HOLES[hole].at, 0.7, "white", INK)
        canvas.text(HOLES[hole].at, lead.name[0].upper())
    canvas.text(body.point(0, 0.85), placed.part.name, "white")


def _shifter(canvas: _Canvas, placed: Placed) -> None:
    body = placed.body
    canvas.polygon(body.corners, _PLASTIC)
    canvas.dot(body.point(-body.length / 2, 0), 1.1, _BOARD)
    canvas.text(body.centre, f"{placed.part.name}: {placed.part.value}", "white", 18)
    for leg, hole in enumerate(placed.holes, 1):
        canvas.dot(HOLES[hole].at, 0.8, "white")
        canvas.text(HOLES[hole].at, leg)


def _slab(canvas: _Canvas, placed: Placed) -> None:
    """The resistor network or the capacitor."""
    part = placed.part
    canvas.polygon(placed.body.corners, _PLASTIC)
    words = f"{part.name}: {part.value}"
    canvas.text(placed.body.centre, words, "white", 15 if part.kind is Kind.NETWORK else 12)
    if part.kind is Kind.NETWORK:
        canvas.dot(placed.path[0], 0.5, "white")


def _top(board: Board) -> str:
    canvas = _Canvas(mirrored=False)
    _blank(canvas, "The top, with the parts. Blue boxes are pin headers.")
    draw = {
        Kind.RESISTOR: _resistor,
        Kind.CONNECTOR: _connector,
        Kind.TRANSISTOR: _transistor,
        Kind.SHIFTER: _shifter,
    }
    for placed in board.parts:
        draw.get(placed.part.kind, _slab)(canvas, placed)
    _legends(canvas)
    return canvas.svg()


def _colour(number: int, wire: Wire) -> str:
    return _COLOURS.get(wire.net, _SIGNALS[number % len(_SIGNALS)])


def _underside(board: Board, supplies: bool) -> str:
    canvas = _Canvas(mirrored=True)
    which = "supply" if supplies else "signal"
    _blank(canvas, f"The underside, mirrored, with the {which} wires numbered at both ends.")
    canvas.box((7.1, 49.96), (57.9, 55.04), _PLASTIC)
    _legends(canvas)
    for placed in board.parts:
        for hole in placed.holes:
            if hole not in hat.HEADER_PINS:
                canvas.dot(HOLES[hole].at, 0.65, _DONE)
    shown = []
    for number, wire in enumerate(board.wires, 1):
        ends = HOLES[wire.start].at, HOLES[wire.end].at
        if (wire.net in SUPPLIES) == supplies:
            canvas.line(ends, "white", 0.55)
            canvas.line(ends, _colour(number, wire), 0.3)
            shown += [(end, number, _colour(number, wire)) for end in ends]
        elif wire.net in SUPPLIES:
            canvas.line(ends, _DONE, 0.3)
            for end in ends:
                canvas.dot(end, 0.65, _DONE)
    for end, number, colour in shown:
        canvas.dot(end, 0.85, colour, "white")
        canvas.text(end, number, "white")
    return canvas.svg()


def pictures(board: Board) -> dict[str, str]:
    """Each file's name and its text."""
    return {
        "top.svg": _top(board),
        "underside-supplies.svg": _underside(board, supplies=True),
        "underside-signals.svg": _underside(board, supplies=False),
    }
