"""A plain hourglass for any other game. Nothing of it is saved but its time."""

from __future__ import annotations

from math import inf
from typing import ClassVar

from msgspec.structs import replace

from companion.table.core import SURPRISE_GUARD, Screen, Table
from companion.table.menus import nearby
from companion.table.messages import Cue
from companion.table.sand import UNDO_FLIP_WITHIN, Sand, after_a_beat, counted_in
from hardware.inputs import Button

TIMES = (*range(5, 60, 5), *range(60, 180, 10), *range(180, 600, 30), *range(600, 3601, 300))
Presses = tuple[tuple[Button, float], ...]
"""The first and the second button, each with the seconds of sand gone."""


class Hourglass(Screen, frozen=True):
    name: ClassVar[str] = "hourglass"

    seconds: int

    def turn(self, table: Table, clicks: int) -> Table:
        return table.change(seconds=nearby(TIMES, self.seconds, clicks))

    def ok(self, table: Table) -> Table:
        def flip(table: Table) -> Table:
            glass = Sand.running(self.seconds, table.now)
            return table.go(Timing(self.seconds, self.seconds, glass, behind=self)).signal(Cue.FLIP)

        if self.seconds != table.settings.hourglass.seconds:
            table = table.set("hourglass.seconds", self.seconds)
        return counted_in(table.go(self), flip)


class Timing(Screen, frozen=True):
    name: ClassVar[str] = "hourglass_running"

    full: int
    left: float  # when it last stood still
    glass: Sand | None  # None while it does
    presses: Presses = ()

    def sand(self, now: float) -> float | None:
        return self.glass.left(now) if self.glass else self.left or None

    @property
    def sand_runs(self) -> bool:
        return self.glass is not None

    @property
    def flip_stands_from(self) -> float:
        """Until then, Back undoes it."""
        if self.glass is None or self.presses:
            return -inf
        return self.glass.ends - self.full + UNDO_FLIP_WITHIN

    def press(self, table: Table, button: Button) -> Table:
        if self.glass is None or len(self.presses) == 2 or button in dict(self.presses):
            return table
        presses = (*self.presses, (button, self.full - self.glass.left(table.now)))
        return table.change(presses=presses).signal(Cue.SILVER if self.presses else Cue.GOLD)

    def ok(self, table: Table) -> Table:
        if self.glass:
            return table.go(replace(self, left=self.glass.left(table.now), glass=None))
        if self.left:
            return table.go(replace(self, glass=Sand.running(self.left, table.now)))
        assert self.behind is not None
        return self.behind.ok(table)

    def back(self, table: Table) -> Table:
        if self.glass and self.presses:
            return table.change(presses=self.presses[:-1]).signal(Cue.UNDO)
        if table.now < self.flip_stands_from:
            return super().back(table).signal(Cue.UNDO)
        return self.ok(table) if self.glass else super().back(table)

    def due(self, table: Table) -> float:
        return self.glass.next_beat if self.glass else super().due(table)

    def tick(self, table: Table) -> Table:
        assert self.glass is not None
        glass = self.glass.beat()
        if not glass.noted:
            return table.go(replace(self, left=0, glass=None), SURPRISE_GUARD).signal(Cue.TIME_UP)
        return after_a_beat(table, glass)
