"""What a screen may look at to draw itself. Asking it about time also schedules the next frame."""

from collections.abc import Sequence
from math import floor, inf
from typing import TYPE_CHECKING

from companion.table.clock import ROUNDING, Clock
from companion.table.page import ROWS, Row
from hardware.inputs import DIAL, Button

if TYPE_CHECKING:
    from companion.table.core import Table

FRAME = 1 / 30


class Scene:
    def __init__(self, table: "Table", now: float, menu_rows: int = ROWS) -> None:
        self.table, self.now, self._menu_rows = table, now, menu_rows
        self.leds = table.settings.ring.leds
        self.say, self.count = table.words.say, table.words.count
        self.brightness = table.settings.ring.brightness
        self.until = inf
        self.scroll = 0, 1

    def changes_at(self, moment: float) -> None:
        if moment > self.now:
            self.until = min(self.until, moment)

    def before(self, moment: float) -> bool:
        self.changes_at(moment)
        return self.now < moment

    def beat(self, period: float, since: float) -> int:
        """How many periods have passed."""
        beats = floor((self.now - since) / period + ROUNDING)
        self.changes_at(since + (beats + 1) * period)
        return beats

    def time(self, clock: Clock) -> str:
        """Return what the clock shows, such as 1:05."""
        if clock.runs:
            self.beat(1.0, clock.reaches(clock.limit or 0))
        return clock.text(self.now)

    def progress(self, since: float, seconds: float) -> float | None:
        """From 0 to 1 while an animation runs, and None once it is over."""
        if not self.before(since + seconds):
            return None
        self.changes_at(self.now + FRAME)
        return max(0.0, self.now - since) / seconds

    def hint(self, ok: str = "", dial: str = "", back: str = "", gold: str = "") -> str:
        """Join what these controls do into the bottom line, without those that the table lacks."""
        has = self.table.has
        parts = (
            (ok, True),
            (dial, has(DIAL)),
            (back, has(Button.BACK)),
            (gold, has(Button.GOLD)),
        )
        return "   ".join(text for text, usable in parts if text and usable)

    def page_holding(self, rows: Sequence[Row], index: int) -> tuple[Row, ...]:
        return self._page(rows, index // self._menu_rows, self._menu_rows)

    def paged(self, rows: Sequence[Row], number: int) -> tuple[Row, ...]:
        """Return one page of the rows. The pages go round, so any number will do."""
        return self._page(rows, number % max(1, -(-len(rows) // ROWS)), ROWS)

    def _page(self, rows: Sequence[Row], number: int, length: int) -> tuple[Row, ...]:
        self.scroll = number, max(1, -(-len(rows) // length))
        return tuple(rows[number * length : (number + 1) * length])
