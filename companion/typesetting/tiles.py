"""Drawings at their true size: pages with a ruler, and tiles for what is larger than a page."""

from collections.abc import Callable, Sequence
from math import ceil

from reportlab.pdfgen.canvas import Canvas

from companion.typesetting.paper import MARGIN, begin_page, paper_size, write

HEADING = 12.0
RULER = 12.0
OVERRUN = 3.0  # of a frame's lines, past its corners

Tile = tuple[float, float, float, float]
"""What one page shows: left, bottom, width and height, from the drawing's middle."""

Drawing = Callable[[], None]
"""Draws the whole about the canvas's origin."""


def printable(paper: str) -> tuple[float, float]:
    """The width and the height inside the margins."""
    width, height = paper_size(paper)
    return width - 2 * MARGIN, height - 2 * MARGIN


def begin_ruled_page(canvas: Canvas, caption: str) -> None:
    """Begin a page that has its origin inside the margin, and a ruler."""
    begin_page(canvas)
    canvas.translate(MARGIN, MARGIN)
    canvas.line(0, 0, 100, 0)
    for mark in range(0, 101, 5):
        canvas.line(mark, 0, mark, 3 if mark % 50 == 0 else 2 if mark % 10 == 0 else 1)
    write(canvas, 0, 6, caption, 3, room=180)


def tiles_for(width: float, height: float, paper: str) -> list[Tile]:
    """Equal tiles in reading order, which together cover a drawing of this size."""
    page_width, page_height = printable(paper)
    columns = ceil(width / (page_width - 2 * OVERRUN))
    rows = ceil(height / (page_height - RULER - HEADING))
    across, up = width / columns, height / rows
    return [
        (column * across - width / 2, height / 2 - (row + 1) * up, across, up)
        for row in range(rows)
        for column in range(columns)
    ]


def draw_plan(canvas: Canvas, draw: Drawing, tiles: Sequence[Tile], shrink: float) -> None:
    """Draw the whole in small and grey, with each tile's number."""
    canvas.scale(shrink, shrink)
    canvas.setStrokeGray(0.65)
    canvas.setFillGray(0.65)
    draw()
    canvas.setStrokeGray(0)
    canvas.setFillGray(0)
    canvas.setLineWidth(0.25 / shrink)
    for number, (left, bottom, width, height) in enumerate(tiles, 1):
        canvas.rect(left, bottom, width, height)
        x, y = left + width / 2, bottom + height / 2
        write(canvas, x, y, str(number), 6 / shrink, room=width, bold=True, centred=True)


def add_tile_pages(
    canvas: Canvas, draw: Drawing, tiles: Sequence[Tile], *, paper: str, title: str, caption: str
) -> None:
    """A numbered page for each tile, with a ruler that has this caption."""
    width, height = printable(paper)
    for number, tile in enumerate(tiles, 1):
        begin_ruled_page(canvas, caption)
        write(canvas, 0, height - 3, f"{number}/{len(tiles)}  {title}", 4, room=width, bold=True)
        canvas.translate(width / 2, (RULER + height - HEADING) / 2 + OVERRUN)
        _clip_to_frame(canvas, tile)
        draw()
        canvas.showPage()


def _clip_to_frame(canvas: Canvas, tile: Tile) -> None:
    left, bottom, width, height = tile
    canvas.translate(-left - width / 2, -bottom - height / 2)
    # The frame's lines run on past its corners, to show the later cuts once the first is made.
    for x in (left, left + width):
        canvas.line(x, bottom - OVERRUN, x, bottom + height + OVERRUN)
    for y in (bottom, bottom + height):
        canvas.line(left - OVERRUN, y, left + width + OVERRUN, y)
    frame = canvas.beginPath()
    frame.rect(*tile)
    canvas.clipPath(frame, stroke=0)
