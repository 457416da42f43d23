"""Before the first roll: who begins, and each person's secret card."""

from __future__ import annotations

from math import inf
from typing import ClassVar

from companion.table.core import MASH_GUARD, Screen, Table
from companion.table.race import options, turns
from companion.table.race.base import Checkpoint, state_of
from companion.table.secrets import LONGEST_LOOK


class _BeforeTheRace(Screen, frozen=True):
    def turn(self, table: Table, clicks: int) -> Table:
        return options.open_options(table)

    def back(self, table: Table) -> Table:
        return options.join_again(table)


class RollOff(_BeforeTheRace, frozen=True):
    name: ClassVar[str] = "roll_off"

    def checkpoint(self, table: Table) -> Checkpoint:
        return Checkpoint()

    def ok(self, table: Table) -> Table:
        return table.go(Deal(0)) if state_of(table).setup.people else turns.next_turn(table)


class Deal(_BeforeTheRace, frozen=True):
    name: ClassVar[str] = "deal"
    guard: ClassVar[float] = MASH_GUARD  # or a double press would skip a card, or show it to all

    dealt: int
    shown: bool = False

    def checkpoint(self, table: Table) -> Checkpoint:
        return Checkpoint(self.dealt)

    def player(self, table: Table) -> str:
        return state_of(table).setup.people[self.dealt]

    def ok(self, table: Table) -> Table:
        if not self.shown:
            return table.go(Deal(self.dealt, shown=True))
        if self.dealt + 1 < len(state_of(table).setup.people):
            return table.go(Deal(self.dealt + 1))
        return turns.next_turn(table)

    def due(self, table: Table) -> float:
        return table.since + LONGEST_LOOK if self.shown else inf

    def tick(self, table: Table) -> Table:
        return self.back(table)

    def turn(self, table: Table, clicks: int) -> Table:
        return table if self.shown else super().turn(table, clicks)

    def back(self, table: Table) -> Table:
        """Never on to the card before, which is somebody else's. It can be looked at later."""
        if self.shown:
            return table.go(Deal(self.dealt))
        return table if self.dealt else super().back(table)
