"""From the command's flags to a design."""

from collections.abc import Sequence

from msgspec.structs import replace

from companion.errors import Mistake, about
from companion.panel import sizes
from companion.panel.ring_size import ring_named
from maker.case import design as d
from maker.case.design import Design

_CONTROLS = ("middle", "seat", "dial", "back", "jack")
_BOARD = ("width", "height")
KEYS = (
    *(f"{part}.{key}" for part in _CONTROLS for key in sizes.Control.__struct_fields__),
    *(f"oled.{key}" for key in _BOARD),
    "play",
)


def _resized(design: Design, given: str) -> Design:
    key, _, typed = (each.strip() for each in given.lower().partition("="))
    if key not in KEYS:
        cure = f"a part ({', '.join(_CONTROLS)}) and its hole, bezel, nut, depth or height"
        raise Mistake(
            f"--size {given}: name {cure}, as in seat.hole=28; or oled.width, oled.height or play"
        )
    least, most = (0, 1) if key == "play" else (2, 120)
    try:
        length = float(typed.removesuffix("mm").replace(",", "."))
    except ValueError:
        length = -1
    if not least <= length <= most:
        raise Mistake(f"--size {given}: give millimetres from {least} to {most}")
    part, _, name = key.partition(".")
    if part == "play":
        return replace(design, play=length)
    if part == "oled":
        width, height = (
            dict(zip(_BOARD, design.oled.board, strict=True)) | {name: length}
        ).values()
        return replace(design, oled=replace(design.oled, board=(width, height)))
    return replace(design, **{part: replace(getattr(design, part), **{name: length})})


def design_from(
    ring: str, oled: str, middle: str, seat: str, pi: str, size: Sequence[str]
) -> Design:
    buttons = sizes.BUTTONS
    with about("--ring"):
        ring_size = ring_named(ring)
    design = Design(
        ring=ring_size,
        oled=sizes.OLEDS[oled],
        middle=buttons[middle],
        seat=buttons[seat],
        pi=sizes.PIS[pi],
    )
    for given in size:
        design = _resized(design, given)
    for name in _CONTROLS:
        control = getattr(design, name)
        if control.hole >= min(control.bezel, control.nut):
            raise Mistake(
                f"the {name} part would fall through its hole; give its bezel and nut too"
            )
    if (across := 2 * design.layout.radius) > d.BED:
        cure = "take a smaller OLED or another ring, or drill a wooden box: companion print panel"
        raise Mistake(
            f"the drum would be {across:.0f} mm across, and the bed is {d.BED:.0f}; {cure}"
        )
    return design
