"""What a screen may look at to draw itself. Asking it about time also schedules the next frame."""

from collections.abc import Sequence
from math import floor, inf
from typing import TYPE_CHECKING

from companion.table.page import ROWS, Row

if TYPE_CHECKING:
    from companion.table.core import Table

FRAME = 1 / 30
_PAGE_TURNS = 3.0
_ROUNDING = 1e-6


class Scene:
    def __init__(self, table: "Table", now: float) -> None:
        self.table, self.now = table, now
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
        beats = floor((self.now - since) / period + _ROUNDING)
        self.changes_at(since + (beats + 1) * period)
        return beats

    def progress(self, since: float, seconds: float) -> float | None:
        """From 0 to 1 while an animation runs, and None once it is over."""
        if not self.before(since + seconds):
            return None
        self.changes_at(self.now + FRAME)
        return max(0.0, self.now - since) / seconds

    def showing(self, count: int) -> int:
        """Which of several things is showing; a touch starts again from the first."""
        since = max(self.table.since, self.table.touched)
        return max(0, self.beat(_PAGE_TURNS, since)) % count if count > 1 else 0

    def hint(self, *hints: str) -> str:
        """Hints take turns."""
        return hints[self.showing(len(hints))]

    def alternating(self, rows: Sequence[Row], first: int = 0) -> tuple[Row, ...]:
        """Four rows at a time, beginning with the page that holds row `first`."""
        pages = max(1, -(-len(rows) // ROWS))
        return self.page_holding(rows, (first // ROWS + self.showing(pages)) % pages * ROWS)

    def page_holding(self, rows: Sequence[Row], index: int) -> tuple[Row, ...]:
        number = index // ROWS
        self.scroll = number, max(1, -(-len(rows) // ROWS))
        return tuple(rows[number * ROWS : (number + 1) * ROWS])
