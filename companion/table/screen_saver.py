"""When the display and the ring dim and go dark."""

from companion.table.core import Table
from hardware.parts import Glow

DIM_AFTER, BLANK_AFTER = 120.0, 600.0


def glow(table: Table, now: float) -> Glow:
    """A still picture burns into an OLED, so it rests when nobody plays and no sand runs."""
    idle = now - max(table.input.touched, table.since)
    if idle < DIM_AFTER or table.screen.sand_runs:
        return Glow.BRIGHT
    return Glow.DIM if idle < BLANK_AFTER else Glow.OFF
