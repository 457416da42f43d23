"""Solid models of the bought parts, with their plugs. Each has its panel's face at z = 0."""

from build123d import Part

from companion.panel import sizes
from companion.panel.layout import Point
from companion.panel.sizes import Control, Oled
from maker.case import design as d
from maker.case.design import Design
from maker.case.solids import block, rod, tube, with_soft_top

NUT = 5.0  # its thickness, on a button
JACK_PLUG = 11.0, 35.0  # diameter and length
_DUPONT = 11.0, 2.6, 16.0  # a plug for four pins


def button(control: Control) -> Part:
    cap = with_soft_top(rod(0.82 * control.bezel, 0, control.height), control.height / 4)
    bezel = rod(control.bezel, 0, control.height * 0.4)
    nut = rod(control.nut, -d.TOP - NUT, -d.TOP)
    return cap + bezel + rod(control.hole - 0.2, -control.depth, 0) + nut


def dial(control: Control) -> Part:
    """With its board and its plug toward x."""
    (length, width), board = sizes.DIAL_BOARD, -d.TOP - 6.5
    knob = with_soft_top(rod(control.bezel, 3, control.height)) + rod(control.nut, 0, 3)
    switch = rod(control.hole - 0.2, -d.TOP, 0) + block((12, 12), board, -d.TOP)
    reach = length + 14
    return knob + switch + block((reach, width), board - 3, board, (reach / 2 - 10, 0))


def jack(control: Control) -> Part:
    inside = rod(control.bezel, -control.depth, -d.WALL - 0.2)
    return (
        inside
        + rod(control.hole - 0.2, -d.WALL - 0.2, 0)
        + tube(control.nut, 3.6, 0, control.height)
    )


def oled(module: Oled) -> Part:
    """With a plug at each place where makers put the pins."""
    (width, height), (long, thin, deep), back = module.board, _DUPONT, -module.thickness
    plugs = [block((thin, long), back - deep, back, (s * (width / 2 - 2), 0)) for s in (-1, 1)]
    plugs.append(block((long, thin), back - deep, back, (0, height / 2 - 2)))
    return block(module.glass, -1.6, 0) + block(module.board, back, -1.6) + plugs


def ring(design: Design) -> Part:
    """On foam tape, which leaves room for its solder joints."""
    return tube(design.ring.outer, design.ring.inner, 1, 1 + sizes.RING_HEIGHT)


def _over_the_pi(design: Design, left: float, size: Point, bottom: float, top: float) -> Part:
    return block(size, bottom, top, design.on_the_pi(left + size[0] / 2, size[1] / 2))


def pi(design: Design) -> Part:
    """In its place, as the next two are."""
    (length, width), top = design.pi.board, d.POST + d.PCB
    board = _over_the_pi(design, 0, (length, width), d.POST, top)
    board -= [rod(2.75, d.POST, top, at) for at in design.pi_holes]
    board += _over_the_pi(design, 7, (51, 6), top, top + 2.5)  # the header
    if length > sizes.HAT[0]:  # USB and Ethernet
        board += _over_the_pi(design, 66, (length - 63, width), top, top + design.pi.height)
    return board


def hat(design: Design) -> Part:
    """With all the room that its parts and plugs may take."""
    bottom = d.POST + d.PCB + d.SPACER
    return _over_the_pi(design, 0, sizes.HAT, bottom, bottom + d.PCB + d.ABOVE_THE_HAT)


def spacers(design: Design) -> list[Part]:
    """A Zero shares only two holes with the soldered board."""
    holes, bottom = design.pi_holes, d.POST + d.PCB
    shared = holes[:2] if design.hat_rests else holes
    return [rod(5, bottom, bottom + d.SPACER, at) for at in shared]


def screw(length: float, shank: float = d.PILOT - 0.2) -> Part:
    """An M3 screw that points up, with its head under z = 0."""
    return rod(5.6, -2.4, 0) + rod(shank, 0, length)
