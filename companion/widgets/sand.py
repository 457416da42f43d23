"""An hourglass that is running, and the countdown to its flip."""

from math import ceil, cos, tau
from typing import ClassVar

from msgspec import Struct
from msgspec.structs import replace

from companion.table.core import MASH_GUARD, Action, Screen, Table
from companion.table.game import Item
from companion.table.messages import Cue
from companion.table.page import Page, centred
from companion.table.scene import FRAME, Scene
from companion.widgets import lights
from hardware.inputs import Button
from hardware.parts import Colour

UNDO_FLIP_WITHIN = 5.0
_URGENT_SECONDS = 10
_TICKING_SECONDS = 3
_FADE_STEPS = 32  # of the last LED; about what it can show at the usual brightness


class Sand(Struct, frozen=True):
    ends: float
    noted: float  # the seconds left at the latest beat, which is what a power cut comes back to

    @classmethod
    def running(cls, left: float, now: float) -> "Sand":
        return cls(now + left, left)

    def left(self, now: float) -> float:
        return max(0.0, min(self.noted, self.ends - now))

    def gone(self, full: float, moment: float) -> float:
        """Return how much of `full` seconds had run out at a moment that may be long past."""
        return max(0.0, full - max(0.0, self.ends - moment))

    def beat(self) -> "Sand":
        """Return the glass as it is at the next whole second."""
        return Sand(self.ends, max(0, ceil(self.noted) - 1))

    def flip_stands_from(self, full: float) -> float:
        """Return until when Back undoes the flip of a glass that held so many seconds."""
        return self.ends - full + UNDO_FLIP_WITHIN

    @property
    def next_beat(self) -> float:
        return self.ends - self.beat().noted


def draining(scene: Scene, glass: Sand, full: float) -> list[Colour]:
    """Return the ring while the sand runs out of a glass that held `full` seconds."""
    left = glass.left(scene.now)
    if scene.before(glass.ends - _URGENT_SECONDS):
        scene.changes_at(scene.now + max(FRAME, full / scene.leds / _FADE_STEPS))
        return lights.arc(scene.leds, left / full, lights.SAND)
    # So little is left to see that the empty part joins in, with a pulse a second.
    scene.changes_at(scene.now + FRAME)
    pulse = 0.25 * (1 + cos(tau * left))
    sand = lights.mixed(lights.URGENT, lights.SILVER, 0.25)
    return lights.arc(scene.leds, left / full, sand, lights.dimmed(lights.URGENT, pulse))


def whole_seconds(scene: Scene, glass: Sand) -> int:
    """Return the seconds to show, and have the screen drawn again when they change."""
    scene.beat(1.0, glass.ends)
    return ceil(glass.left(scene.now) - 1e-5)


def with_ticking(table: Table, glass: Sand) -> Table:
    """Sound the beat that has just come, if it is one of the last."""
    return table.signal(Cue.TICK) if glass.noted <= _TICKING_SECONDS else table


class Countdown(Screen, frozen=True):
    """3-2-1 before a flip. OK cuts it short, and Back calls it off."""

    name: ClassVar[str] = "countdown"
    on_tv: ClassVar[bool] = True

    flip: Action
    number: int = 3

    @property
    def busy(self) -> bool:
        return True

    def ok(self, table: Table) -> Table:
        return self.flip(table)

    def racing_seats(self, table: Table) -> tuple[int, ...]:
        return ()

    def phone_items(self, table: Table, seat: int) -> list[Item]:
        return [Item(table.say("Wait"), self.back)]

    def due(self, table: Table) -> float:
        return table.since + 1

    def tick(self, table: Table) -> Table:
        if self.number == 1:
            table = self.flip(table)  # an OK that comes a moment too late must not pause
            return table.go(table.screen, MASH_GUARD, only=(Button.OK,))
        return table.go(replace(self, number=self.number - 1)).signal(Cue.TICK)

    def page(self, scene: Scene) -> Page:
        rows = centred("", scene.say("Pens ready!"))
        return Page(
            rows=rows,
            hint=scene.hint(ok=scene.say("OK: now"), back=scene.say("Back: wait")),
            big=str(self.number),
        )

    def ring(self, scene: Scene) -> list[Colour]:
        return lights.sectors(scene.leds, [lights.SILVER, lights.DARK] * self.number)


def counted_in(table: Table, flip: Action) -> Table:
    if not table.settings.table.countdown:
        return flip(table)
    return table.go(Countdown(flip, behind=table.screen), MASH_GUARD).signal(Cue.TICK)
