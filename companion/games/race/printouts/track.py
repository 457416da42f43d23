"""A sheet with the race track on it, to lay round the ring."""

from collections.abc import Mapping
from functools import partial
from itertools import pairwise
from math import ceil, hypot, pi
from typing import get_args

from reportlab.pdfgen.canvas import Canvas

from companion.errors import Mistake
from companion.games.race.board import Board, Space
from companion.games.race.printouts.track_band import Band, draw_symbol
from companion.games.race.ring_track import track_leds
from companion.games.race.rules import TITLES, Edition
from companion.games.race.words import space_rules, space_titles
from companion.language import Words
from companion.panel.sizes import RINGS
from companion.typesetting.paper import new_canvas, write
from companion.typesetting.tiles import (
    HEADING,
    RULER,
    Tile,
    add_tile_pages,
    begin_ruled_page,
    draw_plan,
    printable,
    tiles_for,
)

USUAL_DIAMETERS = {leds: ring.outer for leds, ring in RINGS.items()}
LEAST_PITCH = 2.0  # mm; the smallest WS2812 is this wide
LARGEST_DIAMETER = 2000.0  # 160 LEDs of a strip with 30 to the metre make 1700
LEGEND = 40.0


def track_words(words: Words, edition: Edition) -> dict[str, str]:
    """Return every word on the sheet, in a language and an edition."""
    say = words.say
    return {
        "title": TITLES[edition],
        "ring": say(
            "For a ring of {leds} LEDs, {diameter} mm across", leds="{leds}", diameter="{diameter}"
        ),
        "start": say("start").capitalize(),
        "goal": say("goal").capitalize(),
        **space_titles(words, edition),
        **{f"{space}_rule": rule for space, rule in space_rules(words).items()},
        "cut": say("Cut out the middle"),
        "top": say("Lay this mark at twelve o'clock, by the ring's first LED."),
        "scale": say("Print at 100%, not fitted to the page. This ruler must measure 100 mm."),
        "join": say("Cut along the frames and tape the parts edge to edge, as in the plan."),
    }


def usual_diameter(leds: int) -> float:
    """A guess at a ring's outer diameter in mm, between the known ones or in step with them."""
    for (fewer, smaller), (more, larger) in pairwise(USUAL_DIAMETERS.items()):
        if fewer <= leds <= more:
            return float(ceil(smaller + (larger - smaller) * (leds - fewer) / (more - fewer)))
    nearest = min(USUAL_DIAMETERS, key=lambda count: abs(count - leds))
    return float(ceil(USUAL_DIAMETERS[nearest] * leds / nearest))


def track_sheet(
    board: Board, leds: int, diameter_mm: float, names: Mapping[str, str], paper: str
) -> bytes:
    """The PDF. `names` comes from `track_words`."""
    width, height = printable(paper)
    band = _band(board, leds, diameter_mm)
    title = f"{names['title']}: {board.name}" if board.name else names["title"]
    canvas = new_canvas(paper, title)
    free = height - HEADING - LEGEND - RULER

    begin_ruled_page(canvas, names["scale"])
    write(canvas, 0, height - 3, title, 5, room=width, bold=True)
    ring = names["ring"].format(leds=leds, diameter=f"{diameter_mm:g}")
    write(canvas, 0, height - 9, ring, 3.2, room=width)
    _draw_legend(canvas, names, width)
    canvas.translate(width / 2, RULER + LEGEND + free / 2)
    if 2 * band.outer <= width and 2 * band.reach <= free:
        band.draw(canvas, names)
        canvas.showPage()
    else:
        side = 2 * band.reach
        tiles = [tile for tile in tiles_for(side, side, paper) if _touches(band, tile)]
        write(canvas, 0, free / 2 - 5, names["join"], 3.2, room=width, centred=True)
        shrink = min(width, free - 24, 130) / side
        draw_plan(canvas, partial(band.draw, canvas, {**names, "cut": ""}), tiles, shrink)
        canvas.showPage()
        draw = partial(band.draw, canvas, names)
        add_tile_pages(canvas, draw, tiles, paper=paper, title=title, caption=names["scale"])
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


def _draw_legend(canvas: Canvas, names: Mapping[str, str], width: float) -> None:
    y = RULER + LEGEND - 5
    for space in get_args(Space):
        draw_symbol(canvas, space, 3, y, 5.5)
        write(canvas, 9, y, names[space], 3.4, room=34, bold=True)
        write(canvas, 46, y, names[f"{space}_rule"], 3.4, room=width - 46)
        y -= 7
    draw_symbol(canvas, "top", 3, y, 4)
    write(canvas, 9, y, names["top"], 3.4, room=width - 9)


def _touches(band: Band, tile: Tile) -> bool:
    left, bottom, width, height = tile
    right, top = left + width, bottom + height
    nearest = hypot(max(left, 0, -right), max(bottom, 0, -top))
    farthest = hypot(max(-left, right), max(-bottom, top))
    return nearest < band.reach and farthest > band.hole
