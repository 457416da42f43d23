"""What is screwed to the deck: the ring's diffuser, and the OLED's hood and clamp."""

from build123d import Part, Pos, Rectangle, loft

from companion.panel import layout
from maker.case import design as d
from maker.case.design import Design
from maker.case.solids import block, rod, rounded_block, tube, with_soft_top

_LAND = 1.3  # the height of the window's upright edge


def diffuser(design: Design) -> Part:
    """A channel over the ring. It stands proud of the deck, and so centres the printed track."""
    inner, outer = (2 * radius for radius in layout.diffuser(design.ring))
    deck, top, at = design.height, design.height + d.DIFFUSER_HEIGHT, design.layout.ring_at
    walls = 2 * layout.DIFFUSER_WALL
    channel = tube(outer, inner, deck, top, at)
    channel -= tube(outer - walls, inner + walls, deck, top - d.DIFFUSER_TOP, at)
    channel += [rod(6.8, deck, top, screw) for screw in design.diffuser_screws]
    return channel - [rod(d.PILOT, deck, top - 2, screw) for screw in design.diffuser_screws]


def _screws(design: Design) -> list[layout.Point]:
    return [(side * layout.hood_screw(design.oled), 0) for side in (-1, 1)]


def hood(design: Design) -> Part:
    """The glass is pressed against its underside, round the picture."""
    oled, top = design.oled, d.HOOD_HEIGHT
    narrow, wide = layout.window(oled), layout.window(oled, (layout.HOOD_FLARE,) * 2)
    flare = loft([Pos(0, 0, _LAND) * Rectangle(*narrow), Pos(0, 0, top) * Rectangle(*wide)])
    frame = with_soft_top(rounded_block(layout.hood(oled), 4, 0, top), 0.6)
    frame -= [block(narrow, 0, top), flare]
    frame -= [rod(d.PILOT, 0, top - 1.4, at) for at in _screws(design)]
    return Pos(*design.layout.oled_at, design.height) * frame


def clamp(design: Design) -> Part:
    """Its legs stop against the deck, so only the foam presses on the OLED.

    It has an opening at each end, for a module whose pins are at its side.
    """
    oled, back = design.oled, -d.CLAMP_DEPTH
    face = -oled.thickness - d.FOAM
    bar = rounded_block((layout.hood(oled)[0], 20), 3, back, face)
    bar += [rod(d.BOSS, face, -d.TOP, at) for at in _screws(design)]
    bar -= [block((7, 14), back, face, (s * (oled.board[0] / 2 - 3), 0)) for s in (-1, 1)]
    bar -= [rod(d.CLEARANCE, back, -d.TOP, at) for at in _screws(design)]
    return Pos(*design.layout.oled_at, design.height) * bar
