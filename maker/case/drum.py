"""The drum, which holds all the electronics, and its base."""

from importlib.resources import files

from build123d import Part, Pos, Text, extrude

from companion.panel.layout import cut_out, hood_screw, seat_angle
from maker.case import design as d
from maker.case.design import Design, round_the_rim
from maker.case.solids import block, bore, outward, rod, with_soft_top

WING_WIRES, WING_WIRES_HEIGHT = 10.0, 11.0
_ENGRAVED = 0.55
_VENT = 3.0
_BOLD = files("reportlab") / "fonts/VeraBd.ttf"  # the ancestor of DejaVu Sans, with its digits


def base_screws(design: Design) -> list[tuple[float, float]]:
    return round_the_rim(design.layout.radius, d.DRUM_SCREWS, d.BOSS_INSET)


def _deck_holes(design: Design) -> list[Part]:
    layout, ring, through = design.layout, design.ring, (design.height - d.TOP, design.height)
    (ring_x, ring_y), (oled_x, oled_y) = layout.ring_at, layout.oled_at
    hood_screws = [(oled_x + side * hood_screw(design.oled), oled_y) for side in (-1, 1)]
    under_the_ring = ring_x, ring_y + (ring.outer + ring.inner) / 4
    return [
        block(cut_out(design.oled), *through, layout.oled_at),
        block((14, (ring.outer - ring.inner) / 2 - 1), *through, under_the_ring),
        rod(design.dial.hole + design.play, *through, layout.dial_at),
        rod(design.back.hole + design.play, *through, layout.back_at),
        *(rod(d.CLEARANCE, *through, at) for at in (*hood_screws, *design.diffuser_screws)),
    ]


def _numeral(seat: int, radius: float) -> Part:
    shape = Text(str(seat), 18, font_path=str(_BOLD))
    return Pos(0, 0, radius - _ENGRAVED) * extrude(shape, 1, dir=(0, 0, 1))


def _wall_holes(design: Design) -> list[Part]:
    radius, height = design.layout.radius, design.height
    through, holes = (radius - d.WALL - 1, radius + 1), []
    for seat in range(1, 9):
        socket = bore(design.jack.hole + design.play, *through)
        holes.append(outward(socket, seat_angle(seat), design.socket_height))
        holes.append(outward(_numeral(seat, radius), seat_angle(seat), height - 35))
    for side in (90, 270):
        holes.append(outward(bore(WING_WIRES, *through), side, WING_WIRES_HEIGHT))
        holes += [outward(bore(d.CLEARANCE, *through), side, z) for z in design.wing_screw_heights]
    for angle in (middle + step for middle in (45, 180, 315) for step in (-8, -4, 0, 4, 8)):
        holes.append(outward(block((_VENT, 26), *through), angle, height - 30))
    # Open to the bottom, so that the plug can also go in before the base goes on.
    width, tall = d.POWER_PLUG
    notch_top, (x, y) = d.POST + d.PCB + tall, design.power_socket
    return [*holes, block((width + 3, radius), 0, notch_top, (x, y + radius / 2))]


def drum(design: Design) -> Part:
    radius, under_the_deck = design.layout.radius, design.height - d.TOP
    shell = with_soft_top(rod(2 * radius, 0, design.height))
    shell -= rod(2 * (radius - d.WALL), 0, under_the_deck)
    shell += [rod(d.BOSS, 0, under_the_deck, at) for at in base_screws(design)]
    pilots = [rod(d.PILOT, 0, 12, at) for at in base_screws(design)]
    return shell - [*pilots, *_deck_holes(design), *_wall_holes(design)]


def card_window(design: Design, bottom: float, top: float) -> Part:
    x, y = design.card_slot
    return block((20, 22), bottom, top, (x + 11.5, y))


def drum_base(design: Design) -> Part:
    through = -d.BASE, 0
    base = rod(2 * design.layout.radius, *through)
    base += [rod(6.0, 0, d.POST, at) for at in design.pi_holes]
    base += [rod(5.0, 0, d.POST + d.PCB + d.SPACER, at) for at in design.hat_rests]
    vents = [block((_VENT, 36), *through, design.on_the_pi(x, 28)) for x in range(14, 54, 6)]
    return base - [
        *vents,
        card_window(design, *through),
        *(rod(2.9, -d.BASE, d.POST, at) for at in design.pi_holes),
        *(rod(d.CLEARANCE, *through, at) for at in base_screws(design)),
    ]
