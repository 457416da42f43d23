"""The round band of spaces on the track sheet, and their symbols. Lengths are millimetres."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from math import cos, degrees, pi, radians, sin
from typing import Literal

from msgspec import Struct
from reportlab.pdfgen.canvas import Canvas

from companion.games.race.board import Space, Track
from companion.typesetting.paper import text_width, write

Point = tuple[float, float]

NARROWEST_CELL = 5.0  # below this the band moves outwards, and its lines lead back to the LEDs
SMALLEST_SYMBOL, LARGEST_SYMBOL = 4.0, 8.0
TOP_MARK = 4.0

# Outlines in a square from -1 to 1.
ARROW = ((-0.9, 0.2), (0.1, 0.2), (0.1, 0.6), (0.9, 0), (0.1, -0.6), (0.1, -0.2), (-0.9, -0.2))
BOLT = ((0.5, 1), (-0.6, -0.15), (-0.08, -0.15), (-0.45, -1), (0.6, 0.25), (0.08, 0.25))
BASKET = ((-0.25, -0.6), (0.25, -0.6), (0.2, -1), (-0.2, -1))
POINTER = ((-0.9, 1), (0.9, 1), (0, -1))


def draw_symbol(
    canvas: Canvas, kind: Space | Literal["top"], x: float, y: float, size: float
) -> None:
    canvas.saveState()
    canvas.translate(x, y)
    canvas.scale(size / 2, size / 2)
    canvas.setLineWidth(0.12)
    match kind:
        case "forward":
            _polygon(canvas, ARROW, filled=False)
        case "back":
            canvas.circle(0, 0, 1, stroke=0, fill=1)
            canvas.setFillGray(1)
            _polygon(canvas, [(-0.8 * across, 0.9 * up) for across, up in ARROW])
        case "sun":
            canvas.circle(0, 0, 0.45)
            for ray in range(8):
                canvas.line(*_polar(0.65, 45 * ray), *_polar(1, 45 * ray))
        case "lightning":
            _polygon(canvas, BOLT)
        case "deflated":  # a balloon that pauses
            envelope = [_polar(0.7, angle) for angle in range(-130, 131, 13)]
            corners = [(across, up + 0.25) for across, up in envelope]
            _polygon(canvas, [*corners, BASKET[1], BASKET[0]], filled=False)
            for left in (-0.3, 0.08):
                canvas.rect(left, -0.15, 0.22, 0.75, stroke=0, fill=1)
            _polygon(canvas, BASKET)
        case "top":
            _polygon(canvas, POINTER)
    canvas.restoreState()


def _polygon(canvas: Canvas, corners: Sequence[Point], filled: bool = True) -> None:
    path = canvas.beginPath()
    path.moveTo(*corners[0])
    for corner in corners[1:]:
        path.lineTo(*corner)
    path.close()
    canvas.drawPath(path, stroke=not filled, fill=filled)


def _polar(radius: float, angle: float) -> Point:
    """Angles are degrees clockwise from twelve o'clock."""
    return radius * sin(radians(angle)), radius * cos(radians(angle))


@contextmanager
def _at(canvas: Canvas, radius: float, angle: float, turn: float) -> Iterator[None]:
    """Draw about a point, turned clockwise by `turn`."""
    canvas.saveState()
    canvas.translate(*_polar(radius, angle))
    canvas.rotate(-turn)
    yield
    canvas.restoreState()


class Band(Struct, frozen=True):
    """From the hole outwards: a dot for each LED, a symbol, a number, the twelve o'clock mark."""

    track: Track
    positions: tuple[range, ...]  # the LEDs of each, from the start to the goal
    leds: int
    hole: float  # its radius

    @property
    def inner(self) -> float:
        """Where the symbols begin."""
        return max(self.hole + 2, NARROWEST_CELL / self._radians_each)

    @property
    def _radians_each(self) -> float:
        return 2 * pi * len(self.positions[1]) / self.leds

    @property
    def symbol(self) -> float:
        return min(LARGEST_SYMBOL, max(SMALLEST_SYMBOL, 0.8 * self.inner * self._radians_each))

    @property
    def outer(self) -> float:
        return self.inner + self.symbol + 6.5

    @property
    def reach(self) -> float:
        return self.outer + TOP_MARK

    def draw(self, canvas: Canvas, names: Mapping[str, str]) -> None:
        """About the canvas's origin."""
        canvas.setDash([1.5, 1])
        canvas.circle(0, 0, self.hole)
        canvas.setDash([])
        write(canvas, 0, 0, names["cut"], 3.4, room=1.7 * self.hole, centred=True)
        draw_symbol(canvas, "top", 0, self.outer + TOP_MARK / 2, TOP_MARK - 0.5)
        start, *spaces, goal = self.positions
        if 0 not in start:
            canvas.line(0, self.hole, 0, self.outer + 1)
        self._draw_bay(canvas, start, names["start"])
        self._draw_bay(canvas, goal, names["goal"])
        for number, (space, leds) in enumerate(zip(self.track, spaces, strict=True), 1):
            self._draw_space(canvas, leds, space, number)

    def _draw_cell(self, canvas: Canvas, leds: range) -> float:
        """Returns the angle of its middle."""
        pitch, outer = 360 / self.leds, self.outer
        first, last = (leds.start - 0.5) * pitch, (leds.stop - 0.5) * pitch
        for angle in (first, last):
            canvas.line(*_polar(self.hole, angle), *_polar(outer, angle))
        canvas.arc(-outer, -outer, outer, outer, 90 - last, last - first)
        for led in leds:
            canvas.circle(*_polar(self.hole + 1, led * pitch), 0.4, stroke=0, fill=1)
        return (first + last) / 2

    def _draw_space(self, canvas: Canvas, leds: range, space: Space, number: int) -> None:
        angle = self._draw_cell(canvas, leds)
        # Arrows follow the track. The rest stands upright, so that 6 and 9 cannot be confused.
        turn = angle if space in ("forward", "back") else 0
        with _at(canvas, self.inner + self.symbol / 2, angle, turn):
            draw_symbol(canvas, space, 0, 0, self.symbol)
        with _at(canvas, self.outer - 3.2, angle, 0):
            room = min(5.2, 0.85 * (self.outer - 3) * self._radians_each)
            write(canvas, 0, 0, str(number), 3.4, room=room, bold=True, centred=True)

    def _draw_bay(self, canvas: Canvas, leds: range, name: str) -> None:
        """The name runs along the band, or across it where that has more room."""
        angle = self._draw_cell(canvas, leds)
        depth, middle = self.outer - self.inner, (self.inner + self.outer) / 2
        along = 0.85 * middle * 2 * pi * len(leds) / self.leds
        if along < depth:
            with _at(canvas, middle - 0.3, angle, angle - 90 if angle < 180 else angle + 90):
                size = min(3.6, 0.8 * along)
                write(canvas, 0, 0, name, size, room=depth - 0.6, bold=True, centred=True)
            return
        size = 5 * min(1, along / max(along, text_width(name, 5, bold=True)))
        run = -text_width(name, size, bold=True) / 2
        for letter in name:
            width = text_width(letter, size, bold=True)
            where = angle + degrees((run + width / 2) / middle)
            with _at(canvas, middle, where, where):
                write(canvas, 0, 0, letter, size, room=along, bold=True, centred=True)
            run += width
