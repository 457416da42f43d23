"""A small first print, with every hole whose size varies by maker."""

from build123d import Part

from companion.panel.layout import cut_out
from maker.case import design as d
from maker.case.design import Design
from maker.case.solids import block, rod

_RIM, _THIN = 1.8, 1.2


def holes_of(design: Design) -> list[tuple[float, float]]:
    """Each hole's diameter, and the thickness of the wall that it is in, from the largest down."""
    controls = design.seat, design.middle, design.back, design.dial
    holes = {(each.hole + design.play, d.TOP) for each in controls}
    holes |= {(design.jack.hole + design.play, d.WALL), (d.PILOT, d.TOP)}
    return sorted(holes, reverse=True)


def fit_test(design: Design) -> Part:
    """A frame for the OLED's board, and a chain of collars that hangs from it."""
    width, height = cut_out(design.oled)
    part = block((width + 2 * _RIM, height + 2 * _RIM), 0, _THIN)
    openings, x = [block((width, height), 0, d.TOP)], width / 2
    for diameter, thickness in holes_of(design):
        at = x + _RIM + 0.2 + diameter / 2, 0
        part += rod(diameter + 2 * _RIM, 0, thickness, at)
        openings.append(rod(diameter, 0, d.TOP, at))
        x = at[0] + diameter / 2
    return part - openings
