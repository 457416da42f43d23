"""Drawing boards for It's a Balloon!?, with a grid of symbols to steer by."""

import re
from collections.abc import Mapping

from msgspec import Struct
from reportlab.lib.units import mm
from reportlab.lib.utils import simpleSplit
from reportlab.pdfgen.canvas import Canvas

from companion.typesetting.paper import (
    MARGIN,
    begin_page,
    font,
    new_canvas,
    paper_size,
    text_width,
    write,
)

# Outlines as in SVG (move, line, curve, close), from -10 to 10 with y upwards. None is a simple
# form or a word of our decks.
SYMBOLS: Mapping[str, str] = {
    "moon": "M4 9 C-3 11 -8 6 -8 0 C-8 -8 2 -13 8 -6 C-2 -8 -6 4 4 9 Z",
    "key": "M-2 1.5 C-3 6.5 -10 5.5 -10 0 C-10 -5.5 -3 -6.5 -2 -1.5 L3 -1.5 L3 -5 L5.5 -5 "
    "L5.5 -1.5 L7.5 -1.5 L7.5 -5 L10 -5 L10 1.5 Z "
    "M-8 0 C-8 2 -5 2 -5 0 C-5 -2 -8 -2 -8 0 Z",
    "leaf": "M-6 -6 C-10 4 -1 9 9 9 C9 -1 4 -10 -6 -6 Z M-9 -9 L5 5 "
    "M-3 -3 L-3.5 2.5 M-3 -3 L2.5 -3.5 M1 1 L0.7 5 M1 1 L5 0.7",
    "anchor": "M0 6 C-2.7 6 -2.7 10 0 10 C2.7 10 2.7 6 0 6 L0 -9 M-4.5 3.5 L4.5 3.5 "
    "M-8 -2 C-6 -11.3 6 -11.3 8 -2 M-9.5 -5 L-8 -2 L-4.8 -3.5 M9.5 -5 L8 -2 L4.8 -3.5",
    "sock": "M0 10 L7 10 L7 0 C9 -4 6 -6 3 -6.5 L-4 -9.5 C-9 -11 -10.5 -5 -6 -3.5 L0 0 Z "
    "M0 7 L7 7 M7 0 C4 0 2 -3 3 -6.5 M-6 -3.5 C-4 -5 -3.5 -7 -4 -9.5",
    "lips": "M-10 0 C-6 3 -3 7.5 0 4 C3 7.5 6 3 10 0 C5 -8 -5 -8 -10 0 Z "
    "M-10 0 C-4 1 -3 -0.7 0 -0.7 C3 -0.7 4 1 10 0",
    "drop": "M0 10 C2 5 6.5 1 6.5 -3.5 C6.5 -11.5 -6.5 -11.5 -6.5 -3.5 C-6.5 1 -2 5 0 10 Z "
    "M-4 -3.5 C-4 -5.5 -2.5 -7 -1 -7",
    "crown": "M-7.5 -7 L-10 5 L-4.5 0 L0 8 L4.5 0 L10 5 L7.5 -7 Z M-8.1 -4 L8.1 -4",
    "cloud": "M-6 -5.5 C-11 -5.5 -11 1.5 -6 1.5 C-6 8 3 8.5 4 2.5 C11 4 12 -5.5 6 -5.5 Z",
    "bone": "M-5 2 L5 2 C6 8 13 3.5 8.5 0 C13 -3.5 6 -8 5 -2 L-5 -2 "
    "C-6 -8 -13 -3.5 -8.5 0 C-13 3.5 -6 8 -5 2 Z",
    "tulip": "M0 0 C-5 0 -6 5 -5 9.5 L-2 6.5 L0 10 L2 6.5 L5 9.5 C6 5 5 0 0 0 L0 -10 "
    "C1 -5 4 -3 7.5 -2.5 C7 -7 4 -9.5 0 -10 C-1 -5 -4 -3 -7.5 -2.5 C-7 -7 -4 -9.5 0 -10",
    "tooth": "M0 7.5 C9 12.5 9.5 3 6.5 -1 C6 -12 2.5 -11 2 -5 C1.5 -1.5 -1.5 -1.5 -2 -5 "
    "C-2.5 -11 -6 -12 -6.5 -1 C-9.5 3 -9 12.5 0 7.5 Z",
    "star": "M0 9.5 L2.4 2.7 L9.5 2.6 L3.8 -1.7 L5.9 -8.6 L0 -4.5 L-5.9 -8.6 L-3.8 -1.7 "
    "L-9.5 2.6 L-2.4 2.7 Z",
    "bell": "M-8.5 -6 C-3 -1 -8 8 0 8 C8 8 3 -1 8.5 -6 Z M-2.3 -6 C-2.3 -10 2.3 -10 2.3 -6 "
    "M-1.3 8 C-1.3 10.5 1.3 10.5 1.3 8",
    "pear": "M0 6.5 C4.5 6.5 2.5 2 5.5 -1.5 C9 -6 5 -10 0 -9.5 C-5 -10 -9 -6 -5.5 -1.5 "
    "C-2.5 2 -4.5 6.5 0 6.5 Z M0 6.5 C0 8 1 9.5 2.5 10",
    "lightning": "M0 10 L-6 -1.5 L-1 -1.5 L-3.5 -10 L6.5 2.5 L1.5 2.5 L5.5 10 Z",
    "shell": "M-3 -5.5 L-10 1 C-10 4 -8.5 5.5 -6.5 5.5 C-6 8 -4 8.5 -2.3 7.7 C-1 9.5 1 9.5 2.3 7.7 "
    "C4 8.5 6 8 6.5 5.5 C8.5 5.5 10 4 10 1 L3 -5.5 L4.5 -8.5 L-4.5 -8.5 Z "
    "M-6.5 5.5 L-1.8 -4.5 M-2.3 7.7 L-0.6 -4.5 M2.3 7.7 L0.6 -4.5 M6.5 5.5 L1.8 -4.5",
    "heart": "M0 -8.5 C-4 -4 -9 -1 -9 3.5 C-9 9 -2 10 0 4.5 C2 10 9 9 9 3.5 C9 -1 4 -4 0 -8.5 Z",
    "flag": "M-7 -10 L-7 9 C-2 12 3 5 9 8 L9 -1 C3 -4 -2 3 -7 0",
    "acorn": "M-7 2 C-7 9 7 9 7 2 Z M0 7.2 L1.5 10 M-5.5 2 C-6.5 -5 -3 -8 0 -9.5 "
    "C3 -8 6.5 -5 5.5 2 M-4 2.5 L-2 6 M-1 2.5 L1 6 M2 2.5 L3.6 5.3",
    "paw": "M0 0 C4 0 9 -9 3.5 -8.5 C1 -7.7 -1 -7.7 -3.5 -8.5 C-9 -9 -4 0 0 0 Z "
    "M-3 2.5 C-6 2.5 -6 9 -3 9 C0 9 0 2.5 -3 2.5 Z M3 2.5 C6 2.5 6 9 3 9 C0 9 0 2.5 3 2.5 Z "
    "M-7 -2.5 C-10 -3 -11 3 -8.3 3 C-5.5 3 -4.5 -2 -7 -2.5 Z "
    "M7 -2.5 C10 -3 11 3 8.3 3 C5.5 3 4.5 -2 7 -2.5 Z",
    "note": "M0 -6 C0 -10 -7.5 -11 -7.5 -7 C-7.5 -3.5 0 -2 0 -6 Z "
    "M0 -6 L0 10 C1 6 9 6 6 -1 C6 3 3 4 0 5",
    "clover": "M0 1 C-9 7 -2 12.5 0 8 C2 12.5 9 7 0 1 C6 10 11.5 3 7 1 C11.5 -1 6 -8 0 1 "
    "C9 -5 2 -10.5 0 -6 C-2 -10.5 -9 -5 0 1 C-6 -8 -11.5 -1 -7 1 C-11.5 3 -6 10 0 1 "
    "M0 1 C3 -2 5 -5 7.5 -10",
    "puzzle piece": "M-8 -9 L-8 4 L-3 4 C-7.5 11.5 4.5 11.5 0 4 L5 4 L5 -1 "
    "C11.5 3.5 11.5 -8.5 5 -4 L5 -9 L0 -9 C4.5 -2 -7.5 -2 -3 -9 Z",
    "bird": "M10 4 L7 5.5 C6 9.5 0 9 0 3 C-3 1 -7 2 -10 4 C-8 -8 7 -9 7 2.7 Z "
    "M-1 -5.3 L-1 -9 L0.8 -9 M2 -4.8 L2.5 -9 L4.3 -9 M-4 -0.5 C-2 -3.5 2 -3 2.5 0 "
    "M4 5 C4 5.8 4.8 5.8 4.8 5 C4.8 4.4 4 4.4 4 5 Z",
    "moustache": "M0 2 C4 7 6 -2 10 2.5 C10 -5 3 -5 0 -1 C-3 -5 -10 -5 -10 2.5 C-6 -2 -4 7 0 2 Z",
    "banana": "M6 9 L8 9 L8 5.5 C11 -6 -2 -11 -10 -4.5 L-9.5 -3 C-2 -4 4 -1 6 5.5 Z "
    "M-7 -4.7 C0 -6.5 6 -3 7 3",
    "flame": "M0 10 C1 6 -4 4 -3.5 -0.5 C-5 0.5 -5.5 2 -5.5 3.5 C-10 -4 -6 -10 0 -10 "
    "C7 -10 9 -3 6 3 C5.5 1.5 5 1 4 0.5 C5 5 3 8 0 10 Z "
    "M0 -10 C-4 -8 -2 -5 0.5 -2.5 C1 -5 4.5 -7.5 0 -10",
}
"""Row by row, from the top left."""

COLUMNS = 7
ROWS = len(SYMBOLS) // COLUMNS
SYMBOL_SIZE = 8.0
GREY = 0.66  # pale beside a pencil stroke, yet a home printer keeps it
REMINDER = 11.5
ANSWER = 10.0
# Across and down alike, so that four neighbours make a square; four boards just fit on a page.
PITCH = 17.75
WIDTH = COLUMNS * PITCH
HEIGHT = REMINDER + ROWS * PITCH + ANSWER
GUTTER = 4.0  # between a board and a line to cut along
_SMALL_TYPE = 2.6


class BoardWords(Struct, frozen=True):
    title: str
    answer: str  # labels the line for the guess
    allowed: tuple[str, str]  # a heading and its text
    forbidden: tuple[str, str]


def drawing_boards(count: int, words: BoardWords, paper: str, per_page: int = 4) -> bytes:
    """The PDF. Four boards share a page that lies on its side, and two larger an upright one."""
    width, height = paper_size(paper)
    canvas = new_canvas(paper, words.title)
    if per_page == 4:
        width, height = height, width
        canvas.setPageSize((width * mm, height * mm))
    scale = 1.0 if per_page == 4 else (height / 2 - MARGIN - GUTTER) / HEIGHT
    lefts = [width / 2 - GUTTER - WIDTH, width / 2 + GUTTER]
    if per_page == 2:
        lefts = [(width - scale * WIDTH) / 2]
    bottoms = [height / 2 + GUTTER, height / 2 - GUTTER - scale * HEIGHT]
    corners = [(left, bottom) for bottom in bottoms for left in lefts]
    for first in range(0, count, per_page):
        begin_page(canvas)
        canvas.setDash(2, 2)
        canvas.line(MARGIN, height / 2, width - MARGIN, height / 2)
        if per_page == 4:
            canvas.line(width / 2, MARGIN, width / 2, height - MARGIN)
        canvas.setDash()
        for corner in corners[: count - first]:
            canvas.saveState()
            canvas.translate(*corner)
            canvas.scale(scale, scale)
            _draw_board(canvas, words)
            canvas.restoreState()
        canvas.showPage()
    return bytes(canvas.getpdfdata())


def _draw_board(canvas: Canvas, words: BoardWords) -> None:
    _draw_reminder(canvas, *words.allowed, left=0, room=0.52 * WIDTH)
    _draw_reminder(canvas, *words.forbidden, left=0.545 * WIDTH, room=0.455 * WIDTH)
    canvas.roundRect(0, ANSWER, WIDTH, ROWS * PITCH, 3)
    write(canvas, 0, 2, words.answer, 4, room=WIDTH / 3)
    canvas.line(min(text_width(words.answer, 4), WIDTH / 3) + 3, 0.5, WIDTH, 0.5)
    for place, outline in enumerate(SYMBOLS.values()):
        row, column = divmod(place, COLUMNS)
        x, y = (column + 0.5) * PITCH, ANSWER + (ROWS - row - 0.5) * PITCH
        _draw_symbol(canvas, outline, x, y)


def _draw_reminder(canvas: Canvas, heading: str, text: str, left: float, room: float) -> None:
    """The text takes two lines, and the second is set smaller if it must be."""
    first, *rest = simpleSplit(text, font(), _SMALL_TYPE, room)
    for at, line in enumerate((heading, first, " ".join(rest))):
        write(canvas, left, HEIGHT - 1.3 - 3.4 * at, line, _SMALL_TYPE, room=room, bold=at == 0)


def _draw_symbol(canvas: Canvas, outline: str, x: float, y: float) -> None:
    path = canvas.beginPath()
    strokes = {"M": path.moveTo, "L": path.lineTo, "C": path.curveTo, "Z": path.close}
    for stroke, numbers in re.findall(r"([MLCZ])([^MLCZ]*)", outline):
        strokes[stroke](*map(float, numbers.split()))
    canvas.saveState()
    canvas.translate(x, y)
    canvas.scale(SYMBOL_SIZE / 20, SYMBOL_SIZE / 20)
    canvas.setStrokeGray(GREY)
    canvas.setLineWidth(0.85)
    canvas.setLineCap(1)
    canvas.drawPath(path)
    canvas.restoreState()
