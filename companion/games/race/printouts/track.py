"""A sheet with the race track on it, to lay round the ring."""

from collections.abc import Mapping
from itertools import pairwise
from math import ceil, hypot, pi
from typing import get_args

from reportlab.pdfgen.canvas import Canvas

from companion.errors import Mistake
from companion.games.race.board import Board, Space
from companion.games.race.printouts.track_band import Band, draw_symbol
from companion.games.race.ring_track import track_leds
from companion.typesetting.paper import MARGIN, begin_page, new_canvas, paper_size, write

# Outer diameters in Watterott's board file, github.com/watterott/WS2812-Ring. Makers differ:
# Adafruit's rings of 12, 16 and 24 measure 37, 44.5 and 66 mm.
USUAL_DIAMETERS = {12: 50.0, 16: 68.0, 24: 86.0, 32: 104.0, 40: 126.0, 60: 156.0}
LEAST_PITCH = 2.0  # mm; the smallest WS2812 is this wide
LARGEST_DIAMETER = 2000.0  # 160 LEDs of a strip with 30 to the metre make 1700
HEADING = 12.0
LEGEND = 40.0
RULER = 12.0


def usual_diameter(leds: int) -> float:
    """A guess at a ring's outer diameter in mm, between the known ones or in step with them."""
    for (fewer, smaller), (more, larger) in pairwise(USUAL_DIAMETERS.items()):
        if fewer <= leds <= more:
            return float(round(smaller + (larger - smaller) * (leds - fewer) / (more - fewer)))
    nearest = min(USUAL_DIAMETERS, key=lambda count: abs(count - leds))
    return float(round(USUAL_DIAMETERS[nearest] * leds / nearest))


def track_sheet(
    board: Board, leds: int, diameter_mm: float, names: Mapping[str, str], paper: str
) -> bytes:
    """The PDF. `names` comes from `track_words`."""
    width, height = (side - 2 * MARGIN for side in paper_size(paper))
    band = _band(board, leds, diameter_mm)
    title = f"{names['title']}: {board.name}" if board.name else names["title"]
    canvas = new_canvas(paper, title)
    free = height - HEADING - LEGEND - RULER

    _begin(canvas, names)
    write(canvas, 0, height - 3, title, 5, room=width, bold=True)
    ring = names["ring"].format(leds=leds, diameter=f"{diameter_mm:g}")
    write(canvas, 0, height - 9, ring, 3.2, room=width)
    _draw_legend(canvas, names, width)
    canvas.translate(width / 2, RULER + LEGEND + free / 2)
    if 2 * band.outer <= width and 2 * band.reach <= free:
        band.draw(canvas, names)
        canvas.showPage()
    else:
        parts = _parts(band, width, height - RULER - HEADING)
        write(canvas, 0, free / 2 - 5, names["join"], 3.2, room=width, centred=True)
        _draw_plan(canvas, band, names, parts, min(width, free - 24))
        canvas.showPage()
        for number, part in enumerate(parts, 1):
            _begin(canvas, names)
            heading = f"{number}/{len(parts)}  {title}"
            write(canvas, 0, height - 3, heading, 4, room=width, bold=True)
            canvas.translate(width / 2, (RULER + height - HEADING) / 2 + 3)
            _draw_part(canvas, band, names, part)
            canvas.showPage()
    return bytes(canvas.getpdfdata())


def _band(board: Board, leds: int, diameter: float) -> Band:
    spaces = len(board.track)
    positions = track_leds(leds, spaces, len(board.balloons))
    if positions is None:
        raise Mistake(
            f"a ring of {leds} LEDs is too small for {spaces} spaces, start and goal; "
            f"use a ring of at least {spaces + 2} LEDs, or a shorter board"
        )
    least = ceil(leds * LEAST_PITCH / pi)
    if not least <= diameter <= LARGEST_DIAMETER:
        raise Mistake(
            f"a ring of {leds} LEDs cannot be {diameter:g} mm across; "
            f"give its outer diameter in millimetres, from {least} to {LARGEST_DIAMETER:g}"
        )
    return Band(board.track, positions, leds, diameter / 2)


def _begin(canvas: Canvas, names: Mapping[str, str]) -> None:
    """A page, with its origin inside the margin and its own ruler."""
    begin_page(canvas)
    canvas.translate(MARGIN, MARGIN)
    canvas.line(0, 0, 100, 0)
    for mark in range(0, 101, 5):
        canvas.line(mark, 0, mark, 3 if mark % 50 == 0 else 2 if mark % 10 == 0 else 1)
    write(canvas, 0, 6, names["scale"], 3, room=180)


def _draw_legend(canvas: Canvas, names: Mapping[str, str], width: float) -> None:
    y = RULER + LEGEND - 5
    for space in get_args(Space):
        draw_symbol(canvas, space, 3, y, 5.5)
        write(canvas, 9, y, names[space], 3.4, room=34, bold=True)
        write(canvas, 46, y, names[f"{space}_rule"], 3.4, room=width - 46)
        y -= 7
    draw_symbol(canvas, "top", 3, y, 4)
    write(canvas, 9, y, names["top"], 3.4, room=width - 9)


Part = tuple[float, float, float, float]
"""What one page shows: left, bottom, width and height, from the ring's centre."""


def _parts(band: Band, most_width: float, most_height: float) -> list[Part]:
    """Equal parts in reading order, without those that the track does not touch."""
    side = 2 * band.reach
    columns, rows = ceil(side / (most_width - 6)), ceil(side / most_height)
    width, height = side / columns, side / rows
    parts = []
    for row in range(rows):
        for column in range(columns):
            left, bottom = column * width - band.reach, band.reach - (row + 1) * height
            right, top = left + width, bottom + height
            nearest = hypot(max(left, 0, -right), max(bottom, 0, -top))
            farthest = hypot(max(-left, right), max(-bottom, top))
            if nearest < band.reach and farthest > band.hole:
                parts.append((left, bottom, width, height))
    return parts


def _draw_plan(
    canvas: Canvas, band: Band, names: Mapping[str, str], parts: list[Part], side: float
) -> None:
    """The whole in small and grey, with each part's number."""
    shrink = min(side, 130) / (2 * band.reach)
    canvas.scale(shrink, shrink)
    canvas.setStrokeGray(0.65)
    canvas.setFillGray(0.65)
    band.draw(canvas, {**names, "cut": ""})
    canvas.setStrokeGray(0)
    canvas.setFillGray(0)
    canvas.setLineWidth(0.25 / shrink)
    for number, (left, bottom, width, height) in enumerate(parts, 1):
        canvas.rect(left, bottom, width, height)
        x, y = left + width / 2, bottom + height / 2
        write(canvas, x, y, str(number), 6 / shrink, room=width, bold=True, centred=True)


def _draw_part(canvas: Canvas, band: Band, names: Mapping[str, str], part: Part) -> None:
    left, bottom, width, height = part
    canvas.translate(-left - width / 2, -bottom - height / 2)
    # The frame's lines run on past its corners, to show the later cuts once the first is made.
    for x in (left, left + width):
        canvas.line(x, bottom - 3, x, bottom + height + 3)
    for y in (bottom, bottom + height):
        canvas.line(left - 3, y, left + width + 3, y)
    frame = canvas.beginPath()
    frame.rect(*part)
    canvas.clipPath(frame, stroke=0)
    band.draw(canvas, names)
