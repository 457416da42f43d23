"""A housing for one arcade button: a seat's pod, or a wing of the drum for gold or silver.

Each stands on feet of its own, so a slam reaches the table without passing the electronics.
"""

from build123d import Part, Pos

from companion.panel.layout import Point, pod_radius
from companion.panel.sizes import Control
from maker.case import design as d
from maker.case.design import Design, pod_height, round_the_rim
from maker.case.drum import WING_WIRES, WING_WIRES_HEIGHT
from maker.case.solids import block, bore, outward, rod, with_soft_top

CABLE = 5.0
_GUSSET = 5.0  # between the top and the wall
_NECK = 30.0


def pod_screws(button: Control) -> list[Point]:
    return round_the_rim(pod_radius(button), d.POD_SCREWS, d.BOSS_INSET)


def _hollowed(solid: Part, design: Design, button: Control, height: float) -> Part:
    ceiling, inside = height - d.TOP, 2 * (pod_radius(button) - d.POD_WALL)
    solid -= with_soft_top(rod(inside, 0, ceiling), _GUSSET)
    solid += [rod(d.BOSS, 0, ceiling, at) for at in pod_screws(button)]
    pilots = [rod(d.PILOT, 0, 12, at) for at in pod_screws(button)]
    return solid - [*pilots, rod(button.hole + design.play, ceiling, height)]


def pod(design: Design) -> Part:
    """About its own middle, with the cable leaving to the left."""
    radius, height = pod_radius(design.seat), pod_height(design.seat)
    shell = _hollowed(with_soft_top(rod(2 * radius, 0, height)), design, design.seat, height)
    return shell - block((10, CABLE), 0, CABLE, (-radius, 0))


def wing(design: Design) -> Part:
    """About its own middle, with the drum to the left."""
    radius, height, away = pod_radius(design.middle), design.height, design.layout.silver_at[0]
    drum = design.layout.radius
    neck = block((away - drum + 4, _NECK), 0, height, (-(away - drum + 4) / 2, 0))
    neck -= rod(2 * drum + 0.2, 0, height, (-away, 0))
    shell = _hollowed(
        with_soft_top(rod(2 * radius, 0, height)) + neck, design, design.middle, height
    )
    through = drum - 5, away - radius + d.POD_WALL + 1
    holes = [(WING_WIRES, WING_WIRES_HEIGHT), *((d.PILOT, z) for z in design.wing_screw_heights)]
    return shell - [Pos(-away, 0) * outward(bore(size, *through), 90, z) for size, z in holes]


def wing_base(button: Control) -> Part:
    through = -d.BASE, 0
    holes = [rod(d.CLEARANCE, *through, at) for at in pod_screws(button)]
    return rod(2 * pod_radius(button), *through) - holes


def pod_base(button: Control) -> Part:
    """A cable tie through its two slots takes the pull on the cable."""
    x = 10 - pod_radius(button)
    return wing_base(button) - [block((4, 2), -d.BASE, 0, (x, y)) for y in (-3.5, 3.5)]
