"""The lid and the strips for the sides, as the drilling template shows them, in millimetres."""

from collections.abc import Iterator
from contextlib import contextmanager

from reportlab.pdfgen.canvas import Canvas

from companion.language import Words
from companion.panel.drilling import NOTCH, SIDE_HOLES_DROP, Drilling, Hole, Part, Side
from companion.panel.layout import Point, ledge, window
from companion.typesetting.paper import write

BORDER = 7.0  # round the lid and each strip, for words and joining marks
STRIP_HEIGHT = 2 * SIDE_HOLES_DROP
STRIP_END = 12.0  # beyond its last hole
SHORTEST_STRIP = 110.0  # for its name
TYPE = 2.8


def millimetres(words: Words, *lengths: float) -> str:
    text = " × ".join(f"{round(length, 1):g}" for length in lengths) + " mm"
    return text.replace(".", ",") if words.language == "de" else text


def name_of(hole: Hole, words: Words) -> str:
    say = words.say
    return {
        Part.RING_WIRES: say("Ring's wires"),
        Part.DIAL: say("Dial"),
        Part.OK: "OK",
        Part.BACK: say("Back"),
        Part.GOLD: say("Gold"),
        Part.SILVER: say("Silver"),
        Part.SEAT: say("Seat {n}", n=hole.seat),
        Part.AIR: say("Air"),
    }[hole.part]


def lid_size(box: Drilling) -> Point:
    """Return the size of the lid's drawing, with its border."""
    return box.inside[0] + 2 * BORDER, box.inside[1] + 2 * BORDER


def draw_lid(canvas: Canvas, box: Drilling, words: Words) -> None:
    width, depth, _ = box.inside
    right, top = width / 2, depth / 2
    with _dashed(canvas):
        _rectangle(canvas, (0, 0), (width, depth))
    for sign in (-1, 1):  # an arrowhead at the middle of each edge
        for barb in (-2.5, 2.5):
            canvas.line(0, sign * top, barb, sign * (top - 4))
            canvas.line(sign * right, 0, sign * (right - 4), barb)
    write(canvas, 4, top + BORDER / 2, words.say("Twelve o'clock"), TYPE, room=60, bold=True)
    name, size = words.say("Inside of the box"), millimetres(words, width, depth)
    _label(canvas, (20 - right, top - 4), name, size, room=34)
    if box.has_ring:
        _draw_ring(canvas, box, words)
    if box.has_oled:
        _draw_oled(canvas, box, words)
    for hole in box.lid:
        _draw_hole(canvas, hole, words)


def _draw_ring(canvas: Canvas, box: Drilling, words: Words) -> None:
    (x, y), ring = box.layout.ring_at, box.layout.ring
    with _dashed(canvas):
        for radius in (ring.inner / 2, ring.outer / 2, ledge(ring)):
            canvas.circle(x, y, radius)
    size = millimetres(words, ring.outer, ring.inner)
    _label(canvas, (x - 15, y + ring.outer / 2 + 6.5), words.say("Ring"), size, room=26)
    on_the_ledge = x - (ring.outer / 2 + ledge(ring)) / 2
    write(canvas, on_the_ledge, y, words.say("Race track"), TYPE, room=19, centred=True)


def _draw_oled(canvas: Canvas, box: Drilling, words: Words) -> None:
    (x, y), oled = box.layout.oled_at, box.layout.oled
    _rectangle(canvas, (x, y), window(oled))
    _cross(canvas, (x, y), 4)
    with _dashed(canvas):
        _rectangle(canvas, (x, y), oled.board)
    # Beside the middle, where two pages usually meet.
    below = y - oled.board[1] / 2 - 3
    _label(canvas, (x - 16, below), words.say("OLED's window"), millimetres(words, *window(oled)))
    _label(canvas, (x + 16, below), words.say("OLED's board"), millimetres(words, *oled.board))


def strips_size(box: Drilling) -> Point:
    """Return the size of all four strips, one below the other, with their borders."""
    return _strip_length(box) + BORDER, len(Side) * (STRIP_HEIGHT + 2 * BORDER)


def _strip_length(box: Drilling) -> float:
    reach = max(abs(hole.at[0]) for holes in box.sides.values() for hole in holes)
    return max(SHORTEST_STRIP, 2 * (reach + STRIP_END))


def draw_strips(canvas: Canvas, box: Drilling, words: Words) -> None:
    say, length = words.say, _strip_length(box)
    names = {
        Side.FAR: say("Side at twelve o'clock"),
        Side.RIGHT: say("Side at three o'clock"),
        Side.NEAR: say("Side at six o'clock"),
        Side.LEFT: say("Side at nine o'clock"),
    }
    for row, (side, holes) in enumerate(box.sides.items()):
        canvas.saveState()
        canvas.translate(0, strips_size(box)[1] / 2 - BORDER - row * (STRIP_HEIGHT + 2 * BORDER))
        with _dashed(canvas):
            _rectangle(canvas, (0, -STRIP_HEIGHT / 2), (length, STRIP_HEIGHT))
        write(canvas, 2 - length / 2, -4, names[side], TYPE, room=length / 2 - 9, bold=True)
        write(canvas, length / 2 - 24, -4, "↑ " + say("Top edge"), TYPE, room=22)
        canvas.line(0, -STRIP_HEIGHT, 0, 4 - STRIP_HEIGHT)
        if side is Side.FAR:
            _draw_notch(canvas, words)
        else:
            canvas.line(0, 0, 0, -4)
        for hole in holes:
            _draw_hole(canvas, hole, words)
        canvas.restoreState()


def _draw_notch(canvas: Canvas, words: Words) -> None:
    middle = 0, -NOTCH[1] / 2
    _rectangle(canvas, middle, NOTCH)
    _cross(canvas, middle, 2)
    _label(canvas, (0, -NOTCH[1] - 3), words.say("Power cable"), millimetres(words, *NOTCH))


def _draw_hole(canvas: Canvas, hole: Hole, words: Words) -> None:
    x, y = hole.at
    canvas.circle(x, y, hole.drill / 2)
    _cross(canvas, hole.at, hole.drill / 2 + 1)
    covered = hole.control.bezel if hole.control else hole.drill + 3
    if hole.control:
        with _dashed(canvas):
            canvas.circle(x, y, covered / 2)
    name, size = name_of(hole, words), "Ø " + millimetres(words, hole.drill)
    if hole.part is Part.RING_WIRES:  # the ring's outline runs below it
        canvas.line(x + 2, y + 2, x + 5, y + 8)
        _label(canvas, (x + 16, y + 12), name, size, room=21)
    else:
        _label(canvas, (x, y - covered / 2 - 3), name, size, 13 if hole.part is Part.AIR else 29)


def _label(canvas: Canvas, at: Point, name: str, size: str, room: float = 29) -> None:
    x, y = at
    write(canvas, x, y, name, TYPE, room=room, bold=True, centred=True)
    write(canvas, x, y - 3.6, size, TYPE, room=room, centred=True)


def _cross(canvas: Canvas, at: Point, arm: float) -> None:
    x, y = at
    canvas.line(x - arm, y, x + arm, y)
    canvas.line(x, y - arm, x, y + arm)


def _rectangle(canvas: Canvas, middle: Point, size: Point) -> None:
    canvas.rect(middle[0] - size[0] / 2, middle[1] - size[1] / 2, *size)


@contextmanager
def _dashed(canvas: Canvas) -> Iterator[None]:
    """Draw dashed lines meanwhile, for whatever is not cut out of the wood."""
    canvas.setDash([1.5, 1])
    yield
    canvas.setDash([])
