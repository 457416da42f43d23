"""The drilling template for a wooden box: a page of advice, then the lid and the sides at 1:1."""

from collections.abc import Sequence
from functools import partial

from msgspec import Struct
from reportlab.lib.utils import simpleSplit
from reportlab.pdfgen.canvas import Canvas

from companion.language import Words
from companion.panel.drawing import (
    BORDER,
    draw_lid,
    draw_strips,
    lid_size,
    millimetres,
    name_of,
    strips_size,
)
from companion.panel.drilling import DIAL_THREAD, Drilling, recess, thickest_wood
from companion.panel.layout import Point
from companion.panel.sizes import Control
from companion.typesetting.paper import font, new_canvas, write
from companion.typesetting.tiles import (
    RULER,
    Drawing,
    Tile,
    add_tile_pages,
    begin_ruled_page,
    draw_plan,
    printable,
    tiles_for,
)

TYPE = 3.2
LINE = 4.6
LARGEST_PLAN = 0.3  # as a share of the true size


class _Template(Struct, frozen=True):
    title: str
    size: Point
    draw: Drawing


def panel_sheet(box: Drilling, words: Words, paper: str) -> bytes:
    """Return the template as a PDF."""
    say = words.say
    title = say("Drilling template for a wooden box")
    caption = say("Print at 100%, not fitted to the page. This ruler must measure 100 mm.")
    canvas = new_canvas(paper, title)
    templates = (
        _Template(say("Lid, from above"), lid_size(box), partial(draw_lid, canvas, box, words)),
        _Template(
            say("Sides, from outside"), strips_size(box), partial(draw_strips, canvas, box, words)
        ),
    )
    width, height = printable(paper)
    begin_ruled_page(canvas, caption)
    write(canvas, 0, height - 3, title, 5, room=width, bold=True)
    y = _write_advice(canvas, box, words, width, height - 12)
    _draw_plans(canvas, templates, paper, y)
    canvas.showPage()
    for each in templates:
        tiles = tiles_for(*each.size, paper)
        draw = partial(_draw_with_joining_marks, canvas, each, tiles)
        add_tile_pages(canvas, draw, tiles, paper=paper, title=each.title, caption=caption)
    return bytes(canvas.getpdfdata())


def _write_advice(canvas: Canvas, box: Drilling, words: Words, width: float, y: float) -> float:
    """Write the advice from height y downwards, and return the height at which it ends."""
    say = words.say
    least = say(
        "The box must measure at least {size} inside (width, depth, height).",
        size=millimetres(words, *box.inside),
    )
    write(canvas, 0, y, least, 3.6, room=width, bold=True)
    untried = say(
        "Nobody has built a box from this template yet, and parts vary by maker. "
        "Measure yours, and try each hole in a scrap of the same wood first."
    )
    y = _write_paragraphs(canvas, [untried], width, y - 7)
    y = _write_table(canvas, box, words, width, y - 2)
    join = say("Cut along the frames and tape the parts edge to edge, as in the plan.")
    advice = [
        say(
            "A part takes wood as thick as its thread is long, less its nut and washer; a KY-040's "
            "thread is {length} long. The figures for the dial and the buttons are estimates.",
            length=millimetres(words, DIAL_THREAD),
        ),
        say(
            "If your wood is thicker, drill a 2 mm pilot hole, thin the wood from the inside with "
            "a Forstner bit as wide as the recess, and only then drill the hole. Or cut the recess "
            "right through, and fit the part in a thin plate that covers it."
        ),
        f"{join} {say('The halves of each diamond must meet.')}",
        say(
            "Tape the template on the lid, with its four arrowheads pointing at the middles of "
            "the edges. Cut out the strips, and tape each to its side, middle on middle and flush "
            "with the top edge."
        ),
        say(
            "Prick the centre crosses. Drill the solid circles, and saw out the solid rectangles. "
            "Dashed lines only show where things lie: do not cut the wood there."
        ),
    ]
    return _write_paragraphs(canvas, advice, width, y - 4)


def _write_paragraphs(canvas: Canvas, paragraphs: Sequence[str], width: float, y: float) -> float:
    for paragraph in paragraphs:
        for line in simpleSplit(paragraph, font(), TYPE, width):
            write(canvas, 0, y, line, TYPE, room=width)
            y -= LINE
        y -= 2
    return y


def _write_table(canvas: Canvas, box: Drilling, words: Words, width: float, y: float) -> float:
    say = words.say
    names: dict[Control, list[str]] = {}
    for hole in box.lid:
        if hole.control:
            names.setdefault(hole.control, []).append(name_of(hole, words))
    for holes in box.sides.values():
        for hole in holes:
            if hole.control:
                names[hole.control] = [say("Seat sockets")]
    rows = [[say("Part"), say("Drill"), say("Thickest wood"), say("Recess")]]
    for control, parts in names.items():
        sizes = control.hole, thickest_wood(control), recess(control)
        rows.append([", ".join(parts), *(millimetres(words, size) for size in sizes)])
    canvas.line(0, y - 2.7, width, y - 2.7)
    for number, row in enumerate(rows):
        for column, cell in enumerate(row):
            write(canvas, column * width / 4, y, cell, TYPE, room=width / 4 - 3, bold=number == 0)
        y -= 5.5
    return y


def _draw_plans(canvas: Canvas, templates: Sequence[_Template], paper: str, top: float) -> None:
    """Draw the plans side by side and to one scale, between this height and the ruler."""
    gap, top = 10, top - 6
    free_width, free_height = printable(paper)[0] - gap, top - RULER
    shrink = min(
        LARGEST_PLAN,
        free_width / sum(each.size[0] for each in templates),
        free_height / max(each.size[1] for each in templates),
    )
    left = 0.0
    for each in templates:
        width, height = (shrink * side for side in each.size)
        write(canvas, left, top + 3, each.title, TYPE, room=width, bold=True)
        canvas.saveState()
        canvas.translate(left + width / 2, top - height / 2)
        draw_plan(canvas, each.draw, tiles_for(*each.size, paper), shrink)
        canvas.restoreState()
        left += width + gap


def _draw_with_joining_marks(canvas: Canvas, template: _Template, tiles: Sequence[Tile]) -> None:
    """A diamond lies across each end of every edge that two tiles share."""
    template.draw()
    inset = BORDER / 2
    first_left, first_bottom, _, _ = tiles[0]
    for left, bottom, width, height in tiles:
        top = bottom + height
        if left != first_left:
            _draw_diamond(canvas, left, bottom + inset)
            _draw_diamond(canvas, left, top - inset)
        if bottom != first_bottom:
            _draw_diamond(canvas, left + inset, top)
            _draw_diamond(canvas, left + width - inset, top)


def _draw_diamond(canvas: Canvas, x: float, y: float) -> None:
    path = canvas.beginPath()
    path.moveTo(x, y + 2)
    for corner in ((x + 2, y), (x, y - 2), (x - 2, y)):
        path.lineTo(*corner)
    path.close()
    canvas.drawPath(path, stroke=0, fill=1)
